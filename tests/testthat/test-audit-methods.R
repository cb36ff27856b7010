test_that("an audit prints its finding and its rates", {
  expect_snapshot(audit_counts(ados_counts$iq))
})

test_that("glance() has the overall rates, and tidy() refuses what is not there", {
  audit <- audit_counts(ados_counts$sex)
  expect_equal(unlist(glance(audit)[c("nobs", "fnr", "fpr", "ppv", "npv")], use.names = FALSE),
               c(1084, 71 / 440, 112 / 644, 369 / 481, 532 / 603))
  expect_snapshot(tidy(audit, "cutoffs"), error = TRUE)
})
