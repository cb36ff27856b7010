#' The tables of an audit
#'
#' @param x A `difkit_audit`, from [audit_errors()].
#' @param table String. Which table.
#' @param ... Unused.
#' @return `tidy()` returns a data frame, whose rows are named by `variable` and `cohort`.
#' * `"rates"`: a row for each `term` (`fnr`, `fpr`, `accuracy`, `ppv`, `npv`), with `events` out of
#'   `n`, the `estimate`, `conf.low` and `conf.high`. Against the `reference` cohort: `difference`
#'   (reference minus cohort) and `ratio` (cohort over reference), each with `.low` and `.high`;
#'   `p.value`; and for the two error rates `p.adjusted` and `flagged`. `note` explains an `NA`.
#' * `"overall"`: the same rates for everyone.
#' * `"cohorts"`: the counts `n`, `cases`, `missed`, `non_cases` and `false_alarms`. A cohort of
#'   fewer than five people has only its `n`, and no row in the other tables.
#' * `"shares"`: `missed` and `false_alarms` as shares of the whole cohort, with their `ratio` and
#'   `difference`, which is the sum of `prevalence_part` and `rate_part`.
#' * `"prevalence"`: for each variable, the test of cohort against diagnosis.
#' * `"cutoffs"`, for a score: `sensitivity` and `specificity` at each `cutoff`.
#' * `"pair"`, for a score: the same at the `sensitive` and at the `specific` cut-off.
#'
#' `glance()` returns one row: the people audited and left out, `prevalence`, the five rates, and
#' the number of error rates that are flagged.
#' @examples
#' audit <- audit_errors(ados_counts$sex, "asd", "positive", "cohort", counts = "n")
#' tidy(audit)
#' glance(audit)
#' @export
tidy.difkit_audit <- function(x, table = c("rates", "overall", "cohorts", "shares", "prevalence",
                                           "cutoffs", "pair"), ...) {
  check_format(x)
  table <- match_choice(table)
  if (is.null(x[[table]])) {
    abort("Cut-offs are traced only for a score. Give {.fn audit_errors} one, with its
           {.arg cutoff}.", "bad_argument")
  }
  x[[table]]
}

#' @rdname tidy.difkit_audit
#' @export
glance.difkit_audit <- function(x, ...) {
  overall <- tidy(x, "overall")
  list2DF(c(
    list(nobs = x$n, n_left_out = x$n_left_out, prevalence = overall$n[1] / x$n),
    stats::setNames(as.list(overall$estimate), overall$term),
    list(n_flagged = sum(x$rates$flagged, na.rm = TRUE), simulated = x$simulated)
  ))
}

#' @export
print.difkit_audit <- function(x, ...) {
  rates <- tidy(x)
  write_paragraphs(c(
    sprintf("Errors of a prediction (%s) against the outcome (%s)", x$meanings[["predicted"]],
            x$meanings[["outcome"]]),
    "", x$finding
  ))
  print_error_rates(rates[rates$term == "fnr", ], "Missed cases", x$alpha)
  print_error_rates(rates[rates$term == "fpr", ], "False alarms", x$alpha)
  write_notes(x$notes)
  invisible(x)
}

print_error_rates <- function(rates, title, alpha) {
  ratio <- ifelse(is.na(rates$ratio), NA, format_fixed(rates$ratio))
  table <- new_table(
    variable = rates$variable, cohort = rates$cohort, errors = as.integer(rates$events),
    n = rates$n, rate = rate_with_interval(rates),
    ratio = ifelse(rates$cohort == rates$reference, "ref.", ratio), p = rates$p.value,
    p.adjusted = rates$p.adjusted, " " = ifelse(rates$flagged, "*", "")
  )
  writeLines(c("", sprintf("%s, with %s intervals", title, percent_labels(1 - alpha))))
  write_table(table)
}

rate_with_interval <- function(rates) {
  ifelse(rates$n == 0, NA, sprintf("%4.1f%% (%.1f to %.1f)", 100 * rates$estimate,
                                   100 * rates$conf.low, 100 * rates$conf.high))
}

#' @export
summary.difkit_audit <- function(object, ...) {
  glance(object)
}
