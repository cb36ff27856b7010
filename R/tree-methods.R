#' Tables of a tree or a forest
#'
#' @param x A model from [fit_tree()] or [fit_forest()].
#' @param max_depth Whole number or `Inf`. Nodes at this depth are shown as leaves.
#' @param merge Logical. Should a branch whose leaves all give the same verdict be shown as one
#'   leaf?
#' @param ... For a forest, passed from `tidy()` to [feature_importance()].
#' @return `tidy()` of a tree has a row for each `node`, parents first: its `parent` and `depth`;
#'   the `condition` on the parent's feature that leads to it; the `feature` and `threshold` that it
#'   splits on; its `n` people, `cases` and their `probability`; its verdict, `positive`; and
#'   whether it is a `leaf`. `tidy()` of a forest is its [feature_importance()].
#'
#'   `glance()` has one row, with a tree's `training_error` or a forest's `oob_error` and
#'   `oob_brier`, which are measured out of bag.
#' @examples
#' tree <- fit_tree(pool_ados_modules(ados_sim), "asd", max_depth = 2, exclude = "iq")
#' tidy(tree)
#' glance(tree)
#' @export
tidy.difkit_tree <- function(x, max_depth = Inf, merge = FALSE, ...) {
  node_table(x, max_depth, merge, environment())
}

#' @rdname tidy.difkit_tree
#' @export
tidy.difkit_forest <- function(x, ...) {
  feature_importance(x, ...)
}

#' @rdname tidy.difkit_tree
#' @export
glance.difkit_tree <- function(x, ...) {
  check_tree(x, environment())
  stored <- x$trees[[1]]
  new_table(
    nobs = x$n, cases = x$cases, predictors = length(x$predictors),
    leaves = sum(stored$feature == 0), depth = max(trace_family(stored)$depth),
    training_error = x$error, simulated = x$simulated
  )
}

#' @rdname tidy.difkit_tree
#' @export
glance.difkit_forest <- function(x, ...) {
  check_classifier(x, environment())
  new_table(
    nobs = x$n, cases = x$cases, predictors = length(x$predictors), trees = length(x$trees),
    mtry = x$settings$mtry, oob_error = x$error, oob_brier = x$brier, simulated = x$simulated
  )
}

#' @importFrom stats nobs
#' @export
nobs.difkit_classifier <- function(object, ...) {
  object$n
}

#' @rdname tidy.difkit_tree
#' @export
print.difkit_tree <- function(x, max_depth = 5, merge = TRUE, ...) {
  nodes <- node_table(x, max_depth, merge, environment())
  summary <- glance(x)
  print_model_heading(x, "Classification tree")
  write_paragraphs(sprintf(
    "It has %s %s, and is right for %s of the people it learnt from. Expect less in new people.",
    format_count(summary$leaves), if (summary$leaves == 1) "leaf" else "leaves",
    show_share(1 - x$error)
  ))
  writeLines(c("", "Share of cases in each branch:", node_lines(nodes)))
  write_notes(c(abridged_note(nodes, summary, max_depth), x$notes))
  invisible(x)
}

print_model_heading <- function(x, title) {
  write_paragraphs(sprintf(
    "%s for %s%s: %s, %s of them cases, and %s %s.", title, x$meaning,
    simulated_tag(x$simulated), count_people(x$n), format_count(x$cases),
    format_count(length(x$predictors)), if (length(x$predictors) == 1) "predictor" else "predictors"
  ))
}

node_lines <- function(nodes) {
  verb <- ifelse(grepl("^[<>]", nodes$condition), "", "is ")
  question <- paste0(column_titles(nodes$feature)[nodes$parent], " ", verb, nodes$condition)
  question[1] <- "Everyone"
  sprintf(
    "%s%s: %s of %s%s", strrep("  ", nodes$depth), question, show_share(nodes$probability),
    format_count(nodes$n), ifelse(nodes$leaf, paste(" ->", verdict_words(nodes$positive)), "")
  )
}

verdict_words <- function(positive) {
  ifelse(positive, "case", "non-case")
}

abridged_note <- function(nodes, summary, max_depth) {
  if (summary$depth > max_depth) {
    sprintf("Only the first %d of the tree's %d levels are shown.", max_depth, summary$depth)
  } else if (sum(nodes$leaf) < summary$leaves) {
    "Neighbouring leaves with the same verdict are shown as one."
  }
}

#' @export
print.difkit_forest <- function(x, ...) {
  check_classifier(x, environment())
  print_model_heading(x, paste("Random forest of", format_count(length(x$trees)), "trees"))
  write_paragraphs(sprintf(
    "Out of bag, it is right for %s of them, with a Brier score of %s.",
    show_share(1 - x$error), show_figure("%.3f", x$brier)
  ))
  write_notes(x$notes)
  invisible(x)
}

#' @export
summary.difkit_classifier <- function(object, ...) {
  glance(object)
}
