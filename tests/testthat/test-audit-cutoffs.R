test_that("the trade-off and the pair equal direct counts", {
  withr::local_seed(1)
  data <- draw_patients(400)
  data$score <- round(3 * data$x)
  audit <- audit_errors(data, "dx", "score", "site", cutoff = 1)
  curves <- tidy(audit, "cutoffs")
  direct <- mapply(function(cohort, cutoff) {
    own <- data[cohort == "Everyone" | data$site == cohort, ]
    c(mean(own$score[own$dx] >= cutoff), mean(own$score[!own$dx] < cutoff))
  }, curves$cohort, curves$cutoff, USE.NAMES = FALSE)
  expect_equal(rbind(curves$sensitivity, curves$specificity), direct)
  everyone <- curves[curves$cohort == "Everyone", ]
  expect_equal(tidy(audit, "pair")$cutoff[1:2], c(
    max(everyone$cutoff[everyone$sensitivity >= 0.9]),
    min(everyone$cutoff[everyone$specificity >= 0.9])
  ))
  data$rule <- data$score >= 1
  expect_equal(tidy(audit), tidy(audit_errors(data, "dx", "rule", "site")))
})

test_that("no one's own continuous score is kept", {
  withr::local_seed(1)
  data <- draw_patients(101)
  cutoffs <- tidy(audit_errors(data, "dx", "x", "site", cutoff = 0), "cutoffs")$cutoff
  expect_false(any(cutoffs %in% data$x))
})

test_that("a cut-off must lie within the score's range", {
  data <- data.frame(dx = c(TRUE, FALSE), risk = c(0.9, 0.2), site = "a")
  expect_snapshot(audit_errors(data, "dx", "risk", "site", cutoff = 50), error = TRUE)
})
