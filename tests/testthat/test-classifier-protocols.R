test_that("a person's nested prediction does not depend on anything in their own fold", {
  data <- withr::with_seed(1, with_rule(draw_patients(150)))
  predictions <- function(data) {
    comparison <- withr::with_seed(2, compare_classifiers(data, "dx", "rule", grid = small_grid,
                                                          repeats = 1))
    tidy(comparison, "predictions")
  }
  before <- predictions(data)
  first <- which(before$fold == 1)
  data$x[first[-(1:10)]] <- -data$x[first[-(1:10)]]
  after <- predictions(data)
  expect_equal(after[first[1:10], ], before[first[1:10], ])
  expect_false(identical(after$forest_prob[-first], before$forest_prob[-first]))
})

test_that("the nested protocol finds no skill in noise", {
  withr::local_seed(1)
  skill <- replicate(15, {
    data <- with_rule(draw_patients(200, skill = 0))
    comparison <- compare_classifiers(data, "dx", "rule", grid = small_grid, repeats = 1)
    tidy(comparison, "skill")$estimate[2:3]
  })
  # The mean of 15 has a standard error of about 0.02.
  expect_lt(max(abs(rowMeans(skill))), 0.06)
})

test_that("the paper's protocol has its sizes, on any number of threads", {
  ados <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
  compare <- function(threads) {
    withr::local_options(difkit.threads = threads)
    withr::with_seed(1, compare_classifiers(ados, "asd", "positive", "wolff2022", grid = small_grid,
                                            bootstraps = 40, exclude = "iq"))
  }
  comparison <- compare(2)
  expect_identical(compare(1), comparison)
  expect_equal(tidy(comparison, "test")$n, rep(217, 3))
  expect_equal(glance(comparison)$rule_accuracy, 901 / 1084)
  expect_equal(glance(comparison$forest)$predictors, 49)
  bootstrap <- tidy(comparison, "bootstrap")
  expect_equal(mean(bootstrap$n), 1084 * exp(-900 / 1084), tolerance = 0.02)
  expect_equal(mean(bootstrap$rule), 901 / 1084, tolerance = 0.02)
})

test_that("a close call gets more repeats", {
  coded <- list(columns = list(as.double(1:40)), levels = 0L, is_case = 1:40 > 20)
  grid <- read_grid(lapply(small_grid, min), NULL)
  count <- function(close) {
    length(run_nested(coded, grid, NULL, 2, function(runs) close, core_runtime(""))$repeats)
  }
  expect_equal(c(count(FALSE), count(TRUE)), c(2, 32))
})
