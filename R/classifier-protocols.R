# Each protocol returns every row's `fold` and out-of-sample `probabilities`, its `tunings`, and the
# `final` one, for the models that are grown on everyone.

#' @param coded List for the core.
#' @param grid List from `read_grid()`.
#' @param runtime List from `core_runtime()`.
#' @noRd
run_nested <- function(coded, grid, runtime) {
  rows <- seq_along(coded$is_case)
  fold <- assign_folds(coded$is_case, 5)
  splits <- split_by_fold(rows, fold)
  samples <- c(lapply(splits, `[[`, "train"), list(rows))
  tunings <- lapply(seq_along(samples), function(k) {
    part <- part_of(runtime, 0.14 * (k - 1), 0.14 * k)
    tune_classifiers(coded, samples[[k]], grid, tune_full_forest, part)
  })
  names(tunings) <- c(paste("fold", seq_along(splits)), "everyone")
  probabilities <- cross_predict(coded, splits, tunings[1:5], part_of(runtime, 0.84, 1))
  list(fold = fold, tunings = tunings, final = tunings$everyone, probabilities = probabilities)
}

#' @param strata Integer. What the 80/20 split is stratified by.
#' @param rule Logical. The rule's verdicts.
#' @noRd
run_wolff2022 <- function(coded, grid, strata, rule, bootstraps, runtime) {
  rows <- seq_along(coded$is_case)
  held_out <- split_by_fold(rows, assign_folds(strata, 5))[[1]]
  tuned <- tune_classifiers(coded, held_out$train, grid, tune_forest, part_of(runtime, 0, 0.1))
  tested <- predict_splits(coded, list(held_out), tuned, part_of(runtime, 0.1, 0.11))
  fold <- assign_folds(coded$is_case, 5)
  splits <- split_by_fold(rows, fold)
  list(
    fold = fold, tunings = list("training set" = tuned), final = tuned,
    test = new_table(classifier = classifier_names, n = length(held_out$test), accuracy = vapply(
      c(list(rule[held_out$test]), tested), accuracy_on, 0, coded$is_case[held_out$test]
    )),
    probabilities = cross_predict(coded, splits, list(tuned), part_of(runtime, 0.11, 0.15)),
    bootstrap = bootstrap_forest(coded, rule, tuned$forest, bootstraps, part_of(runtime, 0.15, 1))
  )
}

classifier_names <- c("rule", "tree", "forest")

accuracy_on <- function(probability, is_case) {
  mean((probability > 0.5) == is_case)
}

cross_predict <- function(coded, splits, tunings, runtime) {
  back <- order(unlist(lapply(splits, `[[`, "test")))
  predict <- function(learner, from, to) {
    tuned <- lapply(tunings, `[[`, learner)
    by_split <- predict_splits(coded, splits, tuned, part_of(runtime, from, to))
    unlist(by_split, use.names = FALSE)[back]
  }
  list(tree = predict("tree", 0, 0.1), forest = predict("forest", 0.1, 1))
}

# The paper draws 900 of its 1,084 people, stratified by diagnosis, and tests on those not drawn.
bootstrap_forest <- function(coded, rule, forest, bootstraps, runtime) {
  if (bootstraps == 0) {
    return(NULL)
  }
  classes <- split(seq_along(rule), coded$is_case)
  splits <- lapply(seq_len(bootstraps), function(replicate) {
    train <- unlist(lapply(classes, function(rows) {
      rows[ceiling(length(rows) * stats::runif(round(length(rows) * 900 / 1084)))]
    }), use.names = FALSE)
    times <- tabulate(train, length(rule))
    list(train = rep.int(seq_along(rule), times), test = which(times == 0))
  })
  tests <- lapply(splits, `[[`, "test")
  truths <- lapply(tests, function(test) coded$is_case[test])
  accuracy <- function(predictions) unlist(Map(accuracy_on, predictions, truths))
  by_rule <- accuracy(lapply(tests, function(test) rule[test]))
  by_forest <- accuracy(predict_splits(coded, splits, list(forest), runtime))
  new_table(replicate = seq_len(bootstraps), n = lengths(tests), rule = by_rule, forest = by_forest,
            difference = by_rule - by_forest)
}
