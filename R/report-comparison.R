#' The report of a comparison
#' @param x A `difkit_comparison`.
#' @return A list with a `title` and `blocks`.
#' @noRd
comparison_report <- function(x) {
  list(
    title = paste0("A rule against a tree and a forest", simulated_tag(x$simulated)),
    blocks = c(
      simulated_warning(x$simulated),
      report_section("Finding", report_text(c(paste0(comparison_subject(x), "."), x$finding))),
      report_section(
        "Who was analysed",
        report_text(sprintf("The comparison covers %s, of whom %s are cases. The learners had %s.",
                            count_people(x$n), format_count(x$cases),
                            count_of(length(x$tree$predictors), "predictor"))),
        report_text(comparison_cautions(x), "bullets"), left_out_blocks(x)
      ),
      report_section(
        "Accuracy and errors", paired_table(x$rates, x, "Each classifier, against the rule."),
        paired_table(x[["against_score"]], x,
                     "The learners, against the score at its best cut-off."),
        report_figure(autoplot.difkit_comparison(x), "Each classifier's error rates.",
                      2.4 + 0.45 * NROW(x$audits$rule$cohorts))
      ),
      report_section("Within cohorts", within_tables(x)),
      report_section("The learners", learner_table(x)),
      methods_sections(comparison_methods(x))
    )
  )
}

paired_table <- function(rates, x, caption) {
  if (is.null(rates)) {
    return(NULL)
  }
  by_cohort <- !is.null(rates[["cohort"]])
  table <- new_table(
    Cohort = if (by_cohort) cohort_cells(rates),
    Measure = if (!by_cohort) c(accuracy = "Accuracy", error_words)[rates$term],
    Classifier = classifier_titles[rates$classifier], "Rate, %" = row_cells(rates),
    Change = row_cells(list(estimate = -rates$difference, conf.low = -rates$difference.high,
                            conf.high = -rates$difference.low)),
    "Adjusted p" = p_cells(rates$p.adjusted)
  )
  report_table(table, paste(caption, "The change is in percentage points.", in_brackets(x)),
               names(table)[-(1:2)])
}

within_tables <- function(x) {
  within <- x[["within"]]
  if (!is.null(within)) {
    do.call(c, lapply(names(error_words), function(term) {
      rows <- within[within$term == term & within$n > 0, ]
      rows <- rows[order(key_cohorts(rows)$key), ]
      paired_table(rows, x, paste(error_words[[term]], "in each cohort, against the rule."))
    }))
  }
}

learner_table <- function(x) {
  tuned <- utils::tail(x$tuning, 2)
  report_table(new_table(
    Learner = classifier_titles[tuned$classifier], Trees = as.integer(tuned$trees),
    Criterion = tuned$criterion,
    Depth = ifelse(is.finite(tuned$max_depth), format_number(tuned$max_depth), "any"),
    "Smallest leaf" = as.integer(tuned$min_leaf), Pruning = format_number(tuned$ccp_alpha),
    "Sample fraction" = fixed_cells(tuned$sample_fraction, 2)
  ), "The settings that tuning chose for the final models.",
               c("Depth", "Pruning", "Sample fraction"))
}

comparison_methods <- function(x) {
  c(
    if (x$protocol == "nested") {
      "A classification tree and a random forest were assessed by cross-validation in up to five
       folds, and tuned for accuracy by another within each training set."
    } else {
      "A classification tree and a random forest were tuned on 80% of the people, and then assessed
       on everyone by five-fold cross-validation [wolff]."
    },
    if (isTRUE(x[["repeats"]] > 1)) {
      sprintf("This was repeated %d times, and the counts of errors were averaged and tested on the
               variance within one cross-validation plus that between them.", x$repeats)
    },
    if (!is.null(x[["score"]])) {
      "The rule's score was given its most accurate cut-off in each training set, and a learner was
       called more accurate only if it beat that."
    },
    sprintf("Rates have %s score intervals [wilson]. Classifiers were compared person by person, by
             the exact McNemar test, and p-values were %s.", percent_labels(1 - x$alpha),
            adjustment_phrase("holm")),
    if (!is.null(x[["clusters"]])) {
      sprintf("Folds left out whole clusters, and intervals and tests were widened by a jackknife
               over the %s.", count_of(x$clusters$n, "cluster"))
    }
  )
}
