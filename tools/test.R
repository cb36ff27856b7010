# Runs the tests against the installed package: Rscript tools/test.R [FILTER]
Sys.setenv(NOT_CRAN = "true")
filter <- commandArgs(trailingOnly = TRUE)[1]

results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (!is.na(filter) && nzchar(filter)) filter,
  reporter = "check", package = "difkit", load_package = "installed", stop_on_failure = FALSE
))

failed <- results$failed > 0 | results$error
skipped <- results$skipped & !failed
cat(sprintf(
  "tests: %d passed, %d failed, %d skipped\n", sum(!failed & !skipped), sum(failed), sum(skipped)
))
quit(status = as.integer(any(failed)))
