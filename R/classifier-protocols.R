# Each protocol returns its `repeats`, each with every row's `fold` and out-of-sample
# `probabilities`; its `tunings`; and the `final` one, for the models that are grown on everyone.

#' @param coded List for the core.
#' @param grid List from `read_grid()`.
#' @param cluster Integer or `NULL`. Each row's.
#' @param repeats Integer.
#' @param is_close Function of the repeats so far. Does the result call for `more_repeats`?
#' @param runtime List from `core_runtime()`.
#' @noRd
run_nested <- function(coded, grid, cluster, repeats, is_close, runtime) {
  run <- function(count, from, to) {
    ends <- seq(from, to, length.out = count + 1)
    lapply(seq_len(count), function(r) {
      nested_once(coded, grid, cluster, part_of(runtime, ends[r], ends[r + 1]))
    })
  }
  runs <- run(repeats, 0, 0.6)
  if (is_close(runs)) runs <- c(runs, run(more_repeats, 0.6, 0.97))
  final <- tune_classifiers(coded, seq_along(coded$is_case), grid, tune_full_forest,
                            part_of(runtime, 0.97, 1), cluster)
  list(repeats = runs, tunings = c(runs[[1]]$tunings, list(everyone = final)), final = final)
}

more_repeats <- 30

nested_once <- function(coded, grid, cluster, runtime) {
  rows <- seq_along(coded$is_case)
  fold <- draw_folds(coded, cluster, rows, 5)
  splits <- split_by_fold(rows, fold)
  tunings <- lapply(seq_along(splits), function(k) {
    part <- part_of(runtime, 0.16 * (k - 1), 0.16 * k)
    tune_classifiers(coded, splits[[k]]$train, grid, tune_full_forest, part, cluster)
  })
  list(fold = fold, tunings = stats::setNames(tunings, paste("fold", seq_along(splits))),
       probabilities = cross_predict(coded, splits, tunings, part_of(runtime, 0.8, 1)))
}

#' @param strata Integer. What the 80/20 split is stratified by.
#' @param rule Logical. The rule's verdicts.
#' @noRd
run_wolff2022 <- function(coded, grid, strata, rule, bootstraps, repeats, runtime) {
  rows <- seq_along(coded$is_case)
  held_out <- split_by_fold(rows, assign_folds(strata, 5))[[1]]
  tuned <- tune_classifiers(coded, held_out$train, grid, tune_forest, part_of(runtime, 0, 0.1))
  tested <- predict_splits(coded, list(held_out), tuned, part_of(runtime, 0.1, 0.11))
  runs <- lapply(seq_len(repeats), function(r) {
    fold <- assign_folds(coded$is_case, 5)
    part <- part_of(runtime, 0.11 + 0.04 * (r - 1) / repeats, 0.11 + 0.04 * r / repeats)
    list(fold = fold,
         probabilities = cross_predict(coded, split_by_fold(rows, fold), list(tuned), part))
  })
  list(
    repeats = runs, tunings = list("training set" = tuned), final = tuned,
    test = new_table(
      classifier = c("rule", learner_names), n = length(held_out$test),
      accuracy = vapply(c(list(rule[held_out$test]), tested), accuracy_on, 0,
                        coded$is_case[held_out$test])
    ),
    bootstrap = bootstrap_forest(coded, rule, tuned$forest, bootstraps, part_of(runtime, 0.15, 1))
  )
}

learner_names <- c("tree", "forest")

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
