#' Audit a prediction's errors by cohort
#'
#' Whom does a rule get wrong? For each cohort this gives the share of cases that a prediction
#' misses and the share of non-cases that it calls positive, and tests each against a reference
#' cohort. The prediction may be a diagnostic rule, a questionnaire's cut-off or any model's.
#'
#' @details
#' **Rates.** `fnr` is the share of cases missed, and `fpr` the share of non-cases called positive.
#' They do not depend on prevalence, so only they can be `flagged`; their p-values are adjusted
#' together, over all cohort variables. `accuracy`, `ppv` and `npv` differ between cohorts whenever
#' prevalence does, even for a fair rule. Intervals are Wilson's for rates and Newcombe's for
#' differences; those for ratios combine the Wilson limits in the same way. Tests are Fisher's exact
#' test. A rate with no one to count is `NA`, with a `note`.
#'
#' **Shares.** Wolff et al. (2022) divide errors by the size of the whole cohort. That share is
#' prevalence times rate, so each gap between shares is split into a part due to prevalence and a
#' part due to the rate, each weighted by the other's mean over the two cohorts.
#'
#' **Cohort against diagnosis** is tested by Pearson's chi-square, or by Fisher's exact test for two
#' cohorts with an expected count under 5.
#'
#' **A score** is positive at or above `cutoff`. The audit then also traces both error rates across
#' cut-offs, and finds a pair: the highest cut-off whose sensitivity reaches `target`, and the
#' lowest whose specificity does. These are chosen on the same people, so expect a little less of
#' them in new ones.
#'
#' **A cohort of fewer than five people** has only its size shown. If subtracting the other cohorts
#' from the totals would reveal its counts, its people are left out of the totals too, with a note.
#' A continuous column is refused as a cohort: [cut()] it into bands.
#'
#' @section Which class is positive:
#' `TRUE`, `1`, `"yes"`, `"positive"`, `"case"`, `"ASD"` and `"autism"` are positive when the other
#' value is `FALSE`, `0`, `"no"`, `"negative"`, `"control"` or a negation such as `"non-ASD"`. Case,
#' outer spaces and the order of a factor's levels do not matter. For anything else, including codes
#' of 1 and 2, you are asked for `positive`.
#'
#' @param data A data frame or matrix.
#' @param outcome String or position. The column of true classes, such as the diagnosis.
#' @param predicted String or position. The column of predicted classes, or of scores.
#' @param cohorts Character or positions. The columns that define cohorts, each taken on its own.
#' @param reference A value for each of `cohorts`, in order or named by column. By default the
#'   largest cohort, among those with five cases and five non-cases if there are any.
#' @param positive The value that means a case, or a list of such values named by column.
#' @param cutoff Number. Give it if `predicted` is a score.
#' @param counts String. A column with the number of people in each row.
#' @param missing A vector of codes that mean 'unknown', or a list of them as in [difkit_data]. A
#'   usual code far outside a score or a predictor, such as -99 or 999, is refused until listed.
#' @param target Number. The sensitivity, and the specificity, that the pair of cut-offs aims at.
#' @param alpha Number. The level of the tests; intervals cover `1 - alpha`.
#' @param p_adjust String. A method of [stats::p.adjust()].
#' @return A `difkit_audit`, which holds counts and no one's record. See [tidy.difkit_audit()] for
#'   its tables and [autoplot.difkit_audit()] for its figures. Its element `finding` is the result
#'   in plain sentences, and `notes` says who was left out.
#' @references Wolff, N. et al. (2022). Abilities and disabilities: applying machine learning to
#'   disentangle the role of intelligence in diagnosing autism spectrum disorders. *Frontiers in
#'   Psychiatry*. \doi{10.3389/fpsyt.2022.826043}
#' @examples
#' audit <- audit_errors(ados_counts$iq, "asd", "positive", "cohort", counts = "n")
#' audit
#' tidy(audit, "shares")
#' @export
audit_errors <- function(data, outcome, predicted, cohorts, reference = NULL, positive = NULL,
                         cutoff = NULL, counts = NULL, missing = NULL, target = 0.9, alpha = 0.05,
                         p_adjust = "holm") {
  call <- environment()
  check_number(target, 0.5, 1)
  check_number(alpha, 1e-6, 0.5)
  p_adjust <- match_choice(p_adjust, union("holm", stats::p.adjust.methods))
  names <- column_names(data, call)
  roles <- c(outcome = match_column(outcome, names, "outcome", call),
             predicted = match_column(predicted, names, "predicted", call))
  cohorts <- match_cohorts(if (!missing(cohorts)) cohorts, roles, names, call)
  missing <- read_missing(missing, names, call)
  classes <- read_classes(data, roles[c(TRUE, is.null(cutoff))], names, positive, missing, call)
  columns <- read_group_columns(data, cohorts, names[cohorts], missing, NULL, call)
  score <- if (!is.null(cutoff)) {
    read_numbers(pull_column(data, roles[[2]]), names[roles[[2]]], missing, call)
  }
  check_strays(c(scans_of(classes), if (!is.null(score)) list(score), scans_of(columns)), missing,
               call)
  classes$predicted <- classes$predicted %||% apply_cutoff(score, cutoff, call)
  people <- audited_people(classes, read_amounts(counts, "counts", data, names, call), call)
  audit <- new_audit(people, read_cohorts(columns, reference, people, call), alpha, p_adjust,
                     is_simulated(data), target)
  warn_if_reversed(audit)
  audit
}

