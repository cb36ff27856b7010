#' Audit a prediction's errors by cohort
#'
#' Whom does a rule get wrong? This gives the share of cases that a prediction misses and the share
#' of non-cases that it calls positive, in all and by cohort, and tests whether they differ. The
#' prediction may be a diagnostic rule, a questionnaire's cut-off or any model's.
#'
#' @details
#' **Rates.** `fnr` is the share of cases missed, and `fpr` the share of non-cases called positive.
#' They do not depend on prevalence, so only they can be `flagged`. Each is first tested across all
#' of a variable's cohorts, which needs no reference. A cohort is flagged if that test finds a
#' difference and so does its own against the reference. The p-values of each kind are adjusted
#' together, over all variables. A rate with no one to count is `NA`, with a `note`.
#'
#' **Predictive values** depend on prevalence, as `accuracy` does. Those of a case-control sample
#' mean nothing, so give the `prevalence` of the people whom the rule is for. Likelihood ratios
#' need none.
#'
#' **A continuous cohort**, which is a numeric measure with over 20 values, is tested as a smooth
#' curve. The tables show it by thirds. To keep each value a cohort, make the column a factor.
#'
#' **Shares.** Wolff et al. (2022) divide errors by the size of the whole cohort. That share is
#' prevalence times rate, so each gap between shares is split into a part due to prevalence and a
#' part due to the rate, each weighted by the other's mean over the two cohorts.
#'
#' **A score** also gets its ROC curves and their areas (AUC), and other cut-offs:
#' * A pair for everyone: the strictest cut-off whose sensitivity reaches `target`, and the most
#'   lenient whose specificity does. Where some cut-off reaches both, the pair is that one. These
#'   are chosen on the same people, so expect a little less of them in new ones.
#' * Each cohort's own cut-off for a sensitivity of `target`, with cross-validated rates.
#'
#' **A cohort of fewer than five people** has only its size shown. If subtracting the other cohorts
#' from the totals would reveal its counts, its people are left out of the totals too, with a note.
#'
#' `vignette("methods")` names each interval and test.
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
#' @param cohorts Character or positions, or `NULL` for none. The columns that define cohorts, each
#'   taken on its own. In a list, an element with several columns gives their intersections, as in
#'   `list("sex", c("sex", "site"))`.
#' @param reference A value for each of `cohorts`, in order or named by column. By default the
#'   largest cohort, among those with five cases and five non-cases if there are any. An
#'   intersection is written `"female / north"`, and a number stands for its third.
#' @param positive The value that means a case, or a list of such values named by column.
#' @param cutoff Number. Give it if `predicted` is a score.
#' @param counts String. A column with the number of people in each row.
#' @param missing A vector of codes that mean 'unknown', or a list of them as in [difkit_data]. A
#'   usual code far outside a score or a predictor, such as -99 or 999, is refused until listed.
#' @param target Number. The sensitivity, and the specificity, that other cut-offs aim at.
#' @param alpha Number. The level of the tests; intervals cover `1 - alpha`.
#' @param p_adjust String. A method of [stats::p.adjust()].
#' @param direction String. Which scores are positive besides the cut-off itself: `"higher"` or
#'   `"lower"` ones.
#' @param clusters String or position. A column of three or more sites, families or the like, whose
#'   people may be alike. Intervals and tests then speak of other such clusters too, and are wide
#'   where there are few. A cohort that lies in one cluster is not compared, unless all do, as when
#'   the sites are the cohorts.
#' @param covariates Column names or positions, or a one-sided formula such as `~ ns(age, 3) + iq`.
#'   The two error rates are then compared at the same covariates, and people who lack one are left
#'   out. Areas and cut-offs are not adjusted.
#' @param prevalence Number or `NULL`. The share of cases at which predictive values and net benefit
#'   are given, in every cohort. `NULL` takes the sample as it is.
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
audit_errors <- function(data, outcome, predicted, cohorts = NULL, reference = NULL,
                         positive = NULL, cutoff = NULL, counts = NULL, missing = NULL,
                         target = 0.9, alpha = 0.05, p_adjust = "holm",
                         direction = c("higher", "lower"), clusters = NULL, covariates = NULL,
                         prevalence = NULL) {
  call <- environment()
  check_number(target, 0.5, 1)
  check_number(alpha, 1e-6, 0.5)
  if (!is.null(prevalence)) check_number(prevalence, 1e-6, 1 - 1e-6)
  p_adjust <- match_choice(p_adjust, union("holm", stats::p.adjust.methods))
  direction <- match_choice(direction)
  check_direction_has_score(direction, !is.null(cutoff), call)
  names <- column_names(data, call)
  roles <- c(outcome = match_column(outcome, names, "outcome", call),
             predicted = match_column(predicted, names, "predicted", call))
  missing <- read_missing(missing, names, call)
  classes <- read_classes(data, roles[c(TRUE, is.null(cutoff))], names, positive, missing, call)
  sets <- read_cohort_columns(data, cohorts, roles, names, missing, call)
  score <- if (!is.null(cutoff)) {
    read_numbers(pull_column(data, roles[[2]]), names[roles[[2]]], missing, call)
  }
  clusters <- find_sampling(data, names, clusters, NULL, call)$clusters
  found <- find_covariates(covariates, names, integer(), call)
  check_audit_roles(roles, clusters, found, sets, names, call)
  covariates <- Map(read_covariate, list(data), found$positions, found$names, list(missing),
                    list(NULL), list(call))
  check_strays(c(scans_of(classes), if (!is.null(score)) list(score),
                 cohort_scans(c(sets, list(covariates)))), missing, call)
  classes$predicted <- classes$predicted %||% apply_cutoff(score, cutoff, direction, call)
  people <- audited_people(classes, read_amounts(counts, "counts", data, names, call), covariates,
                           call)
  people$cluster <- read_clusters(clusters, people$rows, sets, missing, call)
  people$cluster_name <- clusters$name
  people <- with_covariates(people, found, covariates, missing, call)
  options <- list(alpha = alpha, p_adjust = p_adjust, simulated = is_simulated(data),
                  target = target, prevalence = prevalence)
  audit <- new_audit(people, read_cohorts(sets, reference, people, call), options)
  warn_if_reversed(audit)
  audit
}

