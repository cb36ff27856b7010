test_that("a comparison prints its finding", {
  withr::local_seed(1)
  data <- with_rule(draw_patients(300))
  comparison <- compare_classifiers(data, "dx", "rule", "wolff2022", grid = small_grid,
                                    bootstraps = 20)
  printed <- utils::capture.output(print(comparison))
  expect_snapshot(writeLines(gsub(" *[0-9]*[.][0-9]+ *", " #", printed)))
  expect_equal(unlist(glance(comparison)[4:6], use.names = FALSE),
               unname(colMeans(tidy(comparison, "predictions")[3:5] == data$dx)))
  expect_snapshot(tidy(comparison, "cohorts"), error = TRUE)
})

test_that("a learner that only follows prevalence is not called better than the rule", {
  withr::local_seed(1)
  data <- data.frame(x = 1, dx = rep(c(TRUE, FALSE), c(20, 180)), rule = c(TRUE, FALSE))
  comparison <- compare_classifiers(data, "dx", "rule", grid = small_grid, repeats = 2)
  expect_match(comparison$finding[1:2], "does not tell cases from non-cases")
  expect_snapshot(tidy(comparison, "bootstrap"), error = TRUE)
})
