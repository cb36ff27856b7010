measure_words <- c("id", "age", "total", "tot", "sum", "result", "index")
covariate_words <- c(
  measure_words, "sex", "gender", "male", "female", "group", "diagnosis", "diagnosed", "dx", "case",
  "control", "status", "class", "site", "cohort", "wave", "education", "ethnicity", "condition",
  "treatment", "outcome", "positive", "weight", "weights", "wt", "count", "counts", "freq", "n"
)

#' With `items = NULL`, refuse columns whose names set them apart
#'
#' Nothing in its values tells a 0/1 diagnosis from a 0/1 item.
#' @param names Character. The columns that would be taken as items.
#' @param positions Integer. Their positions.
#' @param call Environment. The user's call.
#' @noRd
check_default_items <- function(names, positions, call) {
  stems <- sub("[0-9].*", "#", names, perl = TRUE)
  if (all(stems == stems[1])) {
    return()
  }
  numbered <- stems %in% stems[duplicated(stems)]
  # A name with spaces or accents is more likely a question than a variable.
  variable <- grepl("^[A-Za-z0-9._/]+$", names, perl = TRUE)
  outnumbered <- sum(numbered) >= max(3, length(names) / 2) & variable &
    !grepl("[0-9][A-Za-z]?$", names, perl = TRUE)
  odd <- !numbered & (outnumbered | is_named_like(names, covariate_words))
  if (any(odd)) {
    abort(c(
      "{cli::qty(sum(odd))}Column{?s} {.field {names[odd]}} {?does/do} not look like
       {?an item/items}.",
      i = "{items_hint(positions[!odd])}"
    ), "not_an_item", call)
  }
}

items_hint <- function(positions) {
  code <- if (length(positions) >= 3) paste(" =", positions_code(positions))
  paste0("To say which columns are the items, pass `items", code, "`.")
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
#' @param data The result of `spread_matrices()`.
#' @param names Character. All column names.
#' @param taken Integer. The columns that have another role, named by its argument.
#' @noRd
select_items <- function(items, data, names, taken, call) {
  positions <- if (is.null(items)) {
    setdiff(seq_along(names), taken)
  } else {
    match_items(items, names, "items", call, "column")
  }
  positions <- spread_positions(positions, data)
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

#' Refuse item positions that could as well be item numbers, as when Q10 stands before Q2
#' @param at The user's argument.
#' @param arg String. Its name.
#' @param names Character. The items, in the order of their columns.
#' @param call Environment. The user's call.
#' @noRd
check_numbering <- function(at, arg, names, call) {
  if (!is.numeric(at) || !all(at %in% seq_along(names))) {
    return()
  }
  parts <- split_item_names(names)
  numbered <- order(parts$numbers)[at]
  if (all(parts$stems == parts$stems[1]) && is_text_order(names) && !setequal(numbered, at)) {
    abort(c(
      "The item columns are in alphabetical order, not in the order of their numbers, so the
       positions in {.arg {arg}} are unclear.",
      i = "To go by the numbers, pass {.code {arg} = {as_typed(names[numbered], TRUE)}}.",
      i = "To go by the columns, pass {.code {arg} = {as_typed(names[at], TRUE)}}."
    ), "column_order", call)
  }
}