check_audit_roles <- function(roles, clusters, found, sets, names, call) {
  check_distinct_roles(c(roles, clusters = clusters$position), names, call)
  for (position in found$positions) {
    check_distinct_roles(c(roles, covariates = position), names, call)
  }
  if (!is.null(found) && length(sets) == 0) {
    abort("{.arg covariates} are for comparing {.arg cohorts}, and there are none.", "bad_argument",
          call)
  }
}

#' @param people List from `audited_people()`.
#' @param cohorts List from `read_cohorts()`.
#' @param options List. `alpha`, `p_adjust` and `simulated`; perhaps `target` and `prevalence`.
#' @noRd
new_audit <- function(people, cohorts, options) {
  public <- withhold(people, cohorts)
  people <- public$people
  variables <- lapply(c(list(everyone_variable(people)), public$variables), with_cohort_cells,
                      people)
  audit <- c(audit_tables(variables, people, options), list(
    n = sum(people$counts %||% length(people$rows)) + 0,
    n_left_out = sum(people$left_out, people$withheld),
    left_out = if (people$left_out > 0) left_out_table(people, public$variables),
    columns = people$names, meanings = people$meanings, cutoff = people$cutoff,
    direction = people$direction, covariates = people$covariates$names,
    clusters = describe_clusters(people), stated_prevalence = options$prevalence
  ), options[c("alpha", "p_adjust", "simulated")])
  if (!is.null(people$score)) {
    audit <- c(audit, trace_cutoffs(variables, people, options$target, options$alpha))
  }
  audit$notes <- c(people$notes, left_out_sentences(audit[["left_out"]], options$alpha)$notes,
                   cohort_notes(variables[-1], people, audit$cohorts),
                   cluster_notes(audit, variables), unadjusted_notes(audit$rates))
  audit$finding <- audit_finding(audit)
  new_result(audit, "difkit_audit")
}

describe_clusters <- function(people) {
  if (!is.null(people[["cluster"]])) {
    list(name = people$cluster_name, n = length(unique(people$cluster)))
  }
}

# The first of the `variables` holds everyone. It stands in for the cohorts if there are none.
audit_tables <- function(variables, people, options) {
  alpha <- options$alpha
  tallies <- lapply(variables, tally_errors, as.double(people$is_positive), people$counts)
  own <- if (length(variables) > 1) -1 else 1
  compared <- Map(compare_cohorts, variables[own], tallies[own], list(people), alpha)
  areas <- if (!is.null(people$score)) lapply(variables, compare_aucs, people, alpha)
  part <- function(results, name) lapply(results, `[[`, name)
  tests <- c(unlist(part(compared, "tests"), recursive = FALSE), part(areas[-1], "test"))
  tests <- overall_tests(if (own < 0) tests, alpha, options$p_adjust)
  rates <- flag_rates(stack_tables(part(compared, "rates")), tests, alpha, options$p_adjust)
  curves <- unlist(part(compared, "curves"), recursive = FALSE)
  list(
    rates = at_prevalence(rates, options$prevalence),
    overall = at_prevalence(rate_table(tallies[[1]], alpha)[1:8], options$prevalence),
    overall_tests = tests, curves = if (length(curves) > 0) stack_tables(curves),
    auc = if (!is.null(areas)) stack_tables(part(areas, "table")),
    shares = stack_tables(lapply(tallies[own], share_table, alpha)),
    case_shares = stack_tables(lapply(tallies[own], case_share_table, alpha)),
    prevalence = stack_tables(lapply(tallies, prevalence_test))[-1, ] |> as.list() |> list2DF(),
    cohorts = stack_tables(Map(count_table, variables[own], tallies[own]))
  )
}

warn_if_reversed <- function(audit) {
  overall <- audit$overall
  if (isTRUE(sum(overall$conf.low[overall$term %in% c("fnr", "fpr")]) > 1)) {
    warn(c(
      "The prediction is worse than chance. Does it run the other way?",
      i = "A case was read as {audit$meanings[[1]]}, and a positive as {audit$meanings[[2]]}.",
      i = if (!is.null(audit[["cutoff"]])) "{.arg direction} says which side is positive."
    ), "reversed_prediction")
  }
}
