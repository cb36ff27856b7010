#' Would a tree or a forest do better than the rule?
#'
#' Tunes a classification tree and a random forest, predicts each person from models that have not
#' seen them, and compares those predictions with a rule's, person by person.
#'
#' @details
#' Tuning is a four-fold search for the most accurate settings. The default grid is Table 2 of Wolff
#' et al. (2022): 2,100 trees and 40 forests.
#'
#' * `"nested"` tunes afresh inside each of five outer folds, so nothing that is chosen depends on
#'   the people who are then predicted. Its forest has the grid's largest size and fully grown
#'   trees, since limits that suit a lone tree can cripple a forest; the sample fraction is tuned.
#' * `"wolff2022"` is the paper's protocol. On 80% of the people it tunes a tree, and then a forest
#'   of such trees, and it tests both on the other 20%. It then predicts everyone by five-fold
#'   cross-validation, including the people it tuned on, which flatters the learners. Last, it grows
#'   the tuned forest on bootstrap samples of 83% of the data (900 of 1,084), and compares it with
#'   the rule on those not drawn.
#'
#' Differences are rule minus learner, with the exact McNemar test and an adjusted Wald interval for
#' paired proportions. The p-values of the two learners are adjusted by Holm's method. The tests
#' take the fitted models as given, and each row as a different person.
#'
#' @inheritSection audit_errors Which class is positive
#' @inheritSection fit_tree Predictors
#' @inheritParams audit_errors
#' @inheritParams fit_tree
#' @param rule String or position. The column of the rule's verdicts. It is never a predictor.
#' @param protocol String. See the details.
#' @param cohorts Character or positions. Columns by which to audit all three classifiers, as in
#'   [audit_errors()]. They remain predictors unless they are in `exclude`.
#' @param grid Named list. Values to try in place of the default's, for any of `criterion`,
#'   `max_depth`, `min_split`, `min_leaf`, `ccp_alpha`, `trees` and `sample_fraction`.
#' @param strata String or position. For `"wolff2022"`, the column that the 80/20 split is
#'   stratified by. By default the IQ level, if a column is so named, or else the outcome.
#' @param bootstraps Whole number. For `"wolff2022"`, the number of bootstrap samples.
#' @return A `difkit_comparison`; see [tidy.difkit_comparison()]. Its elements `tree` and `forest`
#'   are the tuned models, grown on everyone; `audits` has an audit for each classifier; and
#'   `finding` is the result in plain sentences.
#' @inherit audit_errors references
#' @examples
#' ados <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
#' set.seed(1)
#' comparison <- compare_classifiers(ados, "asd", "positive", cohorts = "sex", exclude = "iq")
#' comparison
#' comparison$tree
#' @export
compare_classifiers <- function(data, outcome, rule, protocol = c("nested", "wolff2022"),
                                cohorts = NULL, reference = NULL, grid = NULL, strata = NULL,
                                bootstraps = 200, predictors = NULL, exclude = NULL,
                                positive = NULL, missing = NULL, alpha = 0.05) {
  call <- environment()
  protocol <- match_choice(protocol)
  check_number(bootstraps, 0, 1e4, whole = TRUE)
  check_number(alpha, 1e-6, 0.5)
  grid <- read_grid(grid, call)
  learning <- read_learning_data(data, list(outcome = outcome, rule = rule), predictors, exclude,
                                 positive, missing, call)
  check_cross_validation(learning, call)
  variables <- comparison_cohorts(data, cohorts, reference, learning, call)
  runtime <- core_runtime("Comparing classifiers")
  folds_runtime <- part_of(runtime, 0, 0.98)
  run <- if (protocol == "nested") {
    run_nested(learning$coded, grid, folds_runtime)
  } else {
    run_wolff2022(learning$coded, grid, read_strata(data, strata, learning, call),
                  learning$classes$rule$is_positive[learning$rows], bootstraps, folds_runtime)
  }
  new_comparison(learning, run, protocol, variables, alpha, part_of(runtime, 0.98, 1))
}

