# A stray cell is set aside where it is found, so that one error can list them all.

#' Set aside the cells of a column that look like missing codes
#' @param x List from `mark_absent()`.
#' @param stray Logical. One for each of its `cells`.
#' @noRd
mark_strays <- function(x, stray) {
  if (any(stray)) {
    x$stray <- stray | x$stray %||% FALSE
    x$absent <- x$absent | stray
  }
  x
}

has_strays <- function(x) {
  !is.null(x[["stray"]])
}

#' Refuse every stray code at once
#' @param columns List of all the columns that `missing` applies to.
#' @param missing List from `read_missing()`, or `NULL` where the user cannot pass it.
#' @param call Environment. The user's call.
#' @param class String. The error's class.
#' @param about String or `NULL`. A sentence on what the columns may hold.
#' @noRd
check_strays <- function(columns, missing, call, class = "stray_value", about = NULL) {
  faulty <- Filter(has_strays, columns)
  if (length(faulty) == 0) {
    return()
  }
  found <- stack_tables(lapply(faulty, list_strays))
  facts <- vapply(split(found, as_levels(found$key)), describe_stray, "")
  about <- about %||% describe_real_numbers(faulty[[1]])
  shown <- seq_len(min(length(facts), 12))
  abort(c(
    stats::setNames(sprintf("{facts[%d]}", shown), c("", rep("x", length(shown) - 1))),
    x = if (length(facts) > 12) "There are {length(facts) - 12} more such values.",
    i = if (!is.null(about)) "{about}", stray_advice(missing, found)
  ), class, call)
}

describe_real_numbers <- function(x) {
  ends <- finite_range(x[["numbers"]][!x$absent])
  if (ends[1] < ends[2]) {
    sprintf("The other values of %s run from %s to %s.", x$name, signif(ends[1], 4),
            signif(ends[2], 4))
  }
}

stray_advice <- function(missing, found) {
  if (is.null(missing)) {
    return(c(i = "Set such values to {.code NA}, or mend them."))
  }
  c(
    i = "Mend the data or, to read {cli::qty(length(facts))}{?it/them} as missing, pass
         {.code {missing_code_for(columns, missing)}}.",
    i = if (all(found$usable)) "If {cli::qty(length(facts))}{?it is a real value/they are real
      values}, pass {.code {missing_code(missing, keep = unique(found$key))}}."
  )
}

# A row for each stray value of one column. Scans know each cell's people and first row.
list_strays <- function(x) {
  at <- which(x$stray)
  rows <- x[["first"]][at] %||% if (is.null(x[["index"]])) at else match(at, x$index)
  people <- x[["people"]][at] %||% if (is.null(x[["index"]])) 1 else tabulate(x$index)[at]
  keys <- text_key(x$cells[at])
  labels <- value_labels(x$cells[at], x$column)
  new_table(
    name = x$name, key = keys, text = clean_text(x$cells[at]), row = rows, people = people,
    label = ifelse(is.na(labels), "", paste0(" (", clean_text(labels), ")")),
    usable = x$role == "group" | abs(parse_number(keys)) <= x[["largest"]] %||% -1 &
      !is.na(parse_number(keys))
  )
}

describe_stray <- function(found) {
  others <- setdiff(found$name, found$name[1])
  sprintf(
    "Column %s has the value %s%s, first in row %d%s. It occurs %s, and looks like a missing code
     or a slip.", found$name[1], as_typed(found$text[1]), found$label[1], found$row[1],
    if (length(others) == 0) "" else
      paste(if (length(others) == 1) "; so does" else "; so do", join_words(others, 4)),
    if (sum(found$people) == 1) "once" else paste(format_count(sum(found$people)), "times")
  )
}

#' An error about one cell of a column
#' @param x List from `scan_columns()` or `whole_column()`.
#' @param cell Integer. Its place in `x$cells`.
#' @param advice Character. cli bullets, which may use the names in `...`.
#' @noRd
abort_cell <- function(x, cell, class, call, advice, ...) {
  x$stray <- seq_along(x$cells) == cell
  facts <- list2env(list(found = list_strays(x), ...), parent = topenv())
  abort(c("Column {.field {found$name}} has the value {as_typed(found$text)}{found$label}, first in
           row {found$row}.", advice), class, call, facts)
}
