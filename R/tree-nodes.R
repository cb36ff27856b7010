#' A tree's nodes in preorder
#' @param tree A `difkit_tree`.
#' @param max_depth Number. Nodes at this depth are shown as leaves.
#' @param merge Logical. Should branches whose leaves all give one verdict become leaves?
#' @param call Environment. The user's call.
#' @noRd
node_table <- function(tree, max_depth, merge, call) {
  check_tree(tree, call)
  check_number(max_depth, 1, whole = TRUE, call = call)
  check_flag(merge, call = call)
  stored <- tree$trees[[1]]
  is_case <- 2 * tree$node_cases > tree$node_n
  family <- trace_family(stored)
  leaf <- stored$feature == 0 | family$depth >= max_depth
  if (merge) {
    leaf <- merge_leaves(leaf, is_case, stored$right)
  }
  shown <- which(reached_nodes(leaf, family$parent))
  parent <- family$parent[shown]
  feature <- ifelse(leaf, NA_integer_, stored$feature)[shown]
  is_number <- vapply(tree$predictors, `[[`, "", "kind") == "number"
  new_table(
    node = seq_along(shown), parent = match(parent, shown), depth = family$depth[shown],
    condition = c(NA_character_, vapply(seq_along(shown)[-1], function(k) {
      describe_branch(tree, parent[k], left = shown[k] == parent[k] + 1)
    }, "")),
    feature = predictor_names(tree$predictors)[feature],
    threshold = ifelse(is_number[feature] %in% TRUE, stored$value[shown], NA_real_),
    n = tree$node_n[shown], cases = tree$node_cases[shown],
    probability = tree$node_cases[shown] / tree$node_n[shown], positive = is_case[shown],
    leaf = leaf[shown]
  )
}

trace_family <- function(stored) {
  parent <- rep(NA_integer_, length(stored$feature))
  depth <- integer(length(parent))
  for (node in which(stored$feature > 0)) {
    children <- c(node + 1L, stored$right[node])
    parent[children] <- node
    depth[children] <- depth[node] + 1L
  }
  list(parent = parent, depth = depth)
}

merge_leaves <- function(leaf, is_case, right) {
  for (node in rev(which(!leaf))) {
    leaf[node] <- leaf[node + 1] && leaf[right[node]] && is_case[node + 1] == is_case[right[node]]
  }
  leaf
}

reached_nodes <- function(leaf, parent) {
  reached <- seq_along(leaf) == 1
  for (node in which(!is.na(parent))) {
    reached[node] <- reached[parent[node]] && !leaf[parent[node]]
  }
  reached
}

# The values of a node's predictor that lead to one of its children, in words.
describe_branch <- function(tree, node, left) {
  stored <- tree$trees[[1]]
  predictor <- tree$predictors[[stored$feature[node]]]
  value <- stored$value[node]
  if (predictor$kind == "factor") {
    sides <- as.logical(stored$sides[value + 1 + seq_along(predictor$labels)])
    return(either(predictor$labels[sides == left]))
  }
  scale <- if (predictor$kind == "ordered") {
    stats::setNames(seq_along(predictor$labels), predictor$labels)
  } else if (!tree$has_missing[stored$feature[node]]) {
    column_scale(predictor$name)
  }
  values <- if (!is.null(scale)) {
    names(scale)[(scale <= value) == left]
  } else if (value < Inf) {
    paste(if (left) "<=" else ">", format_number(signif(value, 7)))
  } else if (left) {
    "any value"
  }
  with_missing <- tree$has_missing[stored$feature[node]] &&
    as.logical(stored$missing_left[node]) == left
  either(c(values, if (with_missing) "missing"))
}

either <- function(values) {
  if (length(values) > 6) {
    values <- c(values[1:5], paste(length(values) - 5, "others"))
  }
  toString(join_words(values, conjunction = "or"))
}
