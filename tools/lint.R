# The R part of tools/lint.sh: Rscript tools/lint.R ROOT FILE...
arguments <- commandArgs(trailingOnly = TRUE)

# Tests and tools may call these, and the tests' and benchmarks' helpers.
library(difkit)
library(testthat)
helpers <- attach(NULL, name = "helpers")
invisible(source_test_helpers(file.path(arguments[1], "tests", "testthat"), env = helpers))
sys.source(file.path(arguments[1], "tools", "bench", "case.R"), helpers)
sys.source(file.path(arguments[1], "tools", "validate", "public-scales.R"), helpers)

# lintr cannot see that a cli message uses a variable between braces.
is_used_by_cli <- function(lint, file) {
  name <- sub("^local variable .(.+). assigned but may not be used$", "\\1", lint$message)
  in_braces <- sprintf('"[^"]*[{][^}"]*\\b%s\\b', name)
  name != lint$message && any(grepl(in_braces, readLines(file)))
}

# Nor that ggplot2's generic makes this a method, since ggplot2 is not imported.
is_autoplot_method <- function(lint) {
  lint$linter %in% c("object_name_linter", "object_length_linter") &&
    startsWith(lint$line, "autoplot.")
}

lint_file <- function(file) {
  is_mistaken <- function(lint) is_used_by_cli(lint, file) || is_autoplot_method(lint)
  Filter(Negate(is_mistaken), unclass(lintr::lint(file)))
}

lints <- do.call(c, lapply(arguments[-1], lint_file))
invisible(lapply(lints, print))
quit(status = as.integer(length(lints) > 0))
