#' The tables of an audit
#'
#' @param x A `difkit_audit`, from [audit_errors()].
#' @param table String. Which table.
#' @param ... Unused.
#' @param thresholds Numeric or `NULL`. For `"net_benefit"`, the risks of being a case at which a
#'   referral is just worth while. By default a range around the prevalence.
#' @return `tidy()` returns a data frame, whose rows are named by `variable` and `cohort`.
#' * `"rates"`: a row for each `term` (`fnr`, `fpr`, `accuracy`, `ppv`, `npv`), with `events` out of
#'   `n`, the `estimate`, `conf.low` and `conf.high`. Against the `reference` cohort: `difference`
#'   (reference minus cohort) and `ratio` (cohort over reference), each with `.low` and `.high`;
#'   `p.value`; and for the two error rates `p.adjusted` and `flagged`. `note` explains an `NA`.
#'   With covariates, `adjusted` is the error rate that the cohort would have with everyone's
#'   covariates, and the contrasts are of that. At a stated prevalence, `ppv` and `npv` have no
#'   counts and no contrasts.
#' * `"overall"`: the same rates for everyone.
#' * `"overall_tests"`: for each variable and `term` (`fnr`, `fpr`, and for a score `auc`), the test
#'   across all its cohorts: `statistic`, `df`, `p.value`, `p.adjusted`, `flagged` and `method`.
#' * `"curves"`, for a continuous cohort: both error rates, with their intervals, at each
#'   `percentile` and `value`.
#' * `"cohorts"`: the counts `n`, `cases`, `missed`, `non_cases` and `false_alarms`. A cohort of
#'   fewer than five people has only its `n`, and no row in the other tables.
#' * `"left_out"`: the `cases` and `non_cases` in the data, how many of each were left out, and the
#'   people with `no_outcome`. It has no rows if no one was left out.
#' * `"shares"`: `missed` and `false_alarms` as shares of the whole cohort, with their `ratio` and
#'   `difference`, which is the sum of `prevalence_part` and `rate_part`.
#' * `"prevalence"`: for each variable, the test of cohort against diagnosis.
#' * `"likelihood_ratios"`: those of a `positive` and of a `negative` result. They may be `Inf`.
#' * `"net_benefit"`: at each `threshold`, the cases found per head less the false alarms per head
#'   times the threshold's odds, beside the same for `refer_all`. Referring no one gives 0. All
#'   cohorts have the stated prevalence, or else that of the whole sample.
#'
#' For a score:
#' * `"auc"`: the area under the ROC curve, with DeLong's interval, and his test of the `difference`
#'   from the reference. That test rejects too often in a small cohort. `p.pooled` does not, since
#'   it borrows from the other cohorts' variances, as the overall test does.
#' * `"cutoffs"`: `sensitivity` and `specificity` at each `cutoff`, which are the ROC curves.
#' * `"pair"`: the same at the `sensitive` and at the `specific` cut-off, with intervals.
#' * `"cohort_cutoffs"`: each cohort's own `cutoff` for the target sensitivity, if it has ten cases.
#'   The rates come from leaving out each person, or each cluster, in turn.
#'
#' `glance()` returns one row: the people audited and left out, `prevalence`, the five rates, the
#' number of error rates that are flagged, and for a score its `auc`.
#' @examples
#' audit <- audit_errors(ados_counts$sex, "asd", "positive", "cohort", counts = "n")
#' tidy(audit)
#' glance(audit)
#' @export
tidy.difkit_audit <- function(x, table = c("rates", "overall", "cohorts", "shares", "prevalence",
                                           "cutoffs", "pair", "overall_tests", "curves", "left_out",
                                           "auc", "cohort_cutoffs", "likelihood_ratios",
                                           "net_benefit"), ..., thresholds = NULL) {
  check_format(x)
  table <- match_choice(table)
  call <- environment()
  found <- switch(table,
    likelihood_ratios = likelihood_ratio_table(x),
    net_benefit = net_benefit_table(x, read_thresholds(thresholds, call) %||% usual_thresholds(x)),
    left_out = x[["left_out"]] %||% if (!is.null(x[["overall_tests"]])) no_one_left_out(),
    x[[table]]
  )
  found %||% abort_no_table(x, table, call)
}

