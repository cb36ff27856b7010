#' A cut-off on the sum of the answers as coded
#'
#' On binary items coded 1/2, a cut-off that no such sum could mean counts the higher answers.
#' @param cutoff A number or `NULL`. People at it are positive.
#' @param values List. Each item's ascending scores.
#' @param call Environment. The user's call.
#' @param direction String. Whether `"higher"` or `"lower"` totals are positive too.
#' @noRd
check_cutoff <- function(cutoff, values, call = parent.frame(), direction = "higher") {
  if (is.null(cutoff)) {
    return(NULL)
  }
  check_number(cutoff, call = call)
  values <- values[lengths(values) > 0]
  lowest <- sum(vapply(values, min, 0))
  highest <- sum(vapply(values, max, 0))
  scores <- range(unlist(values))
  counted <- length(values) * scores[1] + cutoff
  higher <- direction == "higher"
  is_above <- function(x, end) if (higher) x > end else x >= end
  for (candidate in c(cutoff, if (diff(scores) == 1) counted)) {
    if (is_above(candidate, lowest) && !is_above(candidate, highest)) {
      return(as.double(candidate))
    }
  }
  nobody <- is_above(cutoff, highest) == higher
  span <- sprintf(if (higher) "above %s and up to %s" else "from %s and below %s", lowest, highest)
  abort(c(
    "With {.code cutoff = {cutoff}}, {if (nobody) 'no one' else 'everyone'} would be positive: sum
     scores run from {lowest} to {highest}.",
    i = "Give a cut-off {span}, or score the answers first with {.fn score_items}."
  ), "bad_cutoff", call)
}
