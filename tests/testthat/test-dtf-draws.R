test_that("the draws' coarse grid agrees with the estimate's", {
  set.seed(1)
  data <- rating_data(3000, items = 8, shift = c(0.8, 0, 0, 0, 0, 0, 0, -0.8))
  model <- fit_irt(data, "group", anchors = 3:6)
  for (name in c("focal", "uniform", "referral", "cutoff")) {
    values <- measure(model, name, matrix(model$calibration), at = 4)
    expect_within(c(values$draws), values$estimate, 5e-4)
  }
})

test_that("chosen anchors give wider intervals than the same anchors named", {
  data <- biased_data()
  chosen <- fit_dif(data, "group")
  named <- fit_dif(data, "group", anchors = chosen$anchors)
  expect_identical(dtf(chosen)$estimate, dtf(named)$estimate)
  expect_gt(dtf(chosen)$std.error[1], 1.15 * dtf(named)$std.error[1])
})

test_that("there is an interval when selection makes every item an anchor", {
  set.seed(1)
  answers <- rating_data(800, items = 6)[1:6]
  fit <- fit_dif(cbind(rbind(answers, answers), group = rep(1:2, each = 800)), "group")
  expect_length(fit$anchors, 6)
  expect_true(dtf(fit)$conf.low[1] < -0.01 && dtf(fit)$conf.high[1] > 0.01)
})

test_that("a fit keeps its draws, or makes them on demand", {
  data <- biased_data()
  fit <- seeded(fit_dif(data, "group", draws = 200))
  expect_identical(dtf(fit), fit$dtf)
  lean <- fit_dif(data, "group", draws = 0)
  expect_null(lean[["dtf"]])
  expect_identical(seeded(dtf(lean, draws = 200)), fit$dtf)
  expect_false(identical(dtf(lean), dtf(lean)))
})

test_that("a group too small to draw from gets no interval, and no verdict but inconclusive", {
  scored <- score_items(utils::read.csv(public_data("aq50_mooney.csv")), "aq50", codes = 1:4)
  fit <- suppressWarnings(seeded(fit_dif(scored, "sex", cutoff = 32, draws = 200)))
  expect_true(all(is.na(cutoff_bias(fit)$conf.low)))
  expect_match(dtf(fit)$note, "too small")
  expect_identical(cutoff_bias(fit)$verdict[5], "inconclusive")
  expect_match(dif_finding(fit)[1], "too few people")
})
