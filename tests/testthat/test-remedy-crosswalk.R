test_that("the crosswalk equals equipercentile equating over every answer pattern", {
  fit <- fit_dif(remedy_data(items = 6), "group", anchors = 4:6, density = "normal")
  curves <- fitted_curves(fit, "b")
  patterns <- expand.grid(rep(list(0:2), 6))
  shares <- lapply(curves[1:2], function(side) {
    c(tapply(c(curves$weights %*% oracle_likelihoods(side, patterns)), rowSums(patterns), sum))
  })
  ranks <- cumsum(shares$focal) - shares$focal / 2
  equivalent <- stats::approx(c(0, cumsum(shares$reference)), 0:13 - 0.5, ranks)$y
  found <- score_crosswalk(fit)
  expect_equal(found$total, 0:12)
  expect_within(found$equivalent, pmin(pmax(equivalent, 0), 12), 1e-6)
  expect_true(all(found$conf.low[3:11] > found$total[3:11]))
})

test_that("the crosswalk rises with the total, and is level for a fair group", {
  found <- score_crosswalk(remedy_fit())
  expect_false(is.unsorted(found$equivalent[found$group == "b"]))
  expect_within(found$equivalent[found$group == "c"], 0:18, 0.15)
  expect_snapshot(found[found$total %in% 10:12, ])
})

test_that("totals that hardly anyone reaches keep their equivalents", {
  data <- withr::with_seed(1, simulate_responses(c(a = 2000, b = 2000), rep(0.4, 80), rep(3, 80)))
  fit <- fit_irt(data, "group", anchors = 2:80, density = "normal", model = "1pl")
  expect_within(score_crosswalk(fit)$equivalent[1:71], 0:70, 0.2)
})