#' The people who have both an outcome and a prediction
#' @param classes List of `outcome` and `predicted`, as from `read_classes()`.
#' @param counts List from `read_amounts()`, or `NULL`.
#' @noRd
audited_people <- function(classes, counts, call) {
  known <- !is.na(classes$outcome$is_positive) & !is.na(classes$predicted$is_positive)
  rows <- drop_zero_amounts(which(known), counts)
  if (length(rows) == 0) {
    abort("No one has both an outcome and a prediction.", "no_data", call)
  }
  left_out <- if (is.null(counts)) sum(!known) else sum(counts$values[!known])
  list(
    rows = rows, is_case = classes$outcome$is_positive[rows],
    is_positive = classes$predicted$is_positive[rows], score = classes$predicted$score[rows],
    cutoff = classes$predicted$cutoff, counts = kept_amounts(counts, rows, call),
    names = vapply(classes, `[[`, "", "name"), meanings = vapply(classes, `[[`, "", "meaning"),
    left_out = as.double(left_out),
    notes = c(classes$outcome$notes, classes$predicted$notes, if (left_out > 0) {
      sprintf("Left out %s with no outcome or no prediction.", count_people(left_out))
    })
  )
}

#' @param people List from `audited_people()`.
#' @param cohorts List from `read_cohorts()`.
#' @noRd
new_audit <- function(people, cohorts, alpha, p_adjust, simulated, target = NULL) {
  public <- withhold(people, cohorts)
  people <- public$people
  variables <- public$variables
  everyone <- list(name = "overall", labels = "Everyone", reference = 1L, shown = TRUE,
                   index = rep(1L, length(people$is_case)))
  overall <- count_errors(list(everyone), people)
  counts <- hide_small_cohorts(count_errors(variables, people), variables)
  shown <- shown_cohorts(counts)
  audit <- list(
    rates = flag_rates(rate_table(shown, alpha), alpha, p_adjust),
    overall = rate_table(overall, alpha)[1:8],
    shares = share_table(shown), prevalence = prevalence_tests(shown), cohorts = counts,
    n = overall$n, n_left_out = sum(people$left_out, people$withheld), columns = people$names,
    meanings = people$meanings, cutoff = people$cutoff, alpha = alpha, p_adjust = p_adjust,
    simulated = simulated
  )
  if (!is.null(people$score)) {
    audit <- c(audit, trace_cutoffs(c(list(everyone), variables), people, target))
  }
  audit$notes <- c(people$notes, cohort_notes(variables, people, counts))
  audit$finding <- audit_finding(audit)
  new_result(audit, "difkit_audit")
}

# A row for each cohort of each variable.
count_errors <- function(variables, people) {
  cell <- 1L + 2L * people$is_case + people$is_positive
  stack_tables(lapply(variables, function(variable) {
    cells <- count_cells(cell, 4L, variable, people$counts)
    new_table(
      variable = variable$name, cohort = variable$labels,
      reference = variable$labels[variable$reference], n = colSums(cells),
      cases = cells[3, ] + cells[4, ], missed = cells[3, ],
      non_cases = cells[1, ] + cells[2, ], false_alarms = cells[2, ]
    )
  }))
}

warn_if_reversed <- function(audit) {
  overall <- audit$overall
  if (isTRUE(sum(overall$conf.low[overall$term %in% c("fnr", "fpr")]) > 1)) {
    warn(c(
      "The prediction is worse than chance. Does it run the other way?",
      i = "A case was read as {audit$meanings[[1]]}, and a positive as {audit$meanings[[2]]}."
    ), "reversed_prediction")
  }
}
