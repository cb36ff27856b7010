# From an item's distinct cells to its scores and categories.

#' Add `scores`, the number that each distinct cell stands for, to a scanned item
#' @param item A list from `scan_columns()`. `peers` may hold the positions of all the items.
#' @param levels Character or `NULL`. Keys of the item's word answers, lowest first.
#' @noRd
score_cells <- function(item, levels, call) {
  item$largest <- response_limits[["score"]]
  if (is.null(levels) || is.null(item$keys)) {
    item <- add_numbers(item, call)
  } else {
    item$numbers <- replace(match(item$keys, levels) - 1, item$absent, NA)
  }
  check_fractions(item, call)
  check_scanned(item, call)
  stray <- is_word(item) | abs(item$numbers) > item$largest
  if (any(stray, na.rm = TRUE)) {
    check_repeated_header(item, call)
    item <- mark_strays(item, stray %in% TRUE)
  }
  item$scores <- replace(round(2 * item$numbers) / 2, item$absent, NA)
  item$levels <- levels
  item
}

# Whole and half points are answers. Other fractions among them were filled in by a program.
check_fractions <- function(item, call) {
  odd <- which(abs(2 * item$numbers - round(2 * item$numbers)) > 1e-8)
  if (length(odd) == 0) {
    return()
  }
  # The scan of a column with many values stops early.
  if (mean(parse_number(column_cells(item)) %% 1 != 0, na.rm = TRUE) > 0.5) {
    abort_cell(item, odd[1], c("not_an_item", "bad_value"), call,
               c(x = "Answers must be whole or half points.", i = "{hint}"), hint = without(item))
  }
  code <- lapply_code(item$peers %||% item$position, "function(x) replace(x, x %% 1 != 0, NA)",
                      call)
  abort_cell(item, odd[1], c("imputed", "bad_value"), call, c(
    x = "Fractions among whole answers look imputed. Missing answers need no imputing here.",
    i = "Use the data from before imputation, or run {.code {code}}."
  ), code = code)
}

check_scanned <- function(item, call) {
  if (!item$complete) {
    abort_many_values(item, paste("over", length(item$first) - 1), call)
  }
}

abort_many_values <- function(item, count, call) {
  abort(c(
    "Column {.field {item$name}} has {count} different values; an item can have
     {response_limits[['categories']]}. Is it an id, an age or a total?",
    i = "{without(item)}"
  ), "not_an_item", call)
}

# Advice on how to leave one column out of the items.
without <- function(item) {
  items_hint(setdiff(item$peers, item$position))
}

item_positions <- function(items) {
  vapply(items, `[[`, 0L, "position")
}

#' The keys of an ordered factor's levels, unless they are numbers
#' @noRd
word_levels <- function(item, call) {
  if (!inherits(item$column, "ordered")) {
    return(NULL)
  }
  levels <- level_keys(item)
  levels <- levels[!is_missing_mark(levels) | levels %in% item$keep]
  numbers <- label_number(levels)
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

#' Add `values`, the ascending scores that occur
#' @noRd
list_values <- function(item, call) {
  halves <- 2 * item$scores[!is.na(item$scores)]
  # sort(unique()) takes ten times as long on so few whole numbers.
  before <- min(halves, Inf) - 1
  used <- logical()
  used[halves - before] <- TRUE
  item$values <- (which(used) + before) / 2
  if (length(item$values) > response_limits[["categories"]]) {
    abort_many_values(item, length(item$values), call)
  }
  item
}

#' The rows that hold an answer, and the 0-based category of each answer (255 for none)
#' @param items List of items with `scores` and `values`.
#' @noRd
encode_items <- function(data, rows, items) {
  categories <- lapply(items, function(item) as.raw(match(item$scores, item$values, 256L) - 1L))
  core_encode_cells(data, item_positions(items), rows, lapply(items, `[[`, "first"), categories)
}

#' The scores that codes stand for, with `NA` for no answer
#' @param codes Raw matrix.
#' @param values List. Each item's scores.
#' @noRd
decode_scores <- function(codes, values) {
  scores <- lapply(seq_along(values), function(j) values[[j]][as.integer(codes[, j]) + 1L])
  matrix(unlist(scores), nrow(codes))
}
