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
  if (ncol(data) == 1 && any(grepl("[;,\t]", colnames(data), useBytes = TRUE))) {
    abort("{.arg {arg}} has one column. Was the file read with the wrong separator?",
          "bad_argument", call)
  }
  names <- clean_text(if (is.list(data)) names(data) else colnames(data) %||% character(ncol(data)))
  unnamed <- is.na(names) | !nzchar(names)
  names[unnamed] <- paste0("V", which(unnamed))
  names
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

# read.csv() renames a second "q1" to "q1.1"; readr renames both, to "q1...3" and "q1...4".
check_repaired_names <- function(items, call) {
  if (!any(grepl(".", items, fixed = TRUE))) {
    return()
  }
  stems <- sub("([.]{3}[0-9]+|[.]1)$", "", items)
  twins <- stems %in% stems[duplicated(stems)] & !paste0(stems, ".2") %in% items
  if (any(twins)) {
    abort(c(
      "Columns {.field {items[stems == stems[twins][1]]}} seem to have had one name in the file.",
      i = "Remove the copy, or list the items by name in {.arg items}."
    ), "duplicate_name", call)
  }
}

#' Positions of the item columns
#' @param items The user's argument.
#' @param names Character. All column names.
#' @param taken Integer. The columns that have another role, named by its argument.
#' @noRd
select_items <- function(items, names, taken, call) {
  positions <- if (is.null(items)) {
    setdiff(seq_along(names), taken)
  } else {
    match_items(items, names, "items", call, "column")
  }
  check_limit(length(positions), "items", "items", call)
  clash <- taken[taken %in% positions]
  if (length(clash) > 0) {
    abort("Column {.field {names[clash[1]]}} is both in {.arg items} and {.arg {names(clash)[1]}}.",
          "bad_argument", call)
  }
  check_unique_names(names[positions], call)
  if (!is.character(items)) {
    check_repaired_names(names[positions], call)
  }
  if (length(positions) < 3) {
    abort("At least three items are needed; there {?is/are} {length(positions)}.",
          "too_few_items", call)
  }
  positions
}

pull_column <- function(data, position) {
  if (is.list(data)) .subset2(data, position) else data[, position]
}

# A matrix stands in for each of its columns, so that none is copied.
columns_at <- function(data, positions, names, call) {
  frame <- is.list(data)
  columns <- if (frame) .subset(data, positions) else rep(list(data), length(positions))
  usable <- vapply(columns, is_usable_column, NA) & (!frame | lengths(columns) == nrow(data))
  if (!all(usable)) {
    column <- columns[!usable][[1]]
    kind <- c(setdiff(class(column), "AsIs"), class(unclass(column)))[1]
    abort(c(
      "Column {.field {names[!usable][1]}} is of type {.cls {kind}}.",
      i = "Items and groups must be numbers, text, logicals or factors.",
      i = "If the column is no item or group, list the items in {.arg items}."
    ), "bad_column", call)
  }
  columns
}

is_usable_column <- function(column) {
  switch(typeof(column), logical = , integer = , double = , character = TRUE, FALSE) &&
    !(is.object(column) && inherits(column, c("Date", "POSIXt", "difftime")))
}

#' Some cells of a column as bare numbers, logicals or text
#' @param column A vector or matrix.
#' @param at Numeric. Positions in it.
#' @noRd
plain_cells <- function(column, at) {
  cells <- .subset(column, at)
  attributes(cells) <- NULL
  if (!is.object(column)) {
    cells
  } else if (is.factor(column)) {
    levels(column)[cells]
  } else if (inherits(column, "integer64")) {
    bit64::as.double.integer64(structure(cells, class = "integer64"))
  } else {
    cells
  }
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
