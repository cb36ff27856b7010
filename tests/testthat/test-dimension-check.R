test_that("one trait is called one trait, and noise is called unrelated", {
  set.seed(1)
  result <- check_dimensionality(rating_data(3000, items = 8), "group")
  expect_equal(glance(result)$verdict, rep("unidimensional", 2))
  expect_equal(tidy(result)$group, rep(c("a", "b"), each = 8))
  noise <- check_dimensionality(rating_data(500, slopes = 0)[1:6], factor_models = FALSE)
  expect_equal(glance(noise)$verdict, "unrelated")
})

test_that("the verdict counts the checks that speak against one trait", {
  verdict <- function(parallel, map, cfi) {
    dimension_verdict(list(parallel = parallel, map = map, cfi = cfi, tli = cfi, rmsea = 0 * cfi))
  }
  expect_equal(
    c(verdict(1, 1, NA), verdict(1, 1, 0.9), verdict(2, 1, 0.99), verdict(2, 1, 0.9),
      verdict(NA, NA, NA)),
    c("unidimensional", "mixed", "mixed", "multidimensional", "undetermined")
  )
})

test_that("bad arguments are refused", {
  set.seed(2)
  data <- rating_data(300)
  expect_snapshot(error = TRUE, {
    check_dimensionality(data, "group", replications = 0)
    check_dimensionality(data, "group", factor_models = NA)
  })
})

test_that("awkward data end in a finite result or a classed condition", {
  set.seed(3)
  results <- 0
  for (i in 1:80) {
    result <- result_or_refusal(
      check_dimensionality(awkward_ratings(), "group", replications = 5, factor_models = i <= 5)
    )
    if (is.null(result)) next
    results <- results + 1
    tables <- result[c("summary", "eigenvalues", "fit", "loadings", "correlations")]
    expect_false(any(vapply(tables, has_wild_number, NA)))
    expect_output(print(result), "Dimensionality")
  }
  expect_gt(results, 40)
})
