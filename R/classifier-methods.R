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
#'   `p.value` and `p.adjusted`.
#' * `"skill"`: sensitivity plus specificity minus 1, which is 0 for any guess. For the learners,
#'   the intervals allow for the doubled variance that cross-validation has on noise.
#' * `"tuning"`: the settings chosen on each `sample`, and their cross-validated `accuracy`. That is
#'   the best of many, so it is optimistic.
#' * `"predictions"`: for each row of the data, its `fold`, the `outcome`, the three verdicts and
#'   the learners' probabilities.
#' * `"cohorts"`: the three audits' rates, if the comparison has cohorts.
#' * `"test"` and `"bootstrap"`, for the paper's protocol: accuracies on the held-out people, and in
#'   each bootstrap.
#'
#' `glance()` returns one row, with the three accuracies. `autoplot()` returns a ggplot.
#' @examples
#' ados <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
#' comparison <- compare_classifiers(ados, "asd", "positive", grid = list(trees = 50))
#' tidy(comparison)
#' tidy(comparison, "tuning")
#' @export
tidy.difkit_comparison <- function(x, table = c("rates", "skill", "tuning", "predictions",
                                                "cohorts", "test", "bootstrap"), ...) {
  check_format(x)
  table <- match_choice(table)
  if (table == "cohorts") {
    return(stack_audits(x, "rates", environment()))
  }
  x[[table]] %||% abort("Only {.code protocol = \"wolff2022\"} has a held-out test and, unless
                         {.arg bootstraps} is 0, a bootstrap.", "bad_argument")
}

stack_audits <- function(comparison, table, call) {
  if (is.null(comparison$audits)) {
    abort("The comparison has no cohorts. Give {.fn compare_classifiers} some in {.arg cohorts}.",
          "bad_argument", call)
  }
  stack_tables(Map(function(audit, name) {
    c(list(classifier = rep(name, nrow(audit[[table]]))), audit[[table]])
  }, comparison$audits, names(comparison$audits)))
}

#' @rdname tidy.difkit_comparison
#' @export
glance.difkit_comparison <- function(x, ...) {
  accuracy <- as.list(tidy(x)$estimate[1:3])
  list2DF(c(list(nobs = x$n, cases = x$cases, protocol = x$protocol),
            stats::setNames(accuracy, paste0(classifier_names, "_accuracy")),
            list(simulated = x$simulated)))
}

#' @export
print.difkit_comparison <- function(x, ...) {
  rates <- tidy(x)
  write_paragraphs(c(sprintf(
    "The rule (%s) against a tree and a forest, in predicting %s for %s%s, by %s",
    x$meanings[["rule"]], x$meanings[["outcome"]], count_people(x$n),
    simulated_tag(x$simulated),
    if (x$protocol == "nested") "nested cross-validation" else "the protocol of Wolff et al. (2022)"
  ), "", x$finding, ""))
  cells <- split(rate_with_interval(rates), rates$term)
  write_table(new_table(classifier = classifier_names, accuracy = cells$accuracy,
                        "missed cases" = cells$fnr, "false alarms" = cells$fpr))
  write_notes(c(x$notes, if (x$protocol == "wolff2022") {
    "This protocol tunes on people whom it later predicts, which flatters the tree and the forest."
  }))
  invisible(x)
}

comparison_finding <- function(comparison) {
  c(
    vapply(2:3, function(k) learner_sentence(comparison, k), ""),
    if (comparison$skill$conf.high[1] < 0) "The rule is worse than chance. Is it reversed?",
    error_trade_sentences(comparison$rates[-(1:3), ], comparison$alpha),
    if (!is.null(comparison$bootstrap)) bootstrap_sentence(comparison$bootstrap$difference)
  )
}

learner_sentence <- function(comparison, k) {
  row <- comparison$rates[k, ]
  if (comparison$skill$conf.low[k] <= 0) {
    return(sprintf("The %s does not tell cases from non-cases clearly better than chance.",
                   row$classifier))
  }
  verdict <- if (row$p.adjusted >= comparison$alpha) {
    "not clearly more or less"
  } else if (row$difference < 0) {
    "more"
  } else {
    "less"
  }
  sprintf(
    "The %s is %s accurate than the rule (%+.1f points, %s interval %+.1f to %+.1f, %s).",
    row$classifier, verdict, 0 - 100 * row$difference, percent_labels(1 - comparison$alpha),
    -100 * row$difference.high, -100 * row$difference.low,
    paste("adjusted", p_in_words(row$p.adjusted))
  )
}

error_trade_sentences <- function(rates, alpha) {
  found <- rates[which(rates$p.adjusted < alpha), ]
  forms <- c(fnr = "The %s misses %s cases than the rule (adjusted %s).",
             fpr = "The %s raises %s false alarms than the rule (adjusted %s).")
  sprintf(unname(forms[found$term]), found$classifier,
          ifelse(found$difference > 0, "fewer", "more"), p_in_words(found$p.adjusted))
}

bootstrap_sentence <- function(differences) {
  sprintf(
    "Over %s bootstraps the forest's gain is %+.2f points (SD %s); it is no gain in %s of them.",
    format_count(length(differences)), 0 - 100 * mean(differences),
    show_figure("%.2f", 100 * stats::sd(differences)), show_share(mean(differences >= 0))
  )
}

#' @export
summary.difkit_comparison <- function(object, ...) {
  glance(object)
}
