test_that("rows with no outcome are left out, counted, and keep their place", {
  data <- withr::with_seed(1, draw_patients(60))
  data$dx[c(2, 5)] <- NA
  tree <- fit_tree(data, "dx")
  expect_equal(tree$trees, fit_tree(data[-c(2, 5), ], "dx")$trees)
  expect_equal(predict(tree), data$dx)
  expect_equal(nobs(tree), 58)
  expect_equal(tree$notes, "Left out 2 people with no outcome.")
})

test_that("predictors can be listed or excluded", {
  data <- withr::with_seed(1, draw_patients(60))
  expect_equal(fit_tree(data, 5, predictors = 1:2),
               fit_tree(data, "dx", exclude = c("age", "site")))
  expect_equal(fit_tree(as.matrix(data[-4]), "dx")$trees, fit_tree(data[-4], "dx")$trees)
})

test_that("unusable data are refused by name", {
  data <- withr::with_seed(1, draw_patients(60))
  wide <- data.frame(note = paste0("n", 1:1002), dx = c(TRUE, FALSE))
  expect_snapshot(error = TRUE, {
    fit_tree(data[data$dx, ], "dx")
    fit_tree(data, "dx", predictors = c("x", "dx"))
    fit_tree(data, "dx", exclude = "agee")
    fit_tree(wide, "dx")
    fit_tree(wide, "dx", predictors = "note")
    fit_tree(list2DF(list(x = seq_len(2e6 + 1), dx = seq_len(2e6 + 1))), "dx")
  })
})
