test_that("ados_sim has the paper's sample", {
  expect_true(is_simulated(ados_sim))
  expect_equal(tabulate(ados_sim$module), c(106, 140, 541, 297))
  expect_equal(sum(ados_sim$asd), 440)
  test <- stats::chisq.test(ados_sim$asd, ados_sim$iq_level)
  expect_equal(unname(test$statistic), 84.0417, tolerance = 1e-6)
  tested <- !is.na(ados_sim$iq)
  expect_equal(iq_level(ados_sim$iq[tested]), ados_sim$iq_level[tested])
  expect_equal(glance(fit_tree(pool_ados_modules(ados_sim), "asd", exclude = "iq"))$predictors, 49)
})

test_that("the paper's rule makes the real errors in ados_sim", {
  scored <- score_ados(ados_sim, algorithm = "wolff2022")
  scored$band <- c(2, 2, 1, 3, 4, 4, 4)[scored$iq_level]
  audit <- audit_errors(scored, "asd", "positive", c("sex", "band", "intellectual_disability"))
  real <- lapply(ados_counts, function(table) tidy(audit_counts(table), "cohorts"))
  expect_equal(tidy(audit, "cohorts")[4:8], stack_tables(real)[4:8])
})
