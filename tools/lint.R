# The R part of tools/lint.sh: Rscript tools/lint.R ROOT FILE...
arguments <- commandArgs(trailingOnly = TRUE)

# Test files may call testthat and the helpers.
library(testthat)
helpers <- attach(NULL, name = "helpers")
invisible(source_test_helpers(file.path(arguments[1], "tests", "testthat"), env = helpers))

# lintr cannot see that a cli message uses a variable between braces.
is_used_by_cli <- function(lint, file) {
  name <- sub("^local variable .(.+). assigned but may not be used$", "\\1", lint$message)
  in_braces <- sprintf('"[^"]*[{][^}"]*\\b%s\\b', name)
  name != lint$message && any(grepl(in_braces, readLines(file)))
}

lint_file <- function(file) {
  Filter(function(lint) !is_used_by_cli(lint, file), unclass(lintr::lint(file)))
}

lints <- do.call(c, lapply(arguments[-1], lint_file))
invisible(lapply(lints, print))
quit(status = as.integer(length(lints) > 0))
