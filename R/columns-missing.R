# Which cells hold no value, and which values look as if they should not be there.

#' The `missing` argument as keys
#' @param missing `NULL`, a vector, or a named list. The user's argument.
#' @param names Character. The column names of the data.
#' @param call Environment. The user's call.
#' @return A list: the codes for the `items`, for the `group` and for single `columns`; the values
#'   to `keep`; `by_role`, whether it was a list; and `settled`, whether the user has said that the
#'   group has no missing code.
#' @noRd
read_missing <- function(missing, names, call) {
  by_role <- is.list(missing) && !is.null(names(missing))
  codes <- unlist(missing)
  if (!is.null(codes) && !is.atomic(codes) || by_role && !all(nzchar(names(missing)))) {
    abort("{.arg missing} must be a vector of codes, or {.code list(items = , group = )}.",
          "bad_argument", call)
  }
  if (!by_role) {
    return(list(items = code_keys(codes), group = code_keys(codes), settled = FALSE))
  }
  keys <- lapply(missing, code_keys)
  columns <- keys[!names(keys) %in% c("items", "group", "keep")]
  names(columns) <- names[match_names(clean_text(names(columns)), names, "missing", call, "column")]
  list(
    items = as.character(keys[["items"]]), group = as.character(keys[["group"]]),
    settled = identical(keys[["group"]], character()), by_role = TRUE, columns = columns,
    keep = keys[["keep"]]
  )
}

code_keys <- function(codes) {
  if (length(codes) > 0) setdiff(text_key(unlist(codes)), NA) else character()
}

#' Add to a column's cells which of them hold no value
#' @param x A list with the `column`, its `name`, and some of its `cells` from `plain_cells()`.
#' @param missing List from `read_missing()`.
#' @param role String. `"items"` for answers and other values, `"group"` for labels.
#' @return `x`, with its `role`, the keys that are `missing` and those to `keep`; and for each cell
#'   its key if it is text (`keys`), whether it is a missing code (`coded`), and whether it is that
#'   or blank (`absent`).
#' @noRd
mark_absent <- function(x, missing, role) {
  codes <- c(missing[[role]], missing$columns[[x$name]])
  keys <- if (is.character(x$cells)) text_key(x$cells)
  coded <- is_coded_missing(x$cells, x$column, codes, keys)
  blank <- if (is.null(keys)) is.na(x$cells) else is_blank(keys, missing$keep)
  c(x, list(role = role, missing = codes, keep = missing$keep, keys = keys, coded = coded,
            absent = blank | coded))
}

# The one rule for blank text: it is empty, or it is how R writes a missing value.
is_blank <- function(keys, keep = NULL) {
  keys %in% c(NA, "na", "nan") & !keys %in% keep
}

# Codes in `missing`, and those that an SPSS file declares.
is_coded_missing <- function(cells, column, codes, keys = NULL) {
  if (!is.object(column) && length(codes) == 0) {
    return(logical(length(cells)))
  }
  coded <- cells %in% attr(column, "na_values", exact = TRUE) | has_key(cells, column, codes, keys)
  range <- attr(column, "na_range", exact = TRUE)
  if (!is.null(range)) {
    coded <- coded | (cells >= range[1] & cells <= range[2])
  }
  coded & !is.na(cells)
}

# Is each cell, or its label, among the `wanted` keys?
has_key <- function(cells, column, wanted, keys = NULL) {
  if (length(wanted) == 0) {
    return(logical(length(cells)))
  }
  labels <- attr(column, "labels", exact = TRUE)
  found <- if (is.numeric(cells)) cells %in% label_number(wanted) else
    (keys %||% text_key(cells)) %in% wanted
  (found | cells %in% labels[text_key(names(labels)) %in% wanted]) & !is.na(cells)
}

# Has the user said that these cells are real values?
is_kept <- function(x) {
  has_key(x$cells, x$column, x$keep, x$keys)
}

# What people and programs write in place of an answer.
is_missing_mark <- function(key) {
  grepl("^([?.*_-]+|#?n[./]?a[.]?|<na>|nan|null|missing|#[a-z/0]+[!?])$", key, perl = TRUE)
}

# The numbers that codebooks reserve for "refused", "don't know" and "not asked".
missing_numbers <- c(7:9, 66, 77, 88, 96:99, 666, 777, 888, 996:999, 7777, 8888, 9998, 9999, 99999,
                     999999)

is_missing_number <- function(x) {
  abs(x) %in% missing_numbers
}

# Codes that hardly ever are a real value, in any column.
is_plainly_missing <- function(keys) {
  numbers <- label_number(keys)
  is_missing_mark(keys) & keys != "-" |
    is_missing_number(numbers) & (numbers <= -66 | numbers > 999)
}