read_thresholds <- function(thresholds, call) {
  if (!is.null(thresholds) && !(is.numeric(thresholds) && length(thresholds) > 0 &&
                                  isTRUE(all(thresholds > 0 & thresholds < 1)))) {
    abort("{.arg thresholds} must be risks between 0 and 1.", "bad_argument", call)
  }
  thresholds
}

no_one_left_out <- function() {
  none <- numeric()
  new_table(variable = character(), cohort = character(), cases = none, cases_left_out = none,
            non_cases = none, non_cases_left_out = none, no_outcome = none)
}

abort_no_table <- function(audit, table, call) {
  of_score <- table %in% c("cutoffs", "pair", "auc", "cohort_cutoffs")
  abort(if (of_score && is.null(audit$pair)) {
    "Cut-offs are traced only for a score. Give {.fn audit_errors} one, with its {.arg cutoff}."
  } else if (is.null(audit[["overall_tests"]])) {
    "This audit was saved without the table {.val {table}}. Run {.fn audit_errors} again."
  } else if (of_score) {
    "The audit has no {.arg cohorts}."
  } else {
    "The audit has no continuous cohort with enough people for a curve."
  }, "bad_argument", call)
}

#' @rdname tidy.difkit_audit
#' @export
glance.difkit_audit <- function(x, ...) {
  overall <- tidy(x, "overall")
  list2DF(c(
    list(nobs = x$n, n_left_out = x$n_left_out, prevalence = overall$n[1] / x$n),
    stats::setNames(as.list(overall$estimate), overall$term),
    list(n_flagged = sum(x$rates$flagged, na.rm = TRUE), simulated = x$simulated),
    if (!is.null(x[["auc"]])) list(auc = x$auc$estimate[1])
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
  if (has_cohorts(x)) {
    print_error_rates(rates[rates$term == "fnr", ], "Missed cases", x$alpha)
    print_error_rates(rates[rates$term == "fpr", ], "False alarms", x$alpha)
    print_overall_tests(x[["overall_tests"]])
  }
  write_notes(x$notes)
  invisible(x)
}

print_error_rates <- function(rates, title, alpha) {
  ratio <- ifelse(is.na(rates$ratio), NA, format_fixed(rates$ratio))
  table <- new_table(
    variable = rates$variable, cohort = rates$cohort, errors = as.integer(rates$events),
    n = rates$n, rate = rate_with_interval(rates),
    adjusted = if (!is.null(rates[["adjusted"]])) show_share(rates$adjusted),
    ratio = ifelse(rates$cohort == rates$reference, "ref.", ratio), p = rates$p.value,
    p.adjusted = rates$p.adjusted, " " = ifelse(rates$flagged, "*", "")
  )
  writeLines(c("", sprintf("%s, with %s intervals", title, percent_labels(1 - alpha))))
  write_table(table)
}

print_overall_tests <- function(tests) {
  tests <- tests[!is.na(tests$p.value), ]
  if (NROW(tests) > 0) {
    writeLines(c("", "Tests across all cohorts"))
    write_table(new_table(
      variable = tests$variable, of = tested_words(tests$term), p = tests$p.value,
      p.adjusted = tests$p.adjusted, " " = ifelse(tests$flagged, "*", "")
    ))
  }
}

tested_words <- function(terms) {
  c(error_words, auc = "AUC")[terms]
}

rate_with_interval <- function(rates) {
  ifelse(rates$n == 0, NA, sprintf("%4.1f%% (%.1f to %.1f)", 100 * rates$estimate,
                                   100 * rates$conf.low, 100 * rates$conf.high))
}

#' @export
summary.difkit_audit <- function(object, ...) {
  glance(object)
}
