# Table 2 of Wolff et al. (2022).
default_grid <- list(
  max_depth = c(2, 3, 4, 5, 7, 10, 15), ccp_alpha = c(0, 0.1, 0.5, 1, 5, 10),
  criterion = c("gini", "entropy"), min_split = c(2, 3, 4, 5, 10), min_leaf = c(1, 2, 4, 8, 16),
  trees = 2^(1:8), sample_fraction = c(0.3, 0.5, 0.7, 0.8, 1)
)

#' The default grid with the user's changes, checked and in ascending order
#' @param grid The user's argument.
#' @param call Environment. The user's call.
#' @noRd
read_grid <- function(grid, call) {
  if (length(grid) == 0) {
    return(default_grid)
  }
  if (!all(is.vector(grid, "list"), !is.null(names(grid)), lengths(grid) > 0)) {
    abort("{.arg grid} must be a named list of the values to try.", "bad_argument", call)
  }
  match_items(names(grid), names(default_grid), "grid", call, "setting")
  grid <- replace(default_grid, names(grid), grid)
  for (k in seq_len(max(lengths(grid)))) {
    x <- lapply(grid, function(values) values[[min(k, length(values))]])
    criterion <- match_choice(x$criterion, default_grid$criterion, "criterion", call)
    tree_settings(criterion, x$max_depth, x$min_split, x$min_leaf, x$ccp_alpha, call)
    check_forest_size(x$trees, x$sample_fraction, call)
  }
  lapply(grid, function(x) if (is.character(x)) unique(x) else sort(unique(unlist(x))))
}

# Fold numbers that spread each stratum evenly.
assign_folds <- function(strata, folds) {
  fold <- integer(length(strata))
  fold[order(strata, stats::runif(length(strata)))] <- rep_len(seq_len(folds), length(strata))
  fold
}

#' Fold numbers for some rows: whole clusters if there are any, and else stratified by the outcome
#' @param coded List for the core.
#' @param cluster Integer or `NULL`. Each row's.
#' @noRd
draw_folds <- function(coded, cluster, rows, folds) {
  if (is.null(cluster)) {
    return(assign_folds(coded$is_case[rows], folds))
  }
  sizes <- tabulate(cluster[rows])
  # Each cluster goes to the smallest fold so far, roughly the largest first.
  ranked <- order(-sizes * stats::rexp(length(sizes)))[seq_len(sum(sizes > 0))]
  filled <- numeric(folds)
  fold <- integer(length(sizes))
  for (k in ranked) {
    fold[k] <- which.min(filled)
    filled[fold[k]] <- filled[fold[k]] + sizes[k]
  }
  fold[cluster[rows]]
}

split_by_fold <- function(rows, fold) {
  lapply(seq_len(max(fold)), function(k) list(train = rows[fold != k], test = rows[fold == k]))
}

#' Choose the settings of a tree and of a forest by four-fold cross-validation
#' @param coded List for the core.
#' @param rows Integer. The only rows that may be looked at.
#' @param grid List from `read_grid()`.
#' @param tuner Function: `tune_forest()` or `tune_full_forest()`.
#' @param runtime List from `core_runtime()`.
#' @param cluster Integer or `NULL`. Each row's.
#' @return A list of `tree` and `forest`, each with its `settings`, `trees` and `accuracy`.
#' @noRd
tune_classifiers <- function(coded, rows, grid, tuner, runtime, cluster = NULL) {
  splits <- split_by_fold(rows, draw_folds(coded, cluster, rows, 4))
  tree <- tune_tree(coded, splits, grid, part_of(runtime, 0, 0.1))
  list(tree = tree, forest = tuner(coded, splits, tree$settings, grid, part_of(runtime, 0.1, 1)))
}

# The runtime of a step that fills one stretch of the progress bar.
part_of <- function(runtime, from, to) {
  list(threads = runtime$threads,
       progress = function(share) runtime$progress(from + share * (to - from)))
}

