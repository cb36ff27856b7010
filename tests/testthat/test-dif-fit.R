test_that("the order of rows, items and focal groups changes nothing", {
  data <- drop_answers(biased_data(categories = c(2, 3, 4), groups = 3), 0.05)
  shuffled <- data[sample(nrow(data)), sample(9)]
  shuffled$group <- factor(shuffled$group, c("a", "c", "b"))
  for (method in c("subset", "lord")) {
    run <- function(data) fit_dif(data, "group", anchor_method = method, draws = 100)
    expect_equal(fit_numbers(run(shuffled)), fit_numbers(run(data)), tolerance = 1e-6)
  }
})

test_that("swapping two groups keeps the tests and flips the signs", {
  data <- biased_data(categories = c(2, 3))
  forward <- fit_dif(data, "group", anchors = 5:8, draws = 0)
  back <- fit_dif(data, "group", anchors = 5:8, draws = 0, reference = "b")
  expect_within(tidy(back)$statistic, tidy(forward)$statistic, 1e-4)
  link <- group_parameters(forward)[2, ]
  at <- c(-1, 0, 1)
  expect_within(dtf(back, at, draws = 0)$estimate,
                -dtf(forward, link$mean + link$sd * at, draws = 0)$estimate, 1e-5)
})

test_that("counts equal the expanded rows, with and without weights", {
  data <- biased_data()
  run <- function(data, ...) fit_numbers(fit_dif(data, "group", 1:8, draws = 100, ...))
  expect_equal(run(count_rows(data), counts = "n"), run(data), tolerance = 1e-6)
  data$w <- 1 + data$item1 + sample(0:1, nrow(data), TRUE)
  expect_equal(run(count_rows(data), counts = "n", weights = "w"), run(data, weights = "w"),
               tolerance = 1e-6)
  expect_equal(run(data, weights = 1e4 * data$w), run(data, weights = "w"), tolerance = 1e-6)
})

test_that("whole-number weights give the estimates of counts, but not their tests", {
  data <- biased_data()
  data$w <- sample(5, nrow(data), TRUE)
  run <- function(...) fit_dif(data, "group", anchors = 3:8, density = "normal", draws = 0, ...)
  weighted <- run(weights = "w")
  counted <- run(counts = "w")
  expect_equal(coef(weighted), coef(counted), tolerance = 1e-5)
  expect_equal(tidy(counted)$statistic[1] / tidy(weighted)$statistic[1], 11 / 3, tolerance = 0.1)
})

test_that("the number of threads changes nothing", {
  set.seed(1)
  data <- rating_data(10000, items = 12, categories = 4, shift = 0.3)
  run <- function(threads) {
    withr::local_options(difkit.threads = threads)
    fit_dif(data, "group", cutoff = 20, draws = 100)
  }
  expect_identical(run(2), run(1))
})

test_that("several columns form the groups", {
  data <- biased_data(4000)
  data$age <- rep(c("old", "young"), each = 2000)
  fit <- fit_dif(data, c("group", "age"), cutoff = 4, draws = 50)
  expect_identical(tidy(fit)$df, rep(6L, 8))
  expect_identical(unique(cutoff_bias(fit)$group), c("a / young", "b / old", "b / young"))
})

test_that("a group and anchors are needed", {
  expect_refusal(fit_dif(biased_data()), "bad_argument")
  expect_refusal(fit_dif(biased_data(), "group", anchors = character()), "bad_argument")
})

test_that("awkward data end in a finite result or a classed condition", {
  endings <- c(vapply(1:60, awkward_dif_call, ""), vapply(1:35, awkward_design_call, ""))
  expect_identical(grep("^FAULT", endings, value = TRUE), character())
  expect_true(all(c("converged", "runaway") %in% endings))
})

test_that("the defaults hold their level and coverage where the paper's procedure does not", {
  skip_on_cran()
  rates <- function(cell, ...) {
    set.seed(1)
    samples <- replicate(25, study_sample(cell), simplify = FALSE)
    rowMeans(sapply(samples, study_outcome, draws = 100, ...))
  }
  hardest <- study_cell(trait = "mixture", shifts = rep(0.5, 4))
  default <- rates(hardest)
  expect_lt(default[["false_flags"]], 0.12)
  expect_gt(min(default[c("power", "sdtf.cover", "gap.cover")]), 0.9)
  expect_gt(rates(hardest, anchor_method = "lord", density = "normal")[["false_flags"]], 0.12)
  expect_lt(rates(study_cell(weighted = TRUE))[["false_flags"]], 0.1)
})

test_that("an anchor from outside the test finds bias that every item shares", {
  set.seed(1)
  b <- c(seq(-1, 1, length.out = 7), 0)
  data <- simulate_responses(c(8000, 8000), rep(1.7, 8), list(b, b + 0.5 * (1:8 < 8)))
  names(data)[8] <- "rating"
  fit <- fit_dif(data, "group", items = 1:7, anchors = "rating", cutoff = 5, density = "normal")
  theta <- qnorm(ppoints(2000))
  positive <- function(shift) {
    curves <- lapply(b[1:7] + shift, function(at) oracle_probabilities(theta, 1.7, -1.7 * at))
    mean(oracle_positive(curves, 5))
  }
  gap <- term_of(cutoff_bias(fit), "referral_gap")
  expect_within(gap$estimate, positive(0) - positive(0.5), 3 * gap$std.error)
  expect_identical(gap$verdict, "biased")
  expect_identical(max(referral_gaps(fit)$cutoff), 7)
  expect_output(print(fit), "in 7 items.*not in the total: rating")
  expect_error(fit_dif(data, "group", items = 1:7, anchors = "rating", cutoff = 8),
               class = "difkit_bad_cutoff")
  power <- dif_power(fit, n = 4000, replications = 2, draws = 100)
  expect_identical(subset(tidy(power, "verdicts"), verdict == "biased")$estimate, 1)
})
