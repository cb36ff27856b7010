patients <- withr::with_seed(1, draw_patients(300))

test_that("classes come back as the outcome keeps them", {
  data <- patients
  data$dx <- factor(ifelse(data$dx, "ill", "well"))
  tree <- fit_tree(data, "dx", positive = "ill")
  expect_equal(predict(tree, data), data$dx)
  expect_equal(predict(tree, data, "prob"), as.numeric(patients$dx))
  expect_equal(feature_importance(tree, newdata = data)$feature[1], "x")
  expect_snapshot(predict(tree, new_data = data), error = TRUE)
})

test_that("a forest averages its trees' probabilities", {
  forest <- withr::with_seed(1, fit_forest(patients, "dx", 5, min_leaf = 9))
  each <- vapply(forest$trees, function(tree) {
    forest$trees <- list(tree)
    predict(forest, patients, "prob")
  }, numeric(300))
  expect_equal(predict(forest, patients, "prob"), rowMeans(each))
})

test_that("impurity favours noise with many values, and permutation does not", {
  withr::local_seed(1)
  data <- data.frame(rating = sample(0:2, 1500, TRUE), age = stats::runif(1500), noise = 0:2)
  data$dx <- stats::runif(1500) < 0.3 + 0.2 * data$rating
  forest <- fit_forest(data, "dx", 100, mtry = 2)
  impurity <- feature_importance(forest, "impurity")
  expect_equal(impurity$feature[1], "age")
  expect_equal(sum(impurity$importance), 1)
  permutation <- feature_importance(forest)
  expect_equal(permutation$feature[1], "rating")
  expect_lt(max(abs(permutation$importance[-1])), permutation$importance[1] / 2)
})

test_that("permutation importance is the rise in the Brier score", {
  withr::local_seed(1)
  tree <- fit_tree(patients, "dx", max_depth = 5)
  fresh <- draw_patients(3000)
  brier <- function(data) mean((predict(tree, data, "prob") - data$dx)^2)
  importance <- feature_importance(tree, newdata = fresh)
  direct <- vapply(importance$feature, function(name) {
    mean(replicate(20, brier(replace(fresh, name, list(sample(fresh[[name]])))))) - brier(fresh)
  }, 0)
  expect_lt(max(abs(importance$importance - direct)), 0.005)
  expect_snapshot(feature_importance(tree, "permutation"), error = TRUE)
})

test_that("a damaged model gives an error or probabilities, and never a crash", {
  withr::local_seed(1)
  forest <- fit_forest(patients[1:40, ], "dx", 1, mtry = 2)
  damage <- function(x) {
    one_of(NULL, x[-1], "text", rev(x), replace(x, sample.int(max(length(x), 1), 1), switch(
      typeof(x), raw = as.raw(7), integer = one_of(NA, -1L, 0L, 1L, 2L, 4L, 1000000L),
      one_of(NaN, -1, 1e300, 40)
    )))
  }
  endings <- replicate(150, {
    part <- sample.int(5, 1)
    forest$trees[[1]][part] <- list(damage(forest$trees[[1]][[part]]))
    tryCatch(all(abs(predict(forest, patients[1:40, ], "prob") - 0.5) <= 0.5),
             difkit_damaged = function(error) "refused")
  })
  expect_setequal(endings, c("TRUE", "refused"))
  forest$training$columns[[4]][1] <- 99
  expect_error(feature_importance(forest), class = "difkit_damaged")
  tree <- fit_tree(patients, "dx")
  tree$trees[[1]]$right[1] <- 1L
  expect_snapshot(print(tree), error = TRUE)
})

test_that("a new process opens, prints and predicts from a saved forest", {
  skip_if_not_installed("callr")
  path <- normalizePath(test_path("fixtures", "saved-forest.rds"))
  opened <- callr::r(function(path) {
    loadNamespace("difkit")
    saved <- readRDS(path)
    list(utils::capture.output(print(saved$forest)), predict(saved$forest, saved$newdata, "prob"))
  }, list(path))
  expect_match(opened[[1]][1], "Random forest of 10 trees")
  expect_equal(opened[[2]], readRDS(path)$probability)
})
