#' The `missing` argument as keys for the items and for the group
#' @param missing `NULL`, a vector, or a list with elements `items` and `group`.
#' @return A list. `settled` says that the user has spoken for the group column itself.
#' @noRd
read_missing <- function(missing, call) {
  by_role <- is.list(missing) && !is.null(names(missing))
  codes <- unlist(missing)
  if (!is.null(codes) && !is.atomic(codes) ||
        by_role && !all(names(missing) %in% c("items", "group"))) {
    abort("{.arg missing} must be a vector of codes, or {.code list(items = , group = )}.",
          "bad_argument", call)
  }
  keys <- function(codes) {
    if (length(codes) > 0) setdiff(text_key(unlist(codes)), NA) else character()
  }
  list(
    items = keys(if (by_role) missing[["items"]] else codes),
    group = keys(if (by_role) missing[["group"]] else codes),
    settled = by_role && "group" %in% names(missing)
  )
}

#' The distinct cells of some columns. Everything that follows reasons about these alone.
#' @param data A data frame or matrix.
#' @param positions Integer. The columns.
#' @param names Character. Their names.
#' @param rows Integer, ascending. The rows to look at.
#' @param counts Numeric or `NULL`. People in each row of `data`.
#' @param missing Character. Keys of the codes that mean no answer.
#' @return A list per column: its `name`, the `column`, `missing`, whether the scan was `complete`,
#'   and for each distinct cell its value (`cells`), its `first` row, its `people`, and whether it
#'   is a missing code (`coded`).
#' @noRd
scan_columns <- function(data, positions, names, rows, counts, missing, call) {
  check_limit(as.double(length(rows)) * length(positions), "cells", "cells of answers", call)
  columns <- columns_at(data, positions, names, call)
  starts <- (positions - 1) * if (is.list(data)) 0 else nrow(data)
  scans <- core_distinct_cells(data, positions, rows, as.double(counts))
  for (j in seq_along(scans)) {
    column <- columns[[j]]
    cells <- plain_cells(column, starts[j] + scans[[j]]$first)
    scans[[j]] <- c(scans[[j]], list(
      name = names[j], column = column, missing = missing, cells = cells,
      coded = is_coded_missing(cells, column, missing)
    ))
  }
  scans
}

check_scanned <- function(item, call) {
  if (!item$complete) {
    abort_many_values(item$name, paste("over", length(item$first) - 1), call)
  }
}

abort_many_values <- function(name, count, call) {
  abort(c(
    "Column {.field {name}} has {count} different values;
     an item can have {response_limits[['categories']]}.",
    i = "If it is an id, an age or a total, list the items in {.arg items}."
  ), "not_an_item", call)
}

# Codes in `missing`, and those that an SPSS file declares.
is_coded_missing <- function(cells, column, missing) {
  if (!is.object(column) && length(missing) == 0) {
    return(logical(length(cells)))
  }
  coded <- cells %in% attr(column, "na_values", exact = TRUE)
  range <- attr(column, "na_range", exact = TRUE)
  if (!is.null(range)) {
    coded <- coded | (cells >= range[1] & cells <= range[2])
  }
  if (length(missing) > 0) {
    coded <- coded | text_key(cells) %in% missing
    if (!is.null(attr(column, "labels", exact = TRUE))) {
      coded <- coded | text_key(value_labels(cells, column)) %in% missing
    }
  }
  coded & !is.na(cells)
}

# haven's label for each cell, or NA.
value_labels <- function(cells, column) {
  labels <- attr(column, "labels", exact = TRUE)
  as.character(names(labels))[match(cells, labels, incomparables = NA)]
}

#' Add `scores`, the number that each distinct cell stands for, to a scanned item
#' @param item A list from `scan_columns()`.
#' @param levels Character or `NULL`. Keys of the item's word answers, lowest first.
#' @noRd
score_cells <- function(item, levels, call) {
  check_scanned(item, call)
  cells <- item$cells
  cells[item$coded] <- NA
  scores <- if (is.character(cells)) score_text(item, cells, levels, call) else as.double(cells)
  item$scores <- round(scores)
  odd <- abs(scores) > response_limits[["score"]] | abs(scores - item$scores) > 1e-8
  if (any(odd, na.rm = TRUE)) {
    abort_cell(item, which(odd)[1], "bad_value", call, c(
      i = "Answers must be whole numbers from -1,000 to 1,000.", missing_hint, items_hint
    ))
  }
  item$levels <- levels
  item
}

