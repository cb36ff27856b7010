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
#' **Repeats.** One cross-validation depends much on how its folds fell, so it is repeated, and each
#' person's errors are averaged. The tests have the variance within a single one plus that between
#' them, so repeats steady the result, and add no evidence.
#'
#' **A score.** A learner can beat a rule just by moving its cut-off. So give the score as `rule`,
#' with its `cutoff`. The score at its most accurate cut-off, tuned in the same folds, is then a
#' fourth classifier, and a learner is called more accurate only if it beats that too. The same
#' holds where the rule is plainly a cut-off on one of the predictors. A score with no `cutoff` is
#' itself the rule, at its tuned cut-off.
#'
#' Differences are rule minus learner, with the exact McNemar test and an adjusted Wald interval for
#' paired proportions, for everyone and within each cohort. P-values are adjusted by Holm's method.
#' Without `clusters`, each row is taken to be a different, independent person.
#'
#' @inheritSection audit_errors Which class is positive
#' @inheritSection fit_tree Predictors
#' @inheritParams audit_errors
#' @inheritParams fit_tree
#' @param rule String or position. The column of the rule's verdicts, which is never a predictor. Or
#'   that of its score, which is one unless it is left out.
#' @param protocol String. See the details.
#' @param cohorts Character or positions. Columns by which to compare and audit the classifiers, as
#'   in [audit_errors()]. They remain predictors unless they are in `exclude`.
#' @param grid Named list. Values to try in place of the default's, for any of `criterion`,
#'   `max_depth`, `min_split`, `min_leaf`, `ccp_alpha`, `trees` and `sample_fraction`.
#' @param strata String or position. For `"wolff2022"`, the column that the 80/20 split is
#'   stratified by. By default the IQ level, if a column is so named, or else the outcome.
#' @param bootstraps Whole number. For `"wolff2022"`, the number of bootstrap samples.
#' @param cutoff Number or `NULL`. The cut-off in use, if `rule` is a score.
#' @param clusters String or position. For `"nested"`, a column of three or more sites, families or
#'   the like. Folds then leave whole clusters out, and intervals and tests allow for them. It is no
#'   predictor.
#' @param repeats Whole number or `NULL`. How often to cross-validate. By default 10 times, and 40
#'   if a test of accuracy is close; or once in the paper's protocol.
#' @return A `difkit_comparison`; see [tidy.difkit_comparison()]. Its elements `tree` and `forest`
#'   are the tuned models, grown on everyone; `audits` has an audit for each classifier, from
#'   the first repeat; and `finding` is the result in plain sentences.
#' @inherit audit_errors references
#' @examples
#' ados <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
#' set.seed(1)
#' comparison <- compare_classifiers(ados, "asd", "margin", cutoff = 0, cohorts = "sex",
#'                                   exclude = "iq", repeats = 2)
#' comparison
#' comparison$tree
#' @export
compare_classifiers <- function(data, outcome, rule, protocol = c("nested", "wolff2022"),
                                cohorts = NULL, reference = NULL, grid = NULL, strata = NULL,
                                bootstraps = 200, predictors = NULL, exclude = NULL,
                                positive = NULL, missing = NULL, alpha = 0.05, cutoff = NULL,
                                direction = c("higher", "lower"), clusters = NULL, repeats = NULL) {
  call <- environment()
  protocol <- match_choice(protocol)
  direction <- match_choice(direction)
  if (!is.null(repeats)) check_number(repeats, 1, 1000, whole = TRUE)
  check_number(bootstraps, 0, 1e4, whole = TRUE)
  check_number(alpha, 1e-6, 0.5)
  grid <- read_grid(grid, call)
  score <- read_rule_score(data, rule, cutoff, direction, missing, call)
  clusters <- find_sampling(data, column_names(data, call), clusters, NULL, call)$clusters
  check_protocol(protocol, !is.null(score) && is.null(cutoff), clusters, call)
  learning <- read_learning_data(data, list(outcome = outcome, rule = rule), predictors, exclude,
                                 positive, missing, call, score, clusters$position)
  compared <- compared_people(data, cohorts, reference, clusters, learning, call)
  cluster <- compared$people[["cluster"]]
  check_cross_validation(learning, cluster, call)
  runtime <- core_runtime("Comparing classifiers")
  folds_runtime <- part_of(runtime, 0, 0.98)
  run <- if (protocol == "nested") {
    is_close <- function(runs) is.null(repeats) && is_close_call(runs, learning, compared, alpha)
    run_nested(learning$coded, grid, cluster, repeats %||% 10, is_close, folds_runtime)
  } else {
    run_wolff2022(learning$coded, grid, read_strata(data, strata, learning, call),
                  compared$people$is_positive, bootstraps, repeats %||% 1, folds_runtime)
  }
  new_comparison(learning, run, protocol, compared, alpha, part_of(runtime, 0.98, 1))
}

check_protocol <- function(protocol, lacks_cutoff, clusters, call) {
  if (protocol == "wolff2022" && lacks_cutoff) {
    abort("In the paper's protocol, a score needs its {.arg cutoff}.", "bad_argument", call)
  }
  if (protocol == "wolff2022" && !is.null(clusters)) {
    abort("The paper's protocol has no {.arg clusters}. Use {.code protocol = \"nested\"}.",
          "bad_argument", call)
  }
}

check_cross_validation <- function(learning, cluster, call) {
  cases <- sum(learning$coded$is_case)
  others <- length(learning$rows) - cases
  if (min(cases, others) < 10) {
    abort("Cross-validation needs 10 cases and 10 non-cases; there {cli::qty(cases)}{?is/are}
           {cases} and {others}.", "small_group", call)
  }
  for (name in names(learning$ids)) {
    column <- whole_column(learning$ids[[name]], name, learning$missing, call)
    ids <- by_row(replace(column$cells, column$absent, NA), column)[learning$rows]
    first <- match(ids, ids, incomparables = NA)
    fold_unit <- cluster %||% seq_along(ids)
    if (is_named_like_id(name) && any(fold_unit != fold_unit[first], na.rm = TRUE)) {
      abort(c(
        "Ids repeat in {.field {name}}, so a model would be tested on people it has seen.",
        i = "Keep one row for each person, or give the ids as {.arg clusters}. If the rows are
             different people, pass {.code exclude = {as_typed(c(learning$excluded, name), TRUE)}}."
      ), "repeated_id", call)
    }
  }
}

# The `people`, as an audit of the rule would have them, and their `cohorts`.
compared_people <- function(data, cohorts, reference, clusters, learning, call) {
  names <- column_names(data, call)
  roles <- vapply(learning$classes, function(class) match(class$name, names), 0L)
  sets <- read_cohort_columns(data, cohorts, roles, names, learning$missing, call)
  check_strays(c(cohort_scans(sets), learning$columns), learning$missing, call)
  classes <- list(outcome = learning$classes$outcome,
                  predicted = learning$classes$rule[c("name", "is_positive", "meaning")])
  people <- audited_people(classes, NULL, list(), call)
  people$cluster <- read_clusters(clusters, people$rows, sets, learning$missing, call)
  people$cluster_name <- clusters$name
  list(people = people, cohorts = read_cohorts(sets, reference, people, call))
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
