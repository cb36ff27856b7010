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
  expect_equal(second(data, weights = rep(1:3, 200)), expected)
})

test_that("a check that cannot be made is not passed off as met", {
  data <- count_rows(withr::with_seed(1, rating_data(600, 5)))
  fit <- fit_irt(data, "group", counts = "n", weights = 1 + data$item1, density = "normal")
  expect_identical(dimension_check(fit)$met, NA)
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
