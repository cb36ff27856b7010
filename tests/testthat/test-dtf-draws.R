test_that("the draws' coarse grid agrees with the estimate's", {
  set.seed(1)
  data <- rating_data(3000, items = 8, shift = c(0.8, 0, 0, 0, 0, 0, 0, -0.8))
  model <- fit_irt(data, "group", anchors = 3:6)
  model$results$draws <- lapply(1:2, function(g) model$estimates$calibration[, rep(g, 20)])
  measures <- list(
    measure(model, 20, core_fit_measures, list(points = 4, higher = TRUE)),
    measure(model, 20, core_dtf, FALSE), measure(model, 20, core_referral_gaps)
  )
  for (values in lapply(measures, `[[`, 1)) expect_within(values$draws[, 1], values$estimate, 5e-4)
})

test_that("the default link gives wider intervals than its anchors would if they were known", {
  data <- biased_data()
  chosen <- fit_dif(data, "group")
  named <- fit_dif(data, "group", anchors = chosen$anchors)
  expect_within(dtf(chosen)$estimate, dtf(named)$estimate, dtf(named)$std.error[1] / 2)
  expect_gt(dtf(chosen)$std.error[1], 1.15 * dtf(named)$std.error[1])
})

test_that("there is an interval when every item is more likely fair than not", {
  set.seed(1)
  answers <- rating_data(800, items = 6)[1:6]
  fit <- fit_dif(cbind(rbind(answers, answers), group = rep(1:2, each = 800)), "group")
  expect_length(fit$anchors, 6)
  expect_true(dtf(fit)$conf.low[1] < -0.01 && dtf(fit)$conf.high[1] > 0.01)
})

test_that("a fit keeps its draws, or makes the same ones on demand", {
  data <- biased_data()
  for (anchors in list(NULL, 3:8)) {
    fit <- fit_dif(data, "group", anchors = anchors, draws = 200)
    expect_identical(dtf(fit), fit$results$dtf)
    lean <- fit_dif(data, "group", anchors = anchors, draws = 0)
    expect_null(lean[["dtf"]])
    expect_identical(dtf(lean, draws = 200), fit$results$dtf)
    expect_true(all(is.na(dtf(fit, draws = 0)$conf.low)))
    expect_equal(dtf(fit, draws = 3000)$std.error, dtf(fit, draws = 1000)$std.error,
                 tolerance = 0.25)
  }
})

test_that("a small group with many items has intervals", {
  scored <- score_items(utils::read.csv(public_data("aq50_mooney.csv")), "aq50", codes = 1:4)
  fit <- suppressWarnings(fit_dif(scored, "sex", cutoff = 26, draws = 200))
  rate <- term_of(cutoff_bias(fit), "positive_rate")
  observed <- mean(scored$total[scored$sex == "Male"] >= 26)
  expect_true(rate$conf.low < observed && observed < rate$conf.high)
  expect_false(anyNA(c(dtf(fit)$conf.low, cutoff_bias(fit)$conf.low[5])))
})
