# A column's cells, whatever its type. Everything that follows reasons about these alone.

#' The distinct cells of some columns with few values
#' @param data A data frame or matrix.
#' @param positions Integer. The columns.
#' @param names Character. Their names.
#' @param rows Integer, ascending. The rows to look at.
#' @param counts Numeric or `NULL`. People in each row of `data`.
#' @inheritParams mark_absent
#' @return A list per column, as from `mark_absent()`, with its `position`, whether the scan was
#'   `complete`, and for each distinct cell its `first` row and its `people`.
#' @noRd
scan_columns <- function(data, positions, names, rows, counts, missing, role, call) {
  check_limit(as.double(length(rows)) * length(positions), "cells", "cells of answers", call)
  columns <- columns_at(data, positions, names, call)
  starts <- (positions - 1) * if (is.list(data)) 0 else nrow(data)
  scans <- core_distinct_cells(data, positions, rows, as.double(counts))
  lapply(seq_along(scans), function(j) {
    cells <- plain_cells(columns[[j]], starts[j] + scans[[j]]$first)
    scan <- list(name = names[j], position = positions[j], column = columns[[j]], cells = cells)
    mark_absent(c(scans[[j]], scan), missing, role)
  })
}

#' The cells of a column with any number of values
#' @param column A vector.
#' @param name String. Its name.
#' @param distinct Logical. List each value once, and give each row's `index` among them?
#' @inheritParams mark_absent
#' @return A list, as from `mark_absent()`.
#' @noRd
whole_column <- function(column, name, missing, call, distinct = is_text(column)) {
  check_plain_column(column, name, call)
  x <- list(name = name, column = column, cells = all_cells(column))
  if (distinct) {
    cells <- unique(x$cells)
    x[c("cells", "index")] <- list(cells, match(x$cells, cells))
  }
  mark_absent(x, missing, "items")
}

# One value for each row of `x`, from one for each of its cells.
by_row <- function(values, x) {
  if (is.null(x[["index"]])) values else values[x$index]
}

all_cells <- function(column) {
  if (is.null(attributes(column))) column else plain_cells(column, seq_along(column))
}

# Every row's cell. In the scan of a matrix, the whole matrix stands in for the column.
column_cells <- function(x) {
  if (NCOL(x$column) > 1) x$column[, x$position] else all_cells(x$column)
}

is_text <- function(column) {
  is.character(column) || is.object(column) && is.factor(column)
}

is_plain_column <- function(column) {
  is_usable_column(column) && (is.null(dim(column)) || ncol(column) == 1)
}

check_plain_column <- function(column, name, call) {
  if (!is_plain_column(column)) {
    abort("Column {.field {name}} is of type {.cls {class(column)}}. It must hold numbers, text,
           logicals or a factor.", "bad_column", call)
  }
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

# haven's label for each cell, or NA.
value_labels <- function(cells, column) {
  labels <- attr(column, "labels", exact = TRUE)
  as.character(names(labels))[match(cells, labels, incomparables = NA)]
}

# The keys of a factor's levels that stand for a value.
level_keys <- function(x) {
  keys <- unique(text_key(levels(x$column)))
  keys[!is_blank(keys, x$keep) & !keys %in% x$missing]
}
