patients <- withr::with_seed(1, draw_patients(200))
tree <- fit_tree(patients, "dx")
forest <- withr::with_seed(1, fit_forest(patients, "dx", 3))

with_nodes <- function(model, change) {
  model$trees[[1]] <- change(model$trees[[1]])
  model
}

test_that("a tree's parts are found by name", {
  expect_identical(predict(with_nodes(forest, rev), patients, "prob"),
                   predict(forest, patients, "prob"))
  expect_error(predict(with_nodes(forest, unname), patients), class = "difkit_damaged")
})

test_that("any wrong branch is refused, even one that stays inside the tree", {
  small <- fit_tree(patients, "dx", max_depth = 2)
  right <- small$trees[[1]]$right
  expect_length(right, 7)
  for (node in seq_along(right)) {
    for (wrong in setdiff(0:8, right[node])) {
      small$trees[[1]]$right <- replace(right, node, wrong)
      expect_error(predict(small, patients), class = "difkit_damaged")
    }
  }
})

test_that("nodes that growing could not have made are refused", {
  on_site <- which(tree$trees[[1]]$feature == 4)
  expect_gt(length(on_site), 1)
  set <- function(part, at, value) function(x) replace(x, part, list(replace(x[[part]], at, value)))
  changes <- list(
    set("feature", 1, 0L), set("feature", 1, 5L), set("value", 1, NaN),
    set("value", on_site[1], 0.5), set("value", on_site[2], 0),
    set("missing_left", 1, as.raw(2)), set("sides", 1, as.raw(2)),
    function(x) replace(x, "sides", list(x$sides[-1]))
  )
  for (change in changes) {
    expect_error(predict(with_nodes(tree, change), patients), class = "difkit_damaged")
  }
})

test_that("a part that is cut short is refused", {
  shorten <- function(model, part) replace(model, part, list(model[[part]][-1]))
  for (part in c("trees", "predictors", "values", "impurity", "has_missing")) {
    expect_error(predict(shorten(tree, part), patients), class = "difkit_damaged")
  }
  for (part in c("node_n", "node_cases")) {
    expect_error(tidy(shorten(tree, part)), class = "difkit_damaged")
  }
  for (part in c("predictors", "impurity", "training", "seed")) {
    expect_error(feature_importance(shorten(forest, part)), class = "difkit_damaged")
  }
})

test_that("counts that do not add up, and lost outcomes, are refused", {
  tree$node_cases[2] <- tree$node_cases[2] + 1L
  expect_error(tidy(tree), class = "difkit_damaged")
  forest$training$is_case[1] <- NA
  expect_error(feature_importance(forest), class = "difkit_damaged")
})
