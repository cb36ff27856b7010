# Raise this, and add a migration, when a saved result's layout changes.
result_format <- 1L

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

#' Simulated data carry this attribute, and every result made from them says so
#' @param data A data frame.
#' @noRd
is_simulated <- function(data) {
  isTRUE(attr(data, "simulated", exact = TRUE))
}
