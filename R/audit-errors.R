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
#' @param reference A value for each of `cohorts`, in order or named by column. By default the first
#'   level, or the first label in sorted order.
#' @param positive The value that means a case, or a list of such values named by column.
#' @param cutoff Number. Give it if `predicted` is a score.
#' @param counts String. A column with the number of people in each row.
#' @param missing A vector of codes that mean 'unknown'.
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
  missing <- read_missing(missing, call)
  classes <- read_classes(data, roles[c(TRUE, is.null(cutoff))], names, positive, missing, call)
  if (!is.null(cutoff)) {
    classes$predicted <- read_score(data, roles[["predicted"]], names, cutoff, missing, call)
  }
  people <- audited_people(classes, read_amounts(counts, "counts", data, names, call), call)
  variables <- read_cohorts(data, cohorts, names, reference, people$rows, missing, call)
  audit <- new_audit(people, variables, alpha, p_adjust, is_simulated(data), target)
  warn_if_reversed(audit)
  audit
}

match_cohorts <- function(cohorts, roles, names, call) {
  if (length(cohorts) == 0) {
    abort("{.arg cohorts} must name at least one column.", "bad_argument", call)
  }
  cohorts <- match_items(cohorts, names, "cohorts", call, "column")
  check_distinct_roles(c(roles, stats::setNames(cohorts, rep("cohorts", length(cohorts)))),
                       names, call)
  cohorts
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

#' Cohort variables
#' @param rows Integer. The rows that are audited.
#' @return A list per variable: `name`, the `labels` of its cohorts, each row's `index` among them,
#'   the index of the `reference`, and `notes`.
#' @noRd
read_cohorts <- function(data, positions, names, reference, rows, missing, call) {
  columns <- read_group_columns(data, positions, names[positions], missing, NULL, call)
  Map(function(column, reference) {
    index <- column$index[rows]
    used <- tabulate(index, length(column$keys)) > 0
    if (!any(used)) {
      abort("No one in the audit has a value of {.field {column$name}}.", "no_data", call)
    }
    check_limit(sum(used), "groups", "cohorts", call, "Use {.fn cut} to turn a measure into bands.")
    groups <- describe_groups(list(column), matrix(which(used)))
    list(name = column$name, labels = groups$labels, index = cumsum(used)[index],
         reference = match_reference(reference, groups, call), notes = column$notes)
  }, columns, spread_reference(reference, names[positions], call))
}

# The reference of each variable, or NULL.
spread_reference <- function(reference, names, call) {
  references <- vector("list", length(names))
  if (!is.null(names(reference))) {
    at <- match_items(names(reference), names, "reference", call, "cohort variable")
    references[at] <- as.list(reference)
  } else if (length(reference) == length(names)) {
    references <- as.list(reference)
  } else if (!is.null(reference)) {
    abort("{.arg reference} must have a value for each of {.field {names}}, or be named by column.",
          "bad_argument", call)
  }
  references
}

#' @param people List from `audited_people()`.
#' @param variables List from `read_cohorts()`.
#' @noRd
new_audit <- function(people, variables, alpha, p_adjust, simulated, target = NULL) {
  everyone <- list(name = "overall", labels = "Everyone", reference = 1L,
                   index = rep(1L, length(people$is_case)))
  overall <- count_errors(list(everyone), people)
  cohorts <- count_errors(variables, people)
  audit <- list(
    rates = flag_rates(rate_table(cohorts, alpha), alpha, p_adjust),
    overall = rate_table(overall, alpha)[1:8],
    shares = share_table(cohorts), prevalence = prevalence_tests(cohorts), cohorts = cohorts,
    n = overall$n, n_left_out = people$left_out, columns = people$names, meanings = people$meanings,
    cutoff = people$cutoff, alpha = alpha, p_adjust = p_adjust, simulated = simulated
  )
  if (!is.null(people$score)) {
    audit <- c(audit, trace_cutoffs(c(list(everyone), variables), people, target))
  }
  audit$notes <- c(people$notes, cohort_notes(variables, audit))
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

# People by `cell`, from 1 to `size`, and by cohort.
count_cells <- function(cell, size, variable, counts) {
  index <- cell + size * (variable$index - 1L)
  known <- !is.na(index)
  matrix(sum_by(index[known], size * length(variable$labels), counts[known]), size)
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
