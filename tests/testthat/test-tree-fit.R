test_that("trees equal scikit-learn's, with both criteria, pruning and missing values", {
  data <- sklearn_fixture("data")
  trees <- sklearn_fixture("trees")
  nodes <- sklearn_fixture("nodes")
  for (k in seq_len(nrow(trees))) {
    peer <- trees[k, ]
    features <- paste0("x", c(if (peer$gaps) 6:7 else 1:2, 3:5))
    tree <- fit_tree(data[1:600, ], "y", peer$criterion, peer$max_depth, peer$min_samples_split,
                     peer$min_samples_leaf, peer$ccp_alpha, predictors = features)
    ours <- tidy(tree)[c("feature", "threshold", "n", "cases")]
    ours$feature <- match(ours$feature, features, 0)
    expect_equal(ours, nodes[nodes$tree == k, -1], ignore_attr = TRUE)
    expect_equal(tree$impurity, unlist(peer[paste0("importance", 1:5)], use.names = FALSE))
    held_out <- data[601:700, ]
    expect_equal(mean((predict(tree, held_out, "prob") - held_out$y)^2), peer$test_brier)
  }
})

test_that("a factor is split into the best of all subsets", {
  withr::local_seed(1)
  gini <- function(y) length(y) * mean(y) * (1 - mean(y))
  for (k in 1:5) {
    data <- data.frame(f = sample(c(letters[1:5], NA), 120, TRUE), y = stats::runif(120) < 0.4)
    level <- match(data$f, unique(data$f))
    risks <- vapply(1:31, function(subset) {
      left <- bitwAnd(subset, 2^(level - 1)) > 0
      gini(data$y[left]) + gini(data$y[!left])
    }, 0)
    leaves <- tidy(fit_tree(data, "y", max_depth = 1))[2:3, ]
    expect_equal(sum(leaves$n * leaves$probability * (1 - leaves$probability)), min(risks))
  }
})

test_that("a full tree fits its data, whatever the values", {
  withr::local_seed(1)
  extreme <- c(-Inf, -1e308, -256, 0, 1, 1 + .Machine$double.eps, 255, 1e308, Inf, NA)
  samples <- list(extreme, stats::rnorm(6000), paste0("level", 1:40))
  for (x in samples) {
    data <- data.frame(x = x, y = sample(rep_len(c(TRUE, FALSE), length(x))))
    expect_equal(predict(fit_tree(data, "y", predictors = "x"), data), data$y)
  }
})

test_that("a very deep tree needs no deep stack", {
  data <- data.frame(x = 1:8000, y = c(TRUE, FALSE))
  tree <- fit_tree(data, "y", ccp_alpha = 1e-12)
  expect_equal(glance(tree)$depth, 7999)
  expect_equal(predict(tree, data), data$y)
  expect_output(print(tree), "first 5 of the tree's 7999 levels")
})

test_that("forests are level with ranger's on real data", {
  skip_if_not_installed("MASS")
  withr::local_seed(1)
  peer <- utils::read.csv(test_path("fixtures", "ranger-forests.csv"))
  ours <- stack_tables(lapply(mass_sets(), function(data) glance(fit_forest(data, "y"))))
  expect_lt(max(ours$oob_error - peer$error), 0.02)
  expect_lt(max(ours$oob_brier - peer$brier), 0.005)
})

test_that("out-of-bag predictions have not seen their row", {
  withr::local_seed(1)
  data <- draw_patients(600, skill = 0)
  forest <- fit_forest(data, "dx", trees = 100)
  expect_equal(predict(forest, data), data$dx)
  expect_gt(glance(forest)$oob_error, 0.42)
  expect_equal(mean(is.na(predict(fit_forest(data, "dx", trees = 1)))), 1 - exp(-1),
               tolerance = 0.1)
})

test_that("a forest follows the seed and not the threads, and a small one is a prefix", {
  data <- withr::with_seed(1, draw_patients())
  grow <- function(threads, trees = 150, seed = 1) {
    withr::local_options(difkit.threads = threads)
    forest <- withr::with_seed(seed, fit_forest(data, "dx", trees))
    list(forest, predict(forest, data, "prob"), feature_importance(forest))
  }
  expect_identical(grow(1), grow(2))
  expect_identical(grow(1, 10)[[1]]$trees, grow(2)[[1]]$trees[1:10])
  expect_false(identical(grow(1, seed = 2), grow(1)))
})

test_that("bad settings are named", {
  data <- withr::with_seed(1, draw_patients(30))
  expect_snapshot(error = TRUE, {
    fit_tree(data, "dx", "twoing")
    fit_tree(data, "dx", max_depth = 0)
    fit_forest(data, "dx", mtry = 5)
    fit_forest(data, "dx", trees = 1e6)
  })
})
