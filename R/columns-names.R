response_limits <- c(items = 1000, groups = 100, categories = 20, rows = 5e7, cells = 2e9,
                     people = 1e9, score = 1000)

check_limit <- function(size, limit, what, call, hint = NULL) {
  most <- response_limits[[limit]]
  if (size > most) {
    message <- "The data have {format_count(size)} {what}; the limit is {format_count(most)}."
    abort(c(message, i = hint), "limit", call)
  }
}

#' The column names of a data frame or matrix, which is checked on the way
#' @param data Any object.
#' @param call Environment. The user's call.
#' @param arg String. The argument's name.
#' @noRd
column_names <- function(data, call, arg = "data") {
  if (!is.data.frame(data) && !(is.matrix(data) && is.atomic(data))) {
    abort("{.arg {arg}} must be a data frame or a matrix, not {.cls {class(data)}}.",
          "bad_argument", call)
  }
  check_limit(nrow(data), "rows", "rows", call, "Give a row per pattern, with {.arg counts}.")
  if (nrow(data) == 0) {
    abort("{.arg {arg}} has no rows.", "no_data", call)
  }
  # read.csv() turns the separators in the name into dots, so the first cell is asked too.
  if (ncol(data) == 1 && has_separator(c(colnames(data), as.character(data[[1]][1])))) {
    abort("{.arg {arg}} has one column. Was the file read with the wrong separator?",
          "bad_argument", call)
  }
  names <- clean_text(if (is.list(data)) names(data) else colnames(data) %||% character(ncol(data)))
  unnamed <- is.na(names) | !nzchar(names)
  names[unnamed] <- paste0("V", which(unnamed))
  check_header_rows(data, call)
  names
}

has_separator <- function(text) {
  any(grepl("[;,\t]", text, useBytes = TRUE))
}

# The names that programs give to columns that have none.
is_filler_name <- function(names) {
  grepl("^(X|X[.][0-9]+|[.]{3}[0-9]+|V[0-9]+)$", names, perl = TRUE)
}

#' Positions of items or columns given by name or position
#' @param x Character or numeric.
#' @param items Character. The names to choose from.
#' @param arg String. The argument that `x` came from.
#' @param call Environment. The user's call.
#' @param what String. What `items` are, for messages.
#' @noRd
match_items <- function(x, items, arg, call = parent.frame(), what = "item") {
  if (is.character(x) || is.factor(x)) {
    positions <- match_names(clean_text(x), items, arg, call, what)
  } else if (is.numeric(x) && all(x %in% seq_along(items))) {
    positions <- as.integer(x)
  } else {
    abort("{.arg {arg}} must be {what} names, or positions from 1 to {length(items)}.",
          "bad_argument", call)
  }
  if (anyDuplicated(positions)) {
    abort("{.arg {arg}} names {.field {items[positions[anyDuplicated(positions)]]}} twice.",
          "duplicate_name", call)
  }
  positions
}

#' The position of the one column that an argument names
#' @param x The user's argument.
#' @param names Character. All column names.
#' @param arg String. The argument's name.
#' @param call Environment. The user's call.
#' @noRd
match_column <- function(x, names, arg, call) {
  if (length(x) != 1) {
    abort("{.arg {arg}} must be the name or position of one column.", "bad_argument", call)
  }
  match_items(x, names, arg, call, "column")
}

# `positions` are named by their arguments.
check_distinct_roles <- function(positions, names, call) {
  twice <- positions[positions %in% positions[duplicated(positions)]]
  if (length(twice) > 0) {
    abort("Column {.field {names[twice[1]]}} is both in {.arg {names(twice)[1]}} and in
           {.arg {names(twice)[twice == twice[1]][2]}}.", "bad_argument", call)
  }
}

match_names <- function(x, names, arg, call, what) {
  positions <- match(x, names)
  if (anyNA(positions)) {
    unknown <- x[is.na(positions)][1]
    closest <- closest_name(unknown, names)
    abort(c(
      "There is no {what} {.val {unknown}}, which {.arg {arg}} asks for.",
      i = if (length(closest) > 0) "The closest name is {.val {closest}}."
    ), "unknown_name", call)
  }
  check_unique_names(names[names %in% x], call)
  positions
}

check_unique_names <- function(names, call) {
  if (anyDuplicated(names)) {
    abort(c(
      "More than one column is named {.field {names[anyDuplicated(names)]}}.",
      i = "Give each column a name of its own."
    ), "duplicate_name", call)
  }
}

find_model_columns <- function(wanted, names, call, what = "column") {
  absent <- setdiff(wanted, names)
  if (length(absent) > 0) {
    closest <- closest_name(absent[1], setdiff(names, wanted))
    is_near <- any(utils::adist(text_key(absent[1]), text_key(closest)) <= nchar(absent[1]) / 2)
    abort(c(
      "{.arg newdata} lacks the {what}{cli::qty(absent)}{?s} {.field {absent}}.",
      i = if (is_near) "The closest name to {.val {absent[1]}} is {.val {closest}}."
    ), "unknown_name", call)
  }
  check_unique_names(names[names %in% wanted], call)
  match(wanted, names)
}

#' Is each name one of these words, or a pair with one, such as "child_age" or "totalScore"?
#' @param names,words Character.
#' @noRd
is_named_like <- function(names, words) {
  word <- paste0("(", paste(words, collapse = "|"), ")")
  split <- gsub("([a-z])([A-Z])", "\\1_\\2", names, perl = TRUE)
  pattern <- sprintf("^(%s([ ._][a-z]+)?|[a-z0-9]+[ ._]%s)$", word, word)
  grepl(pattern, split, ignore.case = TRUE, perl = TRUE)
}
