#' Mark a data frame as simulated
#'
#' `[` drops attributes when it picks columns. The subclass exists to carry the mark through it.
#' @param data A data frame.
#' @noRd
as_simulated <- function(data) {
  structure(data, simulated = TRUE, class = union("difkit_simulated", class(data)))
}

#' @export
`[.difkit_simulated` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part) && is_simulated(x)) as_simulated(part) else part
}

#' @export
print.difkit_simulated <- function(x, ...) {
  NextMethod()
  writeLines(as.character(simulated_caption(is_simulated(x))))
  invisible(x)
}
