test_that("fit and loadings equal lavaan's, whatever the items are called", {
  set.seed(1)
  data <- drop_answers(rating_data(500, categories = c(2, 4)), 0.1)[1:6]
  fit <- lavaan::cfa(paste("f =~", paste(names(data), collapse = "+")), data,
                     ordered = TRUE, missing = "pairwise")
  names(data) <- c("a b", "f1", "x ~ y", "1", "{z}", "#")
  result <- check_dimensionality(count_rows(data), counts = "n", items = 1:6)
  expected <- lavaan::fitMeasures(fit, paste0(c("chisq", "cfi", "tli", "rmsea"), ".scaled"))
  expect_equal(unlist(glance(result)[c("statistic", "cfi", "tli", "rmsea")]), expected,
               tolerance = 1e-5, ignore_attr = TRUE)
  expect_equal(result$loadings$general, as.vector(lavaan::lavInspect(fit, "std")$lambda),
               tolerance = 1e-4)
  expect_equal(result$loadings$item, names(data))
})

test_that("the two-factor model parts two scales", {
  set.seed(2)
  data <- cbind(rating_data(800, 5, slopes = 2)[1:5], rating_data(800, 3, slopes = 2)[1:3])
  names(data) <- paste0("item", 1:8)
  result <- check_dimensionality(data)
  expect_equal(result$loadings$factor1 > 0.3, 1:8 <= 5)
  expect_equal(result$loadings$factor2 > 0.3, 1:8 > 5)
  expect_equal(fits_well(result$fit), c(FALSE, TRUE))
  expect_equal(glance(result)$verdict, "multidimensional")
})

test_that("a second factor that is not there is fitted or given up, with no other failure", {
  set.seed(4)
  results <- replicate(4, check_dimensionality(rating_data(500, 8)[1:8]), simplify = FALSE)
  for (result in results) {
    given_up <- any(grepl("as is usual when no second factor has three items", result$notes))
    expect_equal(is.na(result$fit$cfi), c(FALSE, given_up))
  }
})

test_that("a failure in lavaan ends in a note", {
  model <- expect_silent(try_factor_model(data.frame(V1 = 1, V2 = 1:2, V3 = 1:2, V4 = 2:1), 1))
  expect_true(all(is.na(c(model$measures, model$loadings))))
  expect_match(model$notes, "^The one-factor model could not be fitted")
})

test_that("models that are saturated or too large are left out with a note", {
  set.seed(3)
  three <- check_dimensionality(rating_data(300, 3)[1:3])
  expect_match(three$notes, "fewer than four items")
  large <- check_dimensionality(rating_data(300)[1:6], counts = rep(1e5, 300), replications = 5)
  expect_match(large$notes, "data this large")
  expect_true(is.na(glance(three)$cfi) && is.na(glance(large)$cfi))
})
