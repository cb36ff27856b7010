#' Simulated data carry this attribute, and every result made from them says so
#' @param data A data frame.
#' @noRd
is_simulated <- function(data) {
  isTRUE(attr(data, "simulated", exact = TRUE))
}

#' Mark a data frame as simulated
#'
#' `[` drops attributes when it picks columns. The subclass exists to carry the mark through it.
#' @param data A data frame.
#' @param simulated Logical. If `FALSE`, the data are returned as they are.
#' @noRd
as_simulated <- function(data, simulated = TRUE) {
  if (!simulated) {
    return(data)
  }
  structure(data, simulated = TRUE, class = union("difkit_simulated", class(data)))
}

#' @export
`[.difkit_simulated` <- function(x, ...) {
  part <- NextMethod()
  as_simulated(part, is.data.frame(part) && is_simulated(x))
}

#' @export
print.difkit_simulated <- function(x, ...) {
  NextMethod()
  writeLines(as.character(simulated_caption(is_simulated(x))))
  invisible(x)
}

#' A caption that says so when the data are simulated
#' @param simulated Logical. From `is_simulated()`.
#' @noRd
simulated_caption <- function(simulated) {
  if (simulated) "Simulated data."
}

# The same, for the end of a heading.
simulated_tag <- function(simulated) {
  if (simulated) " (simulated data)" else ""
}
