write_remedy <- function(x, parts, context) {
  write_parts(Filter(length, parts))
  write_notes(context$notes)
  invisible(x)
}

cutoffs_columns <- c("group", "cutoff", "estimate", "conf.low", "conf.high", "verdict",
                     "positive_rate", "gap_before", "advice")
crosswalk_columns <- c("group", "total", "equivalent", "conf.low", "conf.high")

#' @rdname fair_cutoff
#' @export
print.difkit_cutoffs <- function(x, ...) {
  if (!is_whole_remedy(x, cutoffs_columns)) {
    return(NextMethod())
  }
  write_remedy(x, cutoffs_finding(x), attr(x, "context"))
}

#' @rdname score_crosswalk
#' @export
print.difkit_crosswalk <- function(x, ...) {
  if (!is_whole_remedy(x, crosswalk_columns)) {
    return(NextMethod())
  }
  write_remedy(x, crosswalk_finding(x), attr(x, "context"))
}

#' @rdname fair_short_form
#' @export
print.difkit_short_form <- function(x, ...) {
  write_remedy(x, short_form_finding(check_format(x)), x$context)
}

#' @rdname fair_short_form
#' @export
tidy.difkit_short_form <- function(x, by = c("size", "group"), ...) {
  check_format(x)
  if (match_choice(by) == "size") worst_groups(x$forms) else x$forms
}
