test_that("awkward data end in a finite result or a classed condition", {
  endings <- vapply(1:160, awkward_tree_call, "")
  expect_equal(grep("^FAULT", endings, value = TRUE), character())
  expect_gt(mean(endings == "result"), 0.4)
})
