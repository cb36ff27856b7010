#' Fit a classification tree or a random forest
#'
#' Both predict an outcome with two classes, and follow scikit-learn: exact splits at midpoints,
#' with `x <= t` to the left; entropy in bits; and, in a forest, probabilities averaged over trees.
#' By default a tree grows until its leaves are pure. For a short one, set `max_depth` and
#' `min_leaf`, or let [compare_classifiers()] tune them.
#'
#' @section Predictors:
#' Numbers, logicals, ordered factors and digits kept as text are split at a threshold. Other text
#' and factors, of up to 1,000 levels, are split into the best two sets of levels. At each split,
#' missing values go to the side that fits best; if the node saw none, they go to the larger side,
#' as does a level that it did not see. Of equally good splits, a tree takes the earliest column's.
#' There can be two million rows.
#'
#' By default every other column is a predictor, except for ids, dates and the results of
#' [score_ados()] or [score_items()]; printing the model lists these. A column that looks like a
#' serial number, or that is the outcome or the rule in another form, stops the fit with an error
#' that names it. Columns listed in `predictors` are not screened in this way. Dates kept as text,
#' and missing codes far outside a predictor, such as -99, are always refused.
#'
#' A warning names each predictor whose being missing gives the outcome away, as with a test that
#' only the cases took: its shares missing among cases and non-cases are 25 points apart, and their
#' odds differ ninefold. It is left out, unless it is listed in `predictors`.
#'
#' @inheritSection audit_errors Which class is positive
#' @inheritParams audit_errors
#' @param criterion String. The measure of impurity.
#' @param max_depth Whole number or `Inf`. The most splits on the way to a leaf.
#' @param min_split Whole number. The fewest people in a node that may split.
#' @param min_leaf Whole number. The fewest people in a leaf.
#' @param ccp_alpha Number. The penalty on a leaf in cost-complexity pruning, in units of impurity
#'   weighted by the share of the sample.
#' @param predictors Character or positions. The columns to predict from.
#' @param exclude Character or positions. Columns that are not to be predictors.
#' @param trees Whole number. The size of the forest.
#' @param mtry Whole number. The predictors that are drawn at each node. By default the square root
#'   of their number, rounded down.
#' @param sample_fraction Number. The size of each tree's bootstrap sample, as a share of the data.
#' @return A `difkit_tree` or a `difkit_forest`. See [predict.difkit_classifier()],
#'   [tidy.difkit_tree()], [autoplot.difkit_tree()] and [feature_importance()]. Like a fit by
#'   [stats::lm()], a forest holds the columns that it learnt from, so share it as you would share
#'   those.
#' @examples
#' ados <- pool_ados_modules(ados_sim)
#' fit_tree(ados, "asd", max_depth = 3, min_leaf = 8, exclude = "iq")
#'
#' set.seed(1)
#' fit_forest(ados, "asd", exclude = "iq")
#' @export
fit_tree <- function(data, outcome, criterion = c("gini", "entropy"), max_depth = Inf,
                     min_split = 2, min_leaf = 1, ccp_alpha = 0, predictors = NULL, exclude = NULL,
                     positive = NULL, missing = NULL) {
  call <- environment()
  criterion <- match_choice(criterion)
  settings <- tree_settings(criterion, max_depth, min_split, min_leaf, ccp_alpha, call)
  learning <- read_learning_data(data, list(outcome = outcome), predictors, exclude, positive,
                                 missing, call)
  grow_tree(learning, settings, core_runtime("Growing a tree"))
}

