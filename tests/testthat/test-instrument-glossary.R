test_that("only pooled items get a topic", {
  expect_equal(column_titles(c("B1/B1/B1/B1", "age")), c("Eye contact (B1/B1/B1/B1)", "age"))
})

test_that("a tree knows scored and pooled columns that have been through a file", {
  pooled <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
  path <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(pooled, path, row.names = FALSE)
  grow <- function(data) fit_tree(data, "asd", max_depth = 2, exclude = "iq")
  tree <- grow(utils::read.csv(path, check.names = FALSE))
  expect_equal(tidy(tree), tidy(grow(pooled)))
  expect_length(intersect(predictor_names(tree$predictors), ados_outputs), 0)
  expect_output(print(tree), column_titles(tidy(tree)$feature[1]), fixed = TRUE)
  expect_match(tidy(tree)$condition[2], "^not rated")
})
