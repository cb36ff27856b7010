# Raise this, and add a migration, when a saved result's layout changes.
result_format <- 2L

#' A result: a plain list that carries its format version, so that saved results stay readable
#' @param fields Named list, with no environments or external pointers.
#' @param class Character.
#' @noRd
new_result <- function(fields, class) {
  structure(c(fields, list(format = result_format)), class = class)
}

check_format <- function(x, call = parent.frame()) {
  if (is.list(x) && isTRUE(x[["format"]] > result_format)) {
    abort("This result was saved by a later version of difkit. Update the package.", "format", call)
  }
  invisible(x)
}

#' A data frame from columns, without the cost of `data.frame()`
#' @param ... Named vectors, recycled to the longest. `NULL` columns are dropped.
#' @noRd
new_table <- function(...) {
  columns <- list(...)
  columns <- columns[!vapply(columns, is.null, NA)]
  rows <- if (all(lengths(columns) > 0)) max(lengths(columns)) else 0L
  list2DF(lapply(columns, function(column) rep(unname(column), length.out = rows)))
}

# rbind() for plain tables with the same columns, at a fraction of its cost.
stack_tables <- function(tables) {
  list2DF(do.call(Map, c(list(c, USE.NAMES = TRUE), unname(lapply(tables, unclass)))))
}

# The same, with a first column `group` from the tables' names.
stack_groups <- function(tables) {
  group <- rep(names(tables), vapply(tables, nrow, 0L))
  do.call(new_table, c(list(group = group), stack_tables(tables)))
}

# A list in which those of the `fields` that it has are cut down to some rows.
keep_rows <- function(x, fields, rows) {
  fields <- intersect(fields, names(x))
  replace(x, fields, lapply(x[fields], `[`, rows))
}

# A factor whose levels keep the order in which they appear.
as_levels <- function(x) {
  factor(x, levels = unique(x))
}

ratio_or_na <- function(x, y) {
  ifelse(y > 1e-9, x / y, NA_real_)
}
