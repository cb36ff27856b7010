#' A cut-off on the sum of the answers as coded
#'
#' On binary items coded 1/2, a cut-off that no such sum could mean counts the higher answers.
#' @param cutoff A number or `NULL`. People at or above it are positive.
#' @param values List. Each item's ascending scores.
#' @param call Environment. The user's call.
#' @noRd
check_cutoff <- function(cutoff, values, call = parent.frame()) {
  if (is.null(cutoff)) {
    return(NULL)
  }
  check_number(cutoff, call = call)
  values <- values[lengths(values) > 0]
  lowest <- sum(vapply(values, min, 0))
  highest <- sum(vapply(values, max, 0))
  scores <- range(unlist(values))
  counted <- length(values) * scores[1] + cutoff
  for (candidate in c(cutoff, if (diff(scores) == 1) counted)) {
    if (candidate > lowest && candidate <= highest) {
      return(as.double(candidate))
    }
  }
  abort(c(
    "With {.code cutoff = {cutoff}}, {if (cutoff > highest) 'no one' else 'everyone'} would be
     positive: sum scores run from {lowest} to {highest}.",
    i = "Give a cut-off above {lowest} and up to {highest}, or score the answers first with
         {.fn score_items}."
  ), "bad_cutoff", call)
}
