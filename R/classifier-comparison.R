#' The one constructor of a comparison
#' @param learning List from `read_learning_data()`.
#' @param run List from a protocol.
#' @param compared List from `compared_people()`.
#' @noRd
new_comparison <- function(learning, run, protocol, compared, alpha, runtime) {
  people <- compared$people
  score <- rule_score(learning)
  runs <- verdicts_by_repeat(run$repeats, people, score)
  public <- withhold(people, compared$cohorts)
  left_out <- if (people$left_out > 0) left_out_table(public$people, public$variables)
  shown <- lapply(runs, function(x) x[people$rows %in% public$people$rows, , drop = FALSE])
  comparison <- c(compare_overall(shown, public$people, alpha), list(
    within = compare_within(shown, public, alpha),
    tuning = tuning_table(run$tunings), test = run$test, bootstrap = run$bootstrap,
    predictions = prediction_table(run$repeats[[1]], runs, learning), left_out = left_out,
    audits = audit_classifiers(runs, compared, alpha, learning$simulated),
    tree = grow_tree(learning, run$final$tree$settings, runtime),
    forest = grow_forest(learning, run$final$forest$settings, run$final$forest$trees, runtime),
    score = describe_score(score, people$is_case), clusters = describe_clusters(people),
    protocol = protocol, repeats = length(run$repeats), n = length(public$people$rows),
    cases = sum(public$people$is_case),
    meanings = vapply(learning$classes, `[[`, "", "meaning"), simulated = learning$simulated
  ))
  lost <- left_out_sentences(left_out, alpha)
  comparison$notes <- c(learning$notes, lost$notes, withheld_note(public$people),
                        rival_notes(comparison, learning))
  comparison$finding <- comparison_finding(comparison, lost$finding)
  new_result(comparison, "difkit_comparison")
}

compare_overall <- function(runs, people, alpha) {
  everyone <- with_cohort_cells(everyone_variable(people), people)
  tables <- list(
    rates = overall_rates(runs, everyone, people, alpha),
    skill = skill_table(runs, everyone, alpha),
    against_score = if (!is.null(runs[["score"]])) {
      overall_rates(runs[c("score", learner_names)], everyone, people, alpha)
    },
    alpha = alpha
  )
  c(tables, list(verdicts = judge_classifiers(tables)))
}

# After ten repeats, other folds move a p-value near .05 by a factor of two or so.
is_close_call <- function(repeats, learning, compared, alpha) {
  runs <- verdicts_by_repeat(repeats, compared$people, rule_score(learning))
  p <- compare_overall(runs, compared$people, alpha)$verdicts$p.adjusted
  any(p > alpha / 2.5 & p < alpha * 2.5)
}

# For each classifier, a matrix of people by repeats.
verdicts_by_repeat <- function(repeats, people, score) {
  each <- function(verdict) vapply(repeats, verdict, people$is_case)
  runs <- c(list(rule = each(function(run) people$is_positive)),
            sapply(learner_names, function(name) {
              each(function(run) run$probabilities[[name]] > 0.5)
            }, simplify = FALSE))
  if (!is.null(score)) {
    runs[[if (score$has_cutoff) "score" else "rule"]] <- each(function(run) {
      cross_cutoffs(run$fold, score$values, people$is_case)
    })
  }
  runs
}

compare_within <- function(runs, public, alpha) {
  if (length(public$variables) > 0) {
    variables <- lapply(public$variables, with_cohort_cells, public$people)
    within_cohorts(runs, variables, public$people, alpha)
  }
}

prediction_table <- function(first, runs, learning) {
  verdicts <- lapply(runs, function(x) x[, 1])
  columns <- c(list(fold = first$fold, outcome = learning$coded$is_case), verdicts[1:3],
               stats::setNames(first$probabilities, c("tree_prob", "forest_prob")),
               verdicts[-(1:3)])
  list2DF(lapply(columns, `[`, match(seq_len(learning$n_rows), learning$rows)))
}

audit_classifiers <- function(runs, compared, alpha, simulated) {
  if (length(compared$cohorts$variables) > 0) {
    Map(function(verdicts, name) {
      people <- compared$people
      people$is_positive <- verdicts[, 1]
      people$names[["predicted"]] <- name
      people$meanings[["predicted"]] <- paste("the", name)
      new_audit(people, compared$cohorts,
                list(alpha = alpha, p_adjust = "holm", simulated = simulated))
    }, runs, names(runs))
  }
}

rival_notes <- function(comparison, learning) {
  score <- comparison[["score"]]
  c(
    if (!is.null(score) && is.null(learning$classes$rule[["score"]])) {
      sprintf("The rule is a cut-off on %s, which is taken as its score.", score$name)
    } else if (isFALSE(score$has_cutoff) && !is.na(score$cutoff)) {
      sprintf("Tuned on everyone, the rule is %s.", tuned_rule(score))
    },
    if (!is.null(comparison$clusters)) {
      sprintf("Folds leave out whole clusters, of which there are %s (%s).",
              format_count(comparison$clusters$n), comparison$clusters$name)
    }
  )
}