check_cross_validation <- function(learning, call) {
  cases <- sum(learning$coded$is_case)
  others <- length(learning$rows) - cases
  if (min(cases, others) < 10) {
    abort("Cross-validation needs 10 cases and 10 non-cases; there {cli::qty(cases)}{?is/are}
           {cases} and {others}.", "small_group", call)
  }
  for (name in names(learning$ids)) {
    column <- whole_column(learning$ids[[name]], name, learning$missing, call)
    ids <- by_row(replace(column$cells, column$absent, NA), column)[learning$rows]
    if (is_named_like_id(name) && anyDuplicated(ids, incomparables = NA)) {
      abort(c(
        "Ids repeat in {.field {name}}, so a model would be tested on people it has seen.",
        i = "Keep one row for each person. If the rows are different people, pass
             {.code exclude = {as_typed(c(learning$excluded, name), TRUE)}}."
      ), "repeated_id", call)
    }
  }
}

comparison_cohorts <- function(data, cohorts, reference, learning, call) {
  if (is.null(cohorts)) {
    return(NULL)
  }
  names <- column_names(data, call)
  roles <- vapply(learning$classes, function(class) match(class$name, names), 0L)
  cohorts <- match_cohorts(cohorts, roles, names, call)
  columns <- read_label_columns(data, cohorts, names, learning, call)
  read_cohorts(columns, reference, list(rows = learning$rows, is_case = learning$coded$is_case),
               call)
}

read_label_columns <- function(data, positions, names, learning, call) {
  columns <- read_group_columns(data, positions, names[positions], learning$missing, NULL, call)
  check_strays(c(scans_of(columns), learning$columns), learning$missing, call)
  columns
}

read_strata <- function(data, strata, learning, call) {
  names <- column_names(data, call)
  position <- if (is.null(strata)) {
    grep("^iq[ ._]?level$", names, ignore.case = TRUE)[1]
  } else {
    match_column(strata, names, "strata", call)
  }
  if (is.na(position)) {
    return(learning$coded$is_case)
  }
  read_label_columns(data, position, names, learning, call)[[1]]$index[learning$rows]
}

#' @param learning List from `read_learning_data()`.
#' @param run List from a protocol.
#' @param variables List from `read_cohorts()`, or `NULL`.
#' @noRd
new_comparison <- function(learning, run, protocol, variables, alpha, runtime) {
  is_case <- learning$coded$is_case
  verdicts <- c(list(rule = learning$classes$rule$is_positive[learning$rows]),
                lapply(run$probabilities, `>`, 0.5))
  predictions <- c(list(fold = run$fold, outcome = is_case), verdicts,
                   stats::setNames(run$probabilities, c("tree_prob", "forest_prob")))
  comparison <- list(
    rates = paired_rates(verdicts, is_case, alpha), skill = skill_table(verdicts, is_case, alpha),
    tuning = tuning_table(run$tunings), test = run$test, bootstrap = run$bootstrap,
    predictions = list2DF(lapply(predictions, `[`, match(seq_len(learning$n_rows), learning$rows))),
    audits = if (!is.null(variables)) audit_classifiers(verdicts, learning, variables, alpha),
    tree = grow_tree(learning, run$final$tree$settings, runtime),
    forest = grow_forest(learning, run$final$forest$settings, run$final$forest$trees, runtime),
    protocol = protocol, n = length(is_case), cases = sum(is_case), alpha = alpha,
    meanings = vapply(learning$classes, `[[`, "", "meaning"), notes = learning$notes,
    simulated = learning$simulated
  )
  comparison$finding <- comparison_finding(comparison)
  new_result(comparison, "difkit_comparison")
}

audit_classifiers <- function(verdicts, learning, variables, alpha) {
  outcome <- learning$classes$outcome
  Map(function(verdict, name) {
    people <- list(
      is_case = learning$coded$is_case, is_positive = verdict,
      left_out = learning$n_rows - length(verdict),
      names = c(outcome = outcome$name, predicted = name),
      meanings = c(outcome = outcome$meaning, predicted = paste("the", name))
    )
    new_audit(people, variables, alpha, "holm", learning$simulated)
  }, verdicts, names(verdicts))
}
