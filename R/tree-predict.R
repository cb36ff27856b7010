#' Predict from a tree or a forest
#'
#' Columns are found by name, so their order and any others do not matter. Missing values are
#' allowed. A level that the model has not seen gives a warning that names it.
#'
#' @param object A model from [fit_tree()] or [fit_forest()].
#' @param newdata A data frame or matrix. Without it, the result is for the rows that the model was
#'   fitted to: a forest's out-of-bag predictions, or a tree's fitted values, which flatter it. Rows
#'   that were left out, or that every tree of a forest has seen, are then `NA`.
#' @param type String. `"prob"` is the probability of being a case. `"class"` is a case where that
#'   exceeds one half, written as in the outcome's column.
#' @param ... Must be empty.
#' @return A vector with an element for each row.
#' @examples
#' ados <- pool_ados_modules(ados_sim)
#' forest <- fit_forest(ados[-(1:5), ], "asd", trees = 100, exclude = "iq")
#' predict(forest, ados[1:5, ], type = "prob")
#' @export
predict.difkit_classifier <- function(object, newdata = NULL, type = c("class", "prob"), ...) {
  call <- environment()
  check_classifier(object, call)
  type <- match_choice(type)
  # ranger calls it `data` and tidymodels `new_data`. Ignoring those would return the wrong rows.
  if (...length() > 0) {
    abort("{.arg ...} must be empty. New rows go in {.arg newdata}.", "bad_argument")
  }
  probability <- if (is.null(newdata)) {
    object$fitted
  } else {
    coded <- code_new_data(object, newdata, call)
    unless_damaged(core_predict_trees(object$trees, coded, core_runtime("Predicting")), call)
  }
  if (type == "prob") probability else unname(object$values[1L + (probability > 0.5)])
}

#' Which predictors matter?
#'
#' Impurity importance, which Wolff et al. (2022) report, favours predictors with many values: age
#' offers far more splits than a rating from 0 to 2, and earns credit even where it is noise.
#' Permutation importance has no such bias, since it is measured on people whom a tree has not seen.
#' Correlated predictors share their credit under both.
#'
#' @param model A model from [fit_tree()] or [fit_forest()].
#' @param method String. `"permutation"` is the rise in a tree's Brier score when the predictor is
#'   shuffled, averaged over trees. `"impurity"` is the predictor's share of the fall in impurity,
#'   and sums to 1. The default is permutation, except for a single tree without `newdata`, which
#'   has seen everyone.
#' @param newdata A data frame of people whom the model has not seen, with their outcome. Without
#'   it, each tree of a forest uses those who were left out of its sample.
#' @return A data frame of `feature`, `importance` and `method`, most important first. `plot()` and
#'   `autoplot()` draw it.
#' @examples
#' forest <- fit_forest(pool_ados_modules(ados_sim), "asd", trees = 100, exclude = "iq")
#' head(feature_importance(forest))
#' head(feature_importance(forest, "impurity"))
#' @export
feature_importance <- function(model, method = NULL, newdata = NULL) {
  call <- environment()
  check_class(model, "difkit_classifier", "a model from {.fn fit_tree} or {.fn fit_forest}")
  check_classifier(model, call)
  can_permute <- inherits(model, "difkit_forest") || !is.null(newdata)
  method <- match_choice(method %||% if (can_permute) "permutation" else "impurity",
                         c("permutation", "impurity"), "method")
  if (method == "permutation" && !can_permute) {
    abort("A single tree has seen everyone, so permutation needs {.arg newdata}.", "bad_argument")
  }
  importance <- if (method == "impurity") model$impurity else permute_features(model, newdata, call)
  ranked <- order(importance, decreasing = TRUE)
  table <- new_table(feature = predictor_names(model$predictors)[ranked],
                     importance = importance[ranked], method = method)
  structure(table, class = c("difkit_importance", class(table)), simulated = model$simulated)
}

permute_features <- function(model, newdata, call) {
  runtime <- core_runtime("Shuffling predictors")
  if (is.null(newdata)) {
    return(unless_damaged(core_permutation_importance(
      model$trees, model$training, model$settings$sample_fraction, model$seed, runtime
    ), call))
  }
  coded <- code_labelled_data(model, newdata, call)
  # One shuffle for each tree is enough only if there are many trees.
  trees <- rep(model$trees, ceiling(30 / max(length(model$trees), 1)))
  unless_damaged(core_permutation_importance(trees, coded, 0, draw_seed(), runtime), call)
}

code_labelled_data <- function(model, newdata, call) {
  names <- column_names(newdata, call, "newdata")
  outcome <- c(outcome = match_column(model$outcome, names, "model", call))
  classes <- read_classes(newdata, outcome, names, model$positive, model$missing, call)
  check_strays(scans_of(classes), NULL, call)
  is_case <- classes$outcome$is_positive
  coded <- code_new_data(model, newdata, call)
  coded$columns <- lapply(coded$columns, `[`, !is.na(is_case))
  c(coded, list(is_case = is_case[!is.na(is_case)]))
}
