#' What was done in an audit, in sentences
#' @param audit A `difkit_audit`.
#' @noRd
audit_methods <- function(audit) {
  c(
    if (!is.null(audit$cutoff)) {
      sprintf("A score of %s or %s counted as positive.", format_number(audit$cutoff),
              if (identical(audit[["direction"]], "lower")) "less" else "more")
    },
    sprintf("The share of cases that were missed and the share of non-cases that were called
             positive were estimated with %s score intervals [wilson]. Those of ratios, of net
             benefit and of predictive values at a stated prevalence combine these limits.",
            percent_labels(1 - audit$alpha)),
    if (has_cohorts(audit)) cohort_methods(audit),
    if (!is.null(audit[["clusters"]])) cluster_methods(audit$clusters),
    if (!is.null(audit$pair)) score_methods(audit)
  )
}

cohort_methods <- function(audit) {
  used <- match(sub(", allowing.*", "", audit$prevalence$method), prevalence_methods$method, 0)
  tests <- unique(prevalence_methods$test[used])
  c(
    if (is.null(audit[["covariates"]])) {
      "Each cohort was compared with the reference by Fisher's exact test."
    } else {
      "Each cohort was compared with the reference at the same covariates, by Firth's penalised
       logistic regression, and its rates were standardised to everyone's covariates."
    },
    sprintf("The p-values of these %d comparisons were %s, and judged at %s.",
            sum(!is.na(audit$rates$flagged)), adjustment_phrase(audit$p_adjust),
            format_number(audit$alpha)),
    if (!is.null(audit[["overall_tests"]])) {
      "A cohort was flagged only if a test across all of its variable's cohorts, adjusted in the
       same way, also found a difference."
    },
    if (!is.null(audit[["curves"]])) {
      "Along a continuous cohort, the log-odds of each error were a natural spline with up to three
       degrees of freedom, which was tested against a flat line by a score test."
    },
    "Errors were also expressed as shares of the whole cohort [wolff], and each gap between shares
     was split into a part due to prevalence and a part due to the error rate.",
    if (length(tests) > 0) {
      sprintf("Cohort was tested against the outcome by %s.", paste(tests, collapse = " or "))
    }
  )
}

cluster_methods <- function(clusters) {
  sprintf("Intervals and tests were widened by a jackknife over the %s, with a second-order
           correction [rao] where several cohorts were compared at once.",
          count_of(clusters$n, "cluster"))
}

score_methods <- function(audit) {
  c(
    if (!is.null(audit[["auc"]])) {
      "Areas under the ROC curve have intervals and tests from their placements [delong]."
    },
    sprintf(
      "The sensitive cut-off is the strictest with a sensitivity of at least %1$s, and the specific
       one the most lenient with a specificity of at least %1$s, unless one cut-off has both. They
       were chosen on these same people, so they will do a little less well on others.",
      percent_labels(audit$target)
    ),
    if (!is.null(audit[["cohort_cutoffs"]])) {
      "The rates at each cohort's own cut-off are of people who were left out when it was chosen."
    }
  )
}
