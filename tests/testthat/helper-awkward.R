# What the tests on awkward data share. tools/validate/fuzz.R runs two of them at full size.

one_of <- function(...) {
  ...elt(sample.int(...length(), 1))
}

# The result, or what `refused` makes of one of difkit's own errors. difkit's own warnings pass;
# any other warning is an error.
result_or_refusal <- function(code, refused = function(error) NULL) {
  withCallingHandlers(
    tryCatch(code, difkit_error = refused),
    difkit_warning = function(warning) invokeRestart("muffleWarning"),
    warning = function(warning) stop(conditionMessage(warning))
  )
}

# The string that `code` gives, the class of difkit's own error, or "FAULT" and the cause.
awkward_ending <- function(code) {
  tryCatch(result_or_refusal(code, function(error) class(error)[1]),
           error = function(error) paste("FAULT", conditionMessage(error)))
}

has_wild_number <- function(table) {
  numbers <- unlist(Filter(is.numeric, table))
  any(is.nan(numbers) | is.infinite(numbers))
}
