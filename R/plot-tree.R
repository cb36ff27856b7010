#' Figures of a tree or a forest
#'
#' A tree is drawn as a flow chart, to be read from the left. A forest, or a table from
#' [feature_importance()], is drawn as bars. Pooled ADOS items are described in words.
#'
#' @param object,x A model from [fit_tree()] or [fit_forest()], or a table of importance.
#' @inheritParams tidy.difkit_tree
#' @param top Whole number or `Inf`. How many predictors to show.
#' @param ... Passed from `plot()` to `autoplot()`, and for a forest on to [feature_importance()].
#' @return A ggplot. `plot()` draws it and returns it invisibly.
#' @examples
#' plot(fit_tree(pool_ados_modules(ados_sim), "asd", max_depth = 3, exclude = "iq"))
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_tree <- function(object, max_depth = 5, merge = TRUE, ...) {
  nodes <- place_nodes(node_table(object, max_depth, merge, environment()))
  caption <- c(sprintf("Each box gives the share of cases (%s) among its people.", object$meaning),
               abridged_note(nodes, glance(object), max_depth), simulated_caption(object$simulated))
  ggplot2::ggplot(nodes, ggplot2::aes(.data$depth, .data$row)) +
    draw_branches(nodes) +
    ggplot2::geom_label(ggplot2::aes(label = .data$label, fill = .data$probability), size = 2.6,
                        hjust = 0, label.padding = ggplot2::unit(0.17, "lines")) +
    ggplot2::scale_fill_gradient2(low = "#F0A868", high = "#6FB7E0", midpoint = 0.5,
                                  limits = c(0, 1), guide = "none") +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(c(0.01, 0.25), c(0, 0.3))) +
    ggplot2::scale_y_reverse(expand = ggplot2::expansion(add = 1.2)) +
    ggplot2::labs(x = NULL, y = NULL, caption = paste(caption, collapse = "\n")) +
    theme_difkit() +
    ggplot2::theme(axis.text = ggplot2::element_blank(),
                   panel.grid.major = ggplot2::element_blank())
}

# Each node has a row of its own, between its two branches, so that no labels overlap.
place_nodes <- function(nodes) {
  row <- 2 * cumsum(nodes$leaf) - 1
  is_right <- which(nodes$node != nodes$parent + 1)
  row[nodes$parent[is_right]] <- 2 * cumsum(nodes$leaf)[is_right - 1]
  nodes$row <- row
  heading <- ifelse(nodes$leaf, paste0(toupper(verdict_words(nodes$positive)), ":"),
                    paste0(column_titles(nodes$feature), "?"))
  nodes$label <- sprintf("%s  %.0f%% of %s", heading, 100 * nodes$probability,
                         format_count(nodes$n))
  nodes
}

# A branch leaves its parent upwards or downwards, and turns right through its condition.
draw_branches <- function(nodes) {
  branches <- nodes[-1, ]
  branches$from <- nodes$row[branches$parent]
  branches$turn <- branches$depth - 0.95
  branches$condition <- vapply(strwrap(branches$condition, 24, simplify = FALSE), paste, "",
                               collapse = "\n")
  list(
    ggplot2::geom_segment(ggplot2::aes(.data$turn, .data$from, xend = .data$turn, yend = .data$row),
                          branches, colour = "grey55"),
    ggplot2::geom_segment(ggplot2::aes(.data$turn, xend = .data$depth, yend = .data$row),
                          branches, colour = "grey55"),
    ggplot2::geom_label(ggplot2::aes(.data$turn + 0.07, label = .data$condition), branches,
                        hjust = 0, size = 2.4, lineheight = 0.9, colour = "grey30",
                        label.padding = ggplot2::unit(0.12, "lines"),
                        label.r = ggplot2::unit(0, "lines"))
  )
}

#' @rdname autoplot.difkit_tree
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_forest <- function(object, top = 20, ...) {
  autoplot.difkit_importance(feature_importance(object, ...), top)
}

#' @rdname autoplot.difkit_tree
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_importance <- function(object, top = 20, ...) {
  check_number(top, 1, whole = TRUE)
  bars <- object[seq_len(min(top, nrow(object))), ]
  bars$feature <- factor(bars$feature, rev(bars$feature))
  measure <- c(impurity = "Share of the fall in impurity",
               permutation = "Rise in Brier score when shuffled")
  ggplot2::ggplot(bars, ggplot2::aes(.data$importance, .data$feature)) +
    ggplot2::geom_col(fill = safe_colours(1), width = 0.7, orientation = "y") +
    ggplot2::scale_y_discrete(NULL, labels = column_titles) +
    ggplot2::labs(x = measure[[bars$method[1]]],
                  caption = simulated_caption(is_simulated(object))) +
    theme_difkit()
}

#' @rdname autoplot.difkit_tree
#' @export
plot.difkit_classifier <- function(x, ...) {
  draw_autoplot(x, ...)
}

#' @rdname autoplot.difkit_tree
#' @export
plot.difkit_importance <- function(x, ...) {
  draw_autoplot(x, ...)
}
