test_that("a tree prints as questions", {
  ados <- pool_ados_modules(ados_sim)
  expect_snapshot(fit_tree(ados, "asd", max_depth = 3, exclude = "iq"))
  expect_snapshot(fit_tree(ados, "asd", ccp_alpha = 1))
})

test_that("a forest reports its out-of-bag scores", {
  withr::local_seed(1)
  data <- draw_patients(100)
  forest <- fit_forest(data, "dx", 50)
  expect_equal(glance(forest)$oob_brier, mean((predict(forest, type = "prob") - data$dx)^2))
  expect_equal(glance(forest)$oob_error, mean(predict(forest) != data$dx))
  expect_equal(tidy(forest), feature_importance(forest))
  expect_snapshot(readRDS(test_path("fixtures", "saved-forest.rds"))$forest)
})
