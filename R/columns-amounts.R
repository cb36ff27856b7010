#' Weights or counts, from a column or a vector
#' @param x `NULL`, a string or a vector. The user's argument.
#' @param arg String. `"weights"` or `"counts"`.
#' @param names Character. The column names of `data`.
#' @return `NULL`, or a list: `values`, one per row of `data`, with 0 where `absent` lists a row
#'   that has none; and `column`, the position of the column that holds them, if any.
#' @noRd
read_amounts <- function(x, arg, data, names, call) {
  if (is.null(x)) {
    return(NULL)
  }
  if (is.character(x) && length(x) == 1) {
    column <- match_items(x, names, arg, call, "column")
    if (arg == "weights" && lost_decimal_mark(data, x)) {
      abort_lost_decimal_mark(x, call)
    }
    x <- pull_column(data, column)
  } else {
    column <- if (is.data.frame(data)) which(vapply(data, identical, NA, x, USE.NAMES = FALSE))
  }
  values <- amounts_as_numbers(x, nrow(data), arg, call)
  absent <- which(is.na(values))
  values[absent] <- 0
  list(values = check_amounts(values, arg, call), absent = absent, column = column, arg = arg)
}

amounts_as_numbers <- function(x, rows, arg, call) {
  if (!is_usable_column(x) || length(x) != rows) {
    abort("{.arg {arg}} must be a column name, or a number for each of the {rows} row{?s}.",
          "bad_argument", call)
  }
  column <- add_numbers(whole_column(x, arg, NULL, call), call)
  word <- which(is_word(column))
  if (length(word) > 0) {
    abort_cell(column, word[1], "bad_weights", call, c(x = "{.arg {arg}} must be numbers."),
               arg = arg)
  }
  by_row(column$numbers, column)
}

check_amounts <- function(values, arg, call) {
  whole <- arg == "counts"
  bad <- values < 0 | values == Inf
  if (whole) {
    bad <- bad | abs(values - round(values)) > 1e-8
  }
  if (any(bad)) {
    row <- which(bad)[1]
    abort(c(
      "{.arg {arg}} must be {if (whole) 'whole' else 'finite'} numbers of 0 or more,
       but row {row} has {values[row]}.",
      i = if (whole && values[row] > 0) "Pass sampling weights as {.arg weights}."
    ), "bad_weights", call)
  }
  if (whole) {
    check_limit(sum(values), "people", "people", call)
  }
  if (whole) round(values) else values
}

# Rows without an amount stay for now: only those that hold answers are at fault.
drop_zero_amounts <- function(rows, amounts) {
  if (is.null(amounts)) {
    return(rows)
  }
  stays <- amounts$values > 0
  stays[amounts$absent] <- TRUE
  rows[stays[rows]]
}

kept_amounts <- function(amounts, rows, call) {
  absent <- if (length(amounts$absent) > 0) intersect(amounts$absent, rows)
  if (length(absent) > 0) {
    abort(c(
      "{.arg {amounts$arg}} is missing in {length(absent)} row{?s} with answers,
       first in row {absent[1]}.",
      i = "To leave such rows out, give them 0."
    ), "bad_weights", call)
  }
  amounts$values[rows]
}

# Weights whose mean over people is 1, or NULL when they are all the same.
scale_weights <- function(weights, counts) {
  if (is.null(weights)) {
    return(NULL)
  }
  weights <- weights / max(weights) # The sum of huge weights would overflow.
  if (min(weights) > 1 - 1e-12) {
    return(NULL)
  }
  weights / if (is.null(counts)) mean(weights) else sum(weights * counts) / sum(counts)
}
