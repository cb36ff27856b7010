test_that("eigenvalues from the fit's patterns equal those from the data", {
  data <- withr::with_seed(1, drop_answers(rating_data(600, 5, c(2, 4)), 0.1))
  expected <- subset(tidy(check_dimensionality(data, "group", factor_models = FALSE)),
                     component == 2)$eigenvalue
  second <- function(...) {
    fit <- fit_irt(..., group = "group", items = 1:5, density = "normal")
    dimension_table(pattern_responses(fit), c("a", "b"))$Second
  }
  expect_equal(second(data), expected)
  expect_equal(second(count_rows(data), counts = "n"), expected)
})

test_that("the check from a fit's patterns uses its weights, counts and clusters", {
  data <- withr::with_seed(1, transform(survey_data(), n = 1:3))
  expect_same_second <- function(fit, ...) {
    found <- withr::with_seed(1, dimension_table(pattern_responses(fit), c("a", "b")))
    checked <- withr::with_seed(1, check_dimensionality(data, "group", 1:5, weights = "w",
                                                        counts = "n", factor_models = FALSE, ...))
    expected <- subset(tidy(checked), component == 2)
    expect_equal(found$Second, expected$eigenvalue)
    expect_equal(found[["Second by chance"]], expected$chance)
  }
  fit <- fit_irt(data, "group", items = 1:5, weights = "w", counts = "n", density = "normal")
  expect_same_second(fit)
  read <- read_responses(data, "group", 1:5, NULL, "w", "n", clusters = "psu", strata = "area")
  fit$patterns$survey <- c(read$survey,
                           list(pattern = fit$patterns$of_row, weight = row_mass(read)))
  expect_same_second(fit, clusters = "psu", strata = "area")
})

test_that("a second trait is reported beside the finding, and one trait is not", {
  withr::local_seed(1)
  one <- rating_data(1500, 5, slopes = 2)
  checks <- function(data) assumption_checks(fit_irt(data, "group", density = "normal"))
  expect_null(caution(checks(one)))
  two <- cbind(one, stats::setNames(rating_data(1500, 3, slopes = 2)[1:3], paste0("item", 6:8)))
  found <- checks(two)
  expect_match(caution(found), "dimensionality.*local independence")
  pairs <- block_table(check_blocks(found), "Local independence")
  expect_setequal(c(pairs$Item, pairs$With), paste0("item", 6:8))
})
