test_that("anova() of two fits repeats the item test, with and without weights", {
  data <- biased_data(categories = 3, groups = 3)
  for (weights in list(NULL, exp(rowSums(data[1:8]) / 8))) {
    free <- fit_irt(data, "group", anchors = 3:8, weights = weights)
    held <- fit_irt(data, "group", anchors = 2:8, weights = weights)
    table <- anova(free, held)
    expect_identical(rownames(table), c("held", "free"))
    expect_identical(table$df[2], 6L)
    expect_within(table$statistic[2], test_dif(free)$statistic[2], 0.01)
  }
})

test_that("models that are not nested get no test", {
  data <- biased_data()
  first <- fit_irt(data, "group", anchors = 3:8)
  expect_warning(table <- anova(first, fit_irt(data, "group", 1:4)), class = "difkit_no_test")
  expect_true(all(is.na(table$p.value)))
  expect_refusal(anova(first, fit_irt(data[-1, ], "group")), "not_nested")
})
