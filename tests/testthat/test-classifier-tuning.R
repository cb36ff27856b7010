coded_patients <- function(data, outcome) {
  read_learning_data(data, list(outcome = outcome), NULL, NULL, NULL, NULL, NULL)$coded
}

test_that("the grid search picks what scikit-learn's picks", {
  peer <- sklearn_fixture("grid")
  names(peer)[1:5] <- c("criterion", "max_depth", "min_split", "min_leaf", "ccp_alpha")
  splits <- split_by_fold(1:700, rep_len(1:4, 700))
  tuned <- tune_tree(coded_patients(sklearn_fixture("data")[-(6:7)], "y"), splits,
                     lapply(peer[1:5], unique), core_runtime("Tuning"))
  expect_equal(c(tuned$settings[1:5], tuned["accuracy"]), as.list(peer[peer$best == 1, 1:6]))
})

test_that("settings read off one deep tree equal trees grown for them", {
  data <- withr::with_seed(1, draw_patients(400))
  coded <- coded_patients(data, "dx")
  limits <- expand.grid(max_depth = c(1L, 3L, 20L), min_split = c(2L, 30L), ccp_alpha = c(0, 0.01))
  settings <- as_single_settings(tree_settings("entropy", 20, 2, 2, 0, NULL), coded)
  trial <- list(train = 1:300, test = 301:400, settings = core_settings(settings))
  grown <- mapply(function(max_depth, min_split, ccp_alpha) {
    tree <- fit_tree(data[1:300, ], "dx", "entropy", max_depth, min_split, 2, ccp_alpha)
    mean(predict(tree, data[301:400, ]) == data$dx[301:400])
  }, limits$max_depth, limits$min_split, limits$ccp_alpha)
  expect_equal(core_try_limits(coded, list(trial), limits, core_runtime("Tuning"))[[1]], grown)
})

test_that("sizes read off one forest equal forests grown for them", {
  data <- withr::with_seed(1, draw_patients(200))
  grow <- function(trees) withr::with_seed(2, fit_forest(data[1:150, ], "dx", trees))
  trial <- list(train = 1:150, test = 151:200, settings = core_settings(grow(1)$settings),
                sizes = c(2, 9))
  read_off <- withr::with_seed(2,
                               try_sizes(coded_patients(data, "dx"), list(trial), core_runtime("")))
  expect_equal(read_off[[1]], cbind(predict(grow(2), data[151:200, ], "prob"),
                                    predict(grow(9), data[151:200, ], "prob")))
})

test_that("folds are stratified, and the default grid is the paper's", {
  strata <- rep(1:3, c(50, 21, 9))
  counts <- table(strata, withr::with_seed(1, assign_folds(strata, 4)))
  expect_lte(max(apply(counts, 1, function(n) diff(range(n)))), 1)
  expect_equal(prod(lengths(default_grid[1:5])), 2100)
  expect_snapshot(error = TRUE, {
    read_grid(list(depth = 3), NULL)
    read_grid(list(min_leaf = c(1, 0)), NULL)
  })
})
