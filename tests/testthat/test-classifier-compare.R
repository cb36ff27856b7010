patients <- withr::with_seed(1, with_rule(draw_patients(300)))

test_that("learners beat a guess, and are audited on the same predictions", {
  withr::local_seed(1)
  data <- patients
  data$rule <- replace(stats::runif(300) < 0.5, 4, NA)
  comparison <- compare_classifiers(data, "dx", "rule", cohorts = "site", grid = small_grid)
  expect_lt(max(tidy(comparison)$difference.high[2:3]), 0)
  expect_false("rule" %in% predictor_names(comparison$tree$predictors))
  data$forest <- tidy(comparison, "predictions")$forest
  expect_equal(which(is.na(data$forest)), 4)
  expect_equal(tidy(comparison$audits$forest), tidy(audit_errors(data, "dx", "forest", "site")))
})

test_that("the split is stratified by IQ level if there is one", {
  data <- cbind(patients, "IQ Level" = 1:3)
  learning <- read_learning_data(data, list(outcome = "dx"), NULL, NULL, NULL, NULL, NULL)
  expect_equal(read_strata(data, NULL, learning, NULL), data[["IQ Level"]])
  expect_equal(read_strata(patients, NULL, learning, NULL), patients$dx)
})

test_that("data that cannot be cross-validated are refused", {
  expect_snapshot(error = TRUE, {
    compare_classifiers(patients[1:15, ], "dx", "rule")
    compare_classifiers(cbind(patients, id = 1:150), "dx", "rule")
    compare_classifiers(patients, "dx", "rule", predictors = c("x", "rule"))
    compare_classifiers(patients, "dx", "x")
    compare_classifiers(cbind(patients, score = 6 * patients$rule + 1:5), "dx", "rule")
  })
})
