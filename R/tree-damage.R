#' Refuse a saved tree or forest whose parts do not fit together
#'
#' The bridge checks the nodes, and these check what only R reads.
#' @param model,tree A `difkit_classifier`; a `difkit_tree`.
#' @param call Environment. The user's call.
#' @noRd
check_classifier <- function(model, call) {
  check_format(model, call)
  sound <- length(model$trees) > 0 && length(model$values) == 2 &&
    length(model$impurity) == length(model$predictors) &&
    if (inherits(model, "difkit_tree")) has_tree_parts(model) else has_forest_parts(model)
  if (!isTRUE(sound)) abort_damaged(call)
}

has_tree_parts <- function(tree) {
  length(tree$trees) == 1 && length(tree$has_missing) == length(tree$predictors)
}

has_forest_parts <- function(forest) {
  is_number(forest$seed) && is_number(forest$settings$sample_fraction) &&
    length(forest$training$is_case) == forest$n &&
    length(forest$training$columns) == length(forest$predictors)
}

# Predicting for no one makes the bridge check the nodes.
check_tree <- function(tree, call) {
  check_classifier(tree, call)
  no_one <- code_predictors(rep(list(list(values = numeric())), length(tree$predictors)),
                            tree$predictors)
  unless_damaged(core_predict_trees(tree$trees, no_one, core_runtime("Checking")), call)
  stored <- tree$trees[[1]]
  if (!adds_up(tree$node_n, tree$n, stored) || !adds_up(tree$node_cases, tree$cases, stored)) {
    abort_damaged(call)
  }
}

# The root holds the total, and each split holds what its two children do.
adds_up <- function(counts, total, stored) {
  splits <- which(stored$feature > 0)
  is.numeric(counts) && length(counts) == length(stored$feature) && isTRUE(counts[1] == total) &&
    isTRUE(all(counts[splits] == counts[splits + 1] + counts[stored$right[splits]]))
}

unless_damaged <- function(expr, call) {
  tryCatch(expr, "std::domain_error" = function(error) abort_damaged(call))
}

abort_damaged <- function(call) {
  abort("The model is damaged. Fit it again.", "damaged", call)
}
