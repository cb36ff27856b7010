#' The column that holds a reference diagnosis
#' @param diagnosis The user's argument.
#' @param names Character. The column names of `data`.
#' @param missing The user's argument.
#' @return `NULL`, or a list as from `read_classes()`, with its `position`.
#' @noRd
read_diagnosis <- function(data, diagnosis, names, missing, call) {
  if (is.null(diagnosis)) {
    return(NULL)
  }
  stated <- is.list(diagnosis)
  position <- match_column(if (stated) names(diagnosis) else diagnosis, names, "diagnosis", call)
  missing <- read_missing(missing, names, call)
  # The usual advice is to pass `positive`, which a fit does not take.
  advise <- function(error) abort_unclear_diagnosis(data, position, names[position], missing, call)
  column <- withCallingHandlers(
    read_classes(data, c(diagnosis = position), names, if (stated) diagnosis, missing, call)[[1]],
    difkit_unclear_class = advise, difkit_unknown_name = advise
  )
  check_strays(list(column$scan), missing, call)
  c(column[c("name", "is_positive", "meaning", "notes")], list(position = position))
}

abort_unclear_diagnosis <- function(data, position, name, missing, call) {
  labels <- read_group_columns(data, position, name, missing, NULL, call)[[1]]$labels
  choices <- vapply(labels, function(label) list_code(stats::setNames(as_typed(label), name)), "")
  abort(c(
    "It is unclear which value of {.field {name}} is a case: {.or {.val {labels}}}.",
    stats::setNames(sprintf(
      "If it is {.val {labels[%1$d]}}, pass {.code diagnosis = {choices[%1$d]}}.",
      seq_along(choices)
    ), rep("i", length(choices)))
  ), "unclear_class", call)
}

# Each kept row's sum of the answers as coded, or NA if one is missing.
complete_totals <- function(responses) {
  totals <- 0
  for (j in which(responses$summed)) {
    totals <- totals + responses$values[[j]][as.integer(responses$codes[, j]) + 1L]
  }
  totals
}
