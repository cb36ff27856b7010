#' The tables and figures of a comparison
#'
#' @param x,object A `difkit_comparison`, from [compare_classifiers()].
#' @param table String. Which table.
#' @param type String. `"rates"` draws each classifier's two error rates, by cohort if the
#'   comparison has cohorts. `"shares"` draws the errors as shares of each cohort, as in Figure 2 of
#'   Wolff et al. (2022).
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return `tidy()` returns a data frame.
#' * `"rates"`: for each `classifier` and `term` (`accuracy`, `fnr`, `fpr`), the `estimate` with its
#'   interval, and for the learners the `difference` (rule minus learner) with its interval,
#'   `p.value` and `p.adjusted`. `events` is a mean over the repeats. The classifier `score` is the
#'   rule's score at its tuned cut-off.
#' * `"verdicts"`: what is concluded of each classifier's accuracy, and `against` which other. A
#'   `verdict` is `"more accurate"`, `"less accurate"`, `"no clear difference"` or `"no clear
#'   skill"`.
#' * `"against_score"`, if the rule has a score and a cut-off: as `"rates"`, with the tuned score in
#'   the rule's place.
#' * `"within"`, if the comparison has cohorts: as `"rates"`, person by person within each cohort.
#' * `"skill"`: sensitivity plus specificity minus 1, which is 0 for any guess. For the learners,
#'   the intervals allow for the doubled variance that cross-validation has on noise.
#' * `"tuning"`: the settings chosen on each `sample`, and their cross-validated `accuracy`. That is
#'   the best of many, so it is optimistic.
#' * `"predictions"`: for each row of the data, in the first repeat, its `fold`, the `outcome`, the
#'   verdicts and the learners' probabilities.
#' * `"cohorts"`: the rates of each classifier's audit, which compares cohorts with each other.
#' * `"left_out"`: as in [tidy.difkit_audit()].
#' * `"test"` and `"bootstrap"`, for the paper's protocol: accuracies on the held-out people, and in
#'   each bootstrap.
#'
#' `glance()` returns one row, with the accuracies. `autoplot()` returns a ggplot.
#' @examples
#' ados <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
#' comparison <- compare_classifiers(ados, "asd", "positive", grid = list(trees = 50), repeats = 2)
#' tidy(comparison)
#' tidy(comparison, "tuning")
#' @export
tidy.difkit_comparison <- function(x, table = c("rates", "skill", "tuning", "predictions",
                                                "cohorts", "test", "bootstrap", "verdicts",
                                                "against_score", "within", "left_out"), ...) {
  check_format(x)
  table <- match_choice(table)
  call <- environment()
  if (table %in% c("cohorts", "within")) check_has_cohorts(x, call)
  if (table == "cohorts") {
    return(stack_audits(x, "rates", call))
  }
  x[[table]] %||% if (table %in% c("test", "bootstrap")) {
    abort("Only {.code protocol = \"wolff2022\"} has a held-out test and, unless
           {.arg bootstraps} is 0, a bootstrap.", "bad_argument", call)
  } else if (is.null(x[["verdicts"]])) {
    abort("This comparison was saved without the table {.val {table}}. Run
           {.fn compare_classifiers} again.", "bad_argument", call)
  } else if (table == "left_out") {
    no_one_left_out()
  } else {
    abort("The comparison has no score beside its rule. Give one as {.arg rule}, with its
           {.arg cutoff}.", "bad_argument", call)
  }
}

check_has_cohorts <- function(comparison, call) {
  if (is.null(comparison$audits)) {
    abort("The comparison has no cohorts. Give {.fn compare_classifiers} some in {.arg cohorts}.",
          "bad_argument", call)
  }
}

stack_audits <- function(comparison, table, call) {
  check_has_cohorts(comparison, call)
  stack_tables(Map(function(audit, name) {
    c(list(classifier = rep(name, nrow(audit[[table]]))), audit[[table]])
  }, comparison$audits, names(comparison$audits)))
}

#' @rdname tidy.difkit_comparison
#' @export
glance.difkit_comparison <- function(x, ...) {
  rates <- tidy(x)[x$rates$term == "accuracy", ]
  list2DF(c(list(nobs = x$n, cases = x$cases, protocol = x$protocol),
            stats::setNames(as.list(rates$estimate), paste0(rates$classifier, "_accuracy")),
            list(simulated = x$simulated)))
}

#' @export
print.difkit_comparison <- function(x, ...) {
  rates <- tidy(x)
  write_paragraphs(c(comparison_subject(x), "", x$finding, ""))
  cells <- split(rate_with_interval(rates), rates$term)
  write_table(new_table(classifier = unique(rates$classifier), accuracy = cells$accuracy,
                        "missed cases" = cells$fnr, "false alarms" = cells$fpr))
  write_notes(comparison_cautions(x))
  invisible(x)
}

comparison_subject <- function(x) {
  sprintf(
    "The rule (%s) against a tree and a forest, in predicting %s for %s%s, by %s%s",
    x$meanings[["rule"]], x$meanings[["outcome"]], count_people(x$n), simulated_tag(x$simulated),
    if (x$protocol == "nested") "nested cross-validation" else
      "the protocol of Wolff et al. (2022)",
    if (isTRUE(x[["repeats"]] > 1)) sprintf(", repeated %d times", x$repeats) else ""
  )
}

comparison_cautions <- function(x) {
  c(x$notes, if (x$protocol == "wolff2022") {
    "This protocol tunes on people whom it later predicts, which flatters the tree and the forest."
  })
}

#' @export
summary.difkit_comparison <- function(object, ...) {
  glance(object)
}