#' @rdname fit_tree
#' @export
fit_forest <- function(data, outcome, trees = 500, criterion = c("gini", "entropy"),
                       max_depth = Inf, min_split = 2, min_leaf = 1, ccp_alpha = 0, mtry = NULL,
                       sample_fraction = 1, predictors = NULL, exclude = NULL, positive = NULL,
                       missing = NULL) {
  call <- environment()
  criterion <- match_choice(criterion)
  settings <- tree_settings(criterion, max_depth, min_split, min_leaf, ccp_alpha, call)
  check_forest_size(trees, sample_fraction, call)
  learning <- read_learning_data(data, list(outcome = outcome), predictors, exclude, positive,
                                 missing, call)
  if (!is.null(mtry)) {
    check_number(mtry, 1, length(learning$predictors), whole = TRUE)
  }
  settings <- as_forest_settings(settings, learning$coded, sample_fraction, mtry)
  grow_forest(learning, settings, trees, core_runtime("Growing a forest"))
}

tree_settings <- function(criterion, max_depth, min_split, min_leaf, ccp_alpha, call) {
  check_number(max_depth, 1, whole = TRUE, call = call)
  check_number(min_split, 2, whole = TRUE, call = call)
  check_number(min_leaf, 1, whole = TRUE, call = call)
  check_number(ccp_alpha, 0, call = call)
  list(criterion = criterion, max_depth = as_limit(max_depth), min_split = as_limit(min_split),
       min_leaf = as_limit(min_leaf), ccp_alpha = ccp_alpha)
}

# The largest integer stands for no limit.
as_limit <- function(x) {
  as.integer(pmin(x, .Machine$integer.max))
}

check_forest_size <- function(trees, sample_fraction, call) {
  check_number(trees, 1, 1e5, whole = TRUE, call = call)
  check_number(sample_fraction, 0.001, 1, call = call)
}

# To the core, a single tree is a forest of one that sees every row and every predictor.
as_single_settings <- function(settings, coded) {
  c(settings, list(mtry = length(coded$columns), sample_fraction = 0))
}

as_forest_settings <- function(settings, coded, sample_fraction, mtry = NULL) {
  mtry <- mtry %||% floor(sqrt(length(coded$columns)))
  c(settings, list(mtry = mtry, sample_fraction = sample_fraction))
}

core_settings <- function(settings) {
  c(settings[names(settings) != "criterion"], list(use_entropy = settings$criterion == "entropy"))
}

#' @param learning List from `read_learning_data()`.
#' @param settings List from `tree_settings()`.
#' @param runtime List from `core_runtime()`.
#' @noRd
grow_tree <- function(learning, settings, runtime) {
  coded <- learning$coded
  single <- core_settings(as_single_settings(settings, coded))
  grown <- core_grow_trees(coded, single, 1L, 0L, runtime)
  fitted <- core_predict_trees(grown$trees, coded, runtime)
  new_classifier(learning, settings, grown, fitted, "difkit_tree", list(
    node_n = grown$n, node_cases = grown$cases, has_missing = vapply(coded$columns, anyNA, NA)
  ))
}

grow_forest <- function(learning, settings, trees, runtime) {
  seed <- draw_seed()
  grown <- core_grow_trees(learning$coded, core_settings(settings), trees, seed, runtime)
  out_of_bag <- replace(grown$out_of_bag, is.nan(grown$out_of_bag), NA)
  new_classifier(learning, settings, grown, out_of_bag, "difkit_forest",
                 list(seed = seed, training = learning$coded))
}

new_classifier <- function(learning, settings, grown, fitted, class, extra) {
  is_case <- learning$coded$is_case
  average <- function(x) ratio_or_na(sum(x, na.rm = TRUE), sum(!is.na(x)))
  new_result(c(list(
    trees = grown$trees, settings = settings, predictors = learning$predictors,
    impurity = grown$importance / max(sum(grown$importance), 1e-9),
    fitted = replace(rep(NA_real_, learning$n_rows), learning$rows, fitted),
    n = length(is_case), cases = sum(is_case), error = average((fitted > 0.5) != is_case),
    brier = average((fitted - is_case)^2), outcome = learning$classes$outcome$name,
    meaning = learning$classes$outcome$meaning, positive = learning$classes$outcome$stated
  ), learning[c("values", "missing", "notes", "simulated")], extra), c(class, "difkit_classifier"))
}
