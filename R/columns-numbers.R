# Columns read as numbers: answers, scores, predictors, ages and weights.

#' Add `numbers` to a column: what each cell stands for, or `NA` if it is absent or a word
#' @param x List from `mark_absent()`.
#' @param call Environment. The user's call.
#' @noRd
add_numbers <- function(x, call) {
  numbers <- if (is.null(x$keys)) as.double(x$cells) else text_to_number(x$keys)
  if (any(x$absent)) {
    numbers[x$absent] <- NA
  }
  x$numbers <- numbers
  comma <- if (!is.null(x$keys)) which(has_decimal_comma(x$keys) & !x$absent)
  if (length(comma) > 0) {
    abort_cell(x, comma[1], "decimal_mark", call,
               c(i = "For decimal commas, read the file with {.code dec = \",\"}."))
  }
  x
}

text_to_number <- function(keys) {
  logical <- match(keys, c("false", "true")) - 1
  ifelse(is.na(logical), parse_number(keys), logical)
}

has_decimal_comma <- function(keys) {
  grepl("^-?[0-9]+,[0-9]+$", keys)
}

# The cells that are text, but no number.
is_word <- function(x) {
  is.na(x$numbers) & !x$absent
}

count_words <- function(keys) {
  sum(!is.na(keys) & is.na(label_number(keys)) & !keys %in% c("false", "true") &
        !has_decimal_comma(keys))
}

# Numbers with a few stray words are no factor. Reading them names the word.
holds_numbers <- function(text) {
  keys <- unique(text$keys[!text$absent])
  words <- count_words(keys)
  numbers <- length(keys) - words
  words == 0 || numbers >= max(words, 2) && words <= max(3, numbers / 4)
}

#' A column of measurements, such as a score, an age or a predictor
#' @inheritParams whole_column
#' @param strays Function from the numbers to those among them that look like missing codes.
#' @return A list for `check_strays()`, with a number for each row in `values`.
#' @noRd
read_numbers <- function(column, name, missing, call, strays = far_codes) {
  x <- c(add_numbers(whole_column(column, name, missing, call), call), largest = Inf)
  if (!is.null(x$keys)) {
    x <- mark_strays(x, is_word(x))
  }
  x$values <- by_row(x$numbers, x)
  mark_codes(x, strays(x$values))
}

mark_codes <- function(x, codes) {
  codes <- setdiff(codes, label_number(x$keep))
  if (length(codes) > 0) mark_strays(x, x$numbers %in% codes) else x
}

# A 7, 8 or 9 is too likely a real count or rating.
measure_codes <- c(-missing_numbers, missing_numbers[missing_numbers > 9])

#' The usual missing codes that lie far outside the other numbers
#' @param numbers Numeric.
#' @noRd
far_codes <- function(numbers) {
  if (!any(finite_range(numbers) %in% measure_codes)) {
    return(NULL)
  }
  times <- tabulate(match(numbers, measure_codes), length(measure_codes))
  rest <- numbers[!numbers %in% measure_codes[times > 0] & is.finite(numbers)]
  measure_codes[times > 0 & is_far(finite_range(rest), length(rest), times > 1)]
}

#' Would each of `measure_codes` lie far outside a range?
#'
#' A code that recurs need not be as far out, nor one that is alone below 0. A few people say too
#' little about a range to rule out a number such as 88.
#' @param ends Numeric. The range.
#' @param people Number. How many it rests on.
#' @param recurs Logical. Does each code occur more than once?
#' @noRd
is_far <- function(ends, people, recurs = FALSE) {
  gap <- pmax(ends[1] - measure_codes, measure_codes - ends[2])
  far <- gap > diff(ends) / (1 + recurs) | measure_codes < 0 & ends[1] >= 0
  is.finite(gap) & far & (people >= 20 | measure_codes <= -99 | measure_codes >= 999)
}

finite_range <- function(numbers) {
  ends <- c(min(numbers, Inf, na.rm = TRUE), max(numbers, -Inf, na.rm = TRUE))
  if (ends[1] == -Inf || ends[2] == Inf) finite_range(numbers[is.finite(numbers)]) else ends
}

# readr takes the mark in "1,5" (or in "1.5", by read_csv2()) for a thousands mark and returns 15.
lost_decimal_mark <- function(data, name) {
  inherits(attr(data, "spec", exact = TRUE)[["cols"]][[name]], "collector_number")
}

abort_lost_decimal_mark <- function(name, call) {
  abort(c(
    "readr dropped commas or points from the numbers in {.field {name}}, so 1,5 may now be 15.",
    i = "Read the file with its own {.code locale(decimal_mark = )}, or give the column's type
         as {.code col_double()}.",
    i = "If the numbers are right, pass {.code data[]}."
  ), "decimal_mark", call)
}
