# The R part of tools/lint.sh: Rscript tools/lint.R ROOT FILE...
arguments <- commandArgs(trailingOnly = TRUE)

# Test files may call testthat and the helpers.
library(testthat)
helpers <- attach(NULL, name = "helpers")
invisible(source_test_helpers(file.path(arguments[1], "tests", "testthat"), env = helpers))

lints <- Filter(length, lapply(arguments[-1], lintr::lint))
invisible(lapply(lints, print))
quit(status = as.integer(length(lints) > 0))
