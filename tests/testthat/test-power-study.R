test_that("power agrees with the non-central chi-square from a very large sample", {
  withr::local_seed(1)
  large <- do.call(simulate_responses, c(list(n = c(2e5, 2e5)), planned_items()))
  statistic <- test_dif(fit_irt(large, "group", 2:6, density = "normal"))$statistic[1]
  expected <- stats::pchisq(stats::qchisq(0.95, 2), 2, statistic * 600 / 4e5, lower.tail = FALSE)
  table <- tidy(planned_power(n = 600, anchors = 2:6, density = "normal", p_adjust = "none"))
  expect_within(table$estimate[1], expected, 3 * table$std.error[1])
  expect_within(mean(table$estimate[-1]), 0.05, 0.025)
  expect_identical(table$biased, 1:6 == 1)
})

test_that("large samples reach the true verdict", {
  withr::local_seed(1)
  verdict <- function(...) {
    power <- planned_power(n = 20000, cutoff = 4, anchors = 2:6, replications = 3, draws = 100, ...)
    with(tidy(power, "verdicts"), verdict[estimate == 1])
  }
  expect_identical(verdict(shift = 0), "equivalent")
  expect_identical(verdict(shift = 1), "biased")
  expect_identical(verdict(shift = 1, margin = 0.2), "equivalent")
})

test_that("a fit hands on its options, which the caller can override", {
  fit <- fit_dif(aq10_sim, "sex", 1:10, cutoff = 6, anchor_method = "lord", density = "normal",
                 alpha = 0.01, p_adjust = "BH", draws = 50)
  power <- dif_power(fit, 500, replications = 1, alpha = 0.1)
  expect_equal(
    power$plan$options[c("anchors", "anchor_method", "density", "alpha", "p_adjust", "draws")],
    list(anchors = NULL, anchor_method = "lord", density = "normal", alpha = 0.1, p_adjust = "BH",
         draws = 50)
  )
  expect_equal(power$plan$cutoff, 6)
  expect_equal(power$shares, fit$data$n / nobs(fit))

  model <- fit_irt(aq10_sim, "sex", c("AQ5", "AQ20"), 1:10, reference = "male")
  power <- dif_power(model, 500, replications = 1, shares = c(female = 3, male = 1))
  expect_identical(power$plan$options$anchors, match(c("AQ5", "AQ20"), names(aq10_sim)))
  expect_equal(power$shares, c(0.25, 0.75))
})

test_that("the cut-off is on the answers as coded", {
  data <- withr::with_seed(1, rating_data(2000, 5, 3, shift = 0.5))
  run <- function(data, cutoff) {
    fit <- fit_dif(data, "group", cutoff = cutoff, anchors = 2:5, draws = 50)
    withr::with_seed(1, tidy(dif_power(fit, 1000, replications = 2), "verdicts"))
  }
  recoded <- data
  recoded[1:5] <- 2 * data[1:5] + 1
  expect_equal(run(recoded, 2 * 6 + 5), run(data, 6))
})

test_that("bad plans are refused", {
  model <- mirt_misfit_cases()$anchored$fit
  expect_refusal(dif_power(n = 500), "bad_argument")
  expect_error(dif_power(model, 500, sd = 2), class = "difkit_bad_argument")
  expect_refusal(planned_power(), "bad_argument")
  expect_refusal(planned_power(n = 100, shares = c(9, 1)), "small_group")
  expect_refusal(planned_power(n = 500, weights = "w"), "bad_argument")
  expect_refusal(planned_power(n = 500, cutoff = 7), "bad_cutoff")
  expect_refusal(planned_power(n = 500, cutoff = 3, draws = 0), "bad_argument")
  expect_refusal(planned_power(n = 500, density = "skewed"), "bad_argument")
  expect_refusal(planned_power(n = 500, sd = -1), "bad_argument")
  expect_refusal(dif_power(mirt_misfit_cases()$binary$fit, 500), "not_anchored")
})

test_that("the verdicts follow the margin and the direction", {
  run <- function(...) {
    table <- tidy(withr::with_seed(1, planned_power(n = 6000, replications = 2, shift = 1.5, ...)),
                  "verdicts")
    table[table$estimate == 1, c("verdict", "median_gap")]
  }
  expect_identical(run(cutoff = 4)$verdict, "biased")
  expect_identical(run(cutoff = 4, margin = 0.3)$verdict, "equivalent")
  expect_equal(run(cutoff = 3, direction = "lower")$median_gap, -run(cutoff = 4)$median_gap,
               tolerance = 0.01)
})
