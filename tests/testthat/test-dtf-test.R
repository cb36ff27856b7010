test_that("uniform DTF is mirt's", {
  for (case in Filter(function(case) !is.null(case$mirt$dtf), models_beside_mirt())) {
    expect_within(dtf(case$ours, weighting = "uniform", draws = 0)$estimate,
                  unlist(case$mirt$dtf, use.names = FALSE), 0.001)
  }
})

test_that("focal DTF equals direct integration", {
  data <- biased_data(categories = c(2, 4))
  model <- fit_irt(data, "group", 5:8, model = "gpcm", density = "normal")
  focal <- group_parameters(model)[2, ]
  difference <- function(theta) {
    oracle_expected(oracle_curves(model, "a", theta)) -
      oracle_expected(oracle_curves(model, "b", theta))
  }
  over_focal <- function(f) {
    integrate(function(x) f(difference(x)) * dnorm(x, focal$mean, focal$sd), -8, 8)$value
  }
  expect_within(dtf(model, draws = 0)$estimate, c(over_focal(identity), over_focal(abs)), 1e-5)
  expect_equal(dtf(model, at = c(-2, 0.3, 9), draws = 0)$estimate, difference(c(-2, 0.3, 9)))
})

test_that("the standard error of sDTF is the delta method's", {
  skip_if_not_installed("numDeriv")
  model <- fit_irt(biased_data(8000), "group", anchors = 3:8)
  slope <- numDeriv::grad(function(x) {
    model$estimates$calibration[!is.na(model$estimates$index)] <-
      x[model$estimates$index[!is.na(model$estimates$index)]]
    dtf(model, draws = 0)$estimate[1]
  }, model$estimates$free, method = "simple")
  table <- dtf(model, draws = 4000)
  expect_equal(table$std.error[1], sqrt(c(slope %*% model$estimates$covariance %*% slope)),
               tolerance = 0.05)
  expect_equal(table$conf.high[1] - table$conf.low[1], 3.92 * table$std.error[1], tolerance = 0.07)
  expect_identical(table$p.value, c(2 * pnorm(-abs(table$estimate[1] / table$std.error[1])), NA))
})

test_that("the simultaneous band holds 95% of whole curves", {
  fit <- fit_dif(biased_data(), "group", anchors = 5:8, draws = 2000)
  at <- seq(-3, 3, by = 0.25)
  fresh <- measure(fit, 6000, core_dtf_curve, at)[[1]]$draws[, -(1:2000)]
  inside <- function(band) mean(colSums(fresh < band$conf.low | fresh > band$conf.high) == 0)
  expect_within(inside(dtf(fit, at, simultaneous = TRUE)), 0.95, 0.02)
  expect_lt(inside(dtf(fit, at)), 0.9)
})

test_that("curves that are equal by assumption have no interval", {
  fit <- fit_dif(biased_data(), "group", anchors = 1:8, cutoff = 4)
  expect_true(all(is.na(dtf(fit)[c("std.error", "conf.low", "conf.high", "p.value")])))
  expect_identical(cutoff_bias(fit)$verdict[5], "inconclusive")
  expect_match(finding_text(fit), "no evidence that the test is fair")
})

test_that("bad arguments are refused", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  expect_refusal(dtf(model, at = c(1, NA)), "bad_argument")
  expect_refusal(dtf(model, draws = 3), "bad_argument")
})
