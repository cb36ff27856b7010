test_that("the finding is plain sentences, in which labels stay text", {
  table <- ados_counts$disability
  levels(table$cohort) <- c("{none}", "100%s")
  expect_snapshot(writeLines(audit_counts(table)$finding))
  expect_snapshot(writeLines(audit_counts(ados_counts$sex)$finding))
})

test_that("a score's finding names the pair, and says that the data are simulated", {
  scored <- score_ados(ados_sim, algorithm = "wolff2022")
  finding <- function(...) audit_errors(scored, "asd", "margin", "sex", cutoff = 0, ...)$finding
  expect_snapshot(writeLines(finding()))
  expect_match(finding(target = 0.7), "One cut-off is enough", all = FALSE)
})
