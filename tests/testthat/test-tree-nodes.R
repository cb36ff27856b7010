test_that("merging leaves changes no verdict and leaves no twins", {
  tree <- fit_tree(pool_ados_modules(ados_sim), "asd", "entropy", 5, min_leaf = 8, exclude = "iq")
  nodes <- tidy(tree, merge = TRUE)
  leaves <- nodes[nodes$leaf, ]
  expect_lt(nrow(leaves), glance(tree)$leaves)
  expect_equal(sum(leaves$n[leaves$positive]), sum(predict(tree)))
  expect_equal(sum(leaves$n), 1084)
  expect_false(anyDuplicated(leaves[c("parent", "positive")]) > 0)
})

test_that("conditions say where each kind of value goes", {
  conditions <- function(x) {
    tidy(fit_tree(data.frame(x = x, y = c(FALSE, FALSE, TRUE, TRUE)), "y"))$condition[-1]
  }
  expect_equal(conditions(c(1, NA, 4, 5)), c("<= 2.5 or missing", "> 2.5"))
  expect_equal(conditions(c(1, 2, NA, NA)), c("any value", "missing"))
  expect_equal(conditions(c("a", "c", "b", NA)), c("a or c", "b or missing"))
  expect_equal(conditions(ordered(c(1, 1, 2, 3), labels = c("low", "mid", "high"))),
               c("low", "mid or high"))
})