score_text <- function(item, cells, levels, call) {
  keys <- text_key(cells)
  keys[keys %in% c("na", "nan")] <- NA
  scores <- if (is.null(levels)) text_to_number(keys) else match(keys, levels) - 1
  unread <- which(!is.na(keys) & (is.na(scores) | is_missing_mark(keys)))
  if (length(unread) > 0) {
    check_header_row(item, call)
    abort_text(item, unread, words = is.null(levels) && all(is.na(scores)), call)
  }
  scores
}

text_to_number <- function(keys) {
  logical <- match(keys, c("false", "true")) - 1
  ifelse(is.na(logical), parse_number(sub(",0{1,2}$", "", keys)), logical)
}

#' The keys of an ordered factor's levels, unless they are numbers
#' @noRd
word_levels <- function(item, call) {
  if (!inherits(item$column, "ordered")) {
    return(NULL)
  }
  levels <- setdiff(text_key(levels(item$column)), c(NA, "na", item$missing))
  levels <- levels[!is_missing_mark(levels)]
  numbers <- parse_number(levels)
  if (anyNA(numbers)) {
    return(levels)
  }
  if (length(numbers) > 1 && all(diff(numbers) < 0)) {
    abort(c(
      "The levels of {.field {item$name}} are ordered from {numbers[1]} down to {min(numbers)}.",
      i = "Make the column numeric, and name it in {.arg reverse} if it runs backwards."
    ), "unknown_order", call)
  }
  NULL
}

missing_hint <- c(i = "If it means 'no answer', pass {.code missing = {typed}}.")
items_hint <- c(i = "If the column is not an item, list the items in {.arg items}.")

#' An error about one distinct cell of an item
#' @param cell Integer. Its place in `item$cells`.
#' @param advice Character. cli bullets, which may use `typed` and the names in `...`.
#' @noRd
abort_cell <- function(item, cell, class, call, advice, ...) {
  value <- item$cells[cell]
  label <- value_labels(value, item$column)
  facts <- list(
    name = item$name, typed = as_typed(clean_text(value)), row = item$first[cell],
    label = if (is.na(label)) "" else paste0(" (", clean_text(label), ")"), ...
  )
  message <- c("Item {.field {name}} has the value {typed}{label}, first in row {row}.", advice)
  abort(message, class, call, list2env(facts, parent = topenv()))
}

check_header_row <- function(item, call) {
  bare <- function(x) gsub("^x(?=[0-9])|[^[:alnum:]]", "", text_key(x), perl = TRUE)
  header <- which(bare(item$cells) == bare(item$name))
  if (length(header) > 0) {
    abort_cell(item, header[1], "header_row", call,
               c(i = "That row seems to repeat the header. Remove it."))
  }
}

abort_text <- function(item, unread, words, call) {
  answers <- unread[!is_missing_mark(text_key(item$cells[unread]))]
  if (words && length(answers) > 0) {
    abort_cell(item, answers[1], "unknown_order", call, c(
      x = "The order of word answers is unknown.",
      i = "Score them with {.fn score_items}, or make the column an ordered factor.", items_hint
    ))
  }
  abort_cell(item, unread[1], "stray_value", call,
             c(x = "That is not one of its answers.", missing_hint))
}

#' Add `values`, the ascending scores that occur
#' @noRd
list_values <- function(item, call) {
  scores <- item$scores[!is.na(item$scores)]
  # sort(unique()) takes ten times as long on so few whole numbers.
  before <- min(scores, Inf) - 1
  used <- logical()
  used[scores - before] <- TRUE
  item$values <- which(used) + before
  if (length(item$values) > response_limits[["categories"]]) {
    abort_many_values(item$name, length(item$values), call)
  }
  item
}

#' The rows that hold an answer, and the 0-based category of each answer (255 for none)
#' @param items List of items with `scores` and `values`.
#' @noRd
encode_items <- function(data, positions, rows, items) {
  categories <- lapply(items, function(item) as.raw(match(item$scores, item$values, 256L) - 1L))
  core_encode_cells(data, positions, rows, lapply(items, `[[`, "first"), categories)
}

#' The scores that codes stand for, with `NA` for no answer
#' @param codes Raw matrix.
#' @param values List. Each item's scores.
#' @noRd
decode_scores <- function(codes, values) {
  scores <- lapply(seq_along(values), function(j) values[[j]][as.integer(codes[, j]) + 1L])
  matrix(unlist(scores), nrow(codes))
}