# Only the criterion and the leaf size change the splits. The other settings are read off the
# deepest tree, so that the paper's 2,100 need ten trees for each fold.
tune_tree <- function(coded, splits, grid, runtime) {
  limits <- expand.grid(min_split = as_limit(grid$min_split), max_depth = as_limit(grid$max_depth),
                        ccp_alpha = grid$ccp_alpha)
  growths <- expand.grid(min_leaf = grid$min_leaf, criterion = grid$criterion,
                         stringsAsFactors = FALSE)
  settings <- Map(tree_settings, growths$criterion, max(grid$max_depth), min(grid$min_split),
                  growths$min_leaf, 0, list(NULL))
  trials <- cross_trials(splits, lapply(settings, as_single_settings, coded))
  accuracy <- mean_over_folds(core_try_limits(coded, trials, limits, runtime), length(splits))
  # Of tied settings, scikit-learn's grid search takes the first in this order.
  limit <- c(row(accuracy))
  growth <- c(col(accuracy))
  best <- order(-accuracy, limits$ccp_alpha[limit],
                match(growths$criterion, grid$criterion)[growth],
                limits$max_depth[limit], growths$min_leaf[growth], limits$min_split[limit])[1]
  chosen <- replace(settings[[growth[best]]], names(limits), limits[limit[best], ])
  list(settings = chosen, trees = 1, accuracy = accuracy[best])
}

# A forest of trees like `tree`. Smaller forests are the first trees of the largest.
tune_forest <- function(coded, splits, tree, grid, runtime) {
  settings <- lapply(grid$sample_fraction, as_forest_settings, settings = tree, coded = coded)
  trials <- cross_trials(splits, settings, sizes = grid$trees)
  accuracy <- Map(function(probability, trial) {
    colMeans((probability > 0.5) == coded$is_case[trial$test])
  }, try_sizes(coded, trials, runtime), trials)
  accuracy <- mean_over_folds(accuracy, length(splits))
  best <- which.max(accuracy)
  list(settings = settings[[col(accuracy)[best]]], trees = grid$trees[row(accuracy)[best]],
       accuracy = accuracy[best])
}

# Limits that suit a lone tree can cripple a forest, and the best number of trees is always the
# most. So only the sample fraction is tuned, on forests of a quarter of the size.
tune_full_forest <- function(coded, splits, tree, grid, runtime) {
  full <- tree_settings(tree$criterion, Inf, 2, 1, 0, NULL)
  size <- max(grid$trees)
  tuned <- tune_forest(coded, splits, full, replace(grid, "trees", ceiling(size / 4)), runtime)
  replace(tuned, "trees", size)
}

# Each of the settings on each split.
cross_trials <- function(splits, settings, ...) {
  Map(function(split, settings) c(split, list(settings = settings, ...)),
      splits, rep(lapply(unname(settings), core_settings), each = length(splits)))
}

# A column for each of the settings. Rounding lets equal accuracies tie.
mean_over_folds <- function(accuracies, folds) {
  by_fold <- array(unlist(accuracies),
                   c(length(accuracies[[1]]), folds, length(accuracies) / folds))
  round(colMeans(aperm(by_fold, c(2, 1, 3))), 12)
}

try_sizes <- function(coded, trials, runtime) {
  core_try_sizes(coded, trials, vapply(trials, function(trial) draw_seed(), 0L), runtime)
}

#' Probabilities for each split's test rows, from a model grown on its training rows
#' @param tuned List with, for each split, a `tree` or a `forest` from `tune_classifiers()`.
#' @noRd
predict_splits <- function(coded, splits, tuned, runtime) {
  try_sizes(coded, Map(function(split, model) {
    settings <- model$settings
    if (is.null(settings$mtry)) {
      settings <- as_single_settings(settings, coded)
    }
    c(split, list(settings = core_settings(settings), sizes = model$trees))
  }, splits, tuned), runtime)
}
