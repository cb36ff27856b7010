#' Expected scores, as the answers are coded
#' @param model A `difkit_model`.
#' @param group String. A group's label.
#' @param theta Numeric. Trait levels.
#' @return A matrix of trait levels by items.
#' @noRd
expected_scores <- function(model, group, theta) {
  design <- model$design
  points <- core_item_curves(as_reported(model), match(group, design$groups), theta)
  design$unit * points + rep(design$lowest, each = length(theta))
}

expected_totals <- function(model, group, theta) {
  rowSums(expected_scores(model, group, theta)[, model$design$summed, drop = FALSE])
}

plot_item_curves <- function(model, items, groups) {
  design <- model$design
  theta <- trait_grid(model, groups, 81)
  scores <- lapply(groups, expected_scores, model = model, theta = theta)
  shown <- items %||% largest_items(curve_gaps(model, scores, theta), 24)
  curves <- item_curve_table(design, lapply(scores, function(x) x[, shown]), shown, groups, theta)
  is_chance <- all(unlist(design$values[shown]) %in% 0:1)
  notes <- c(if (is.null(items)) omission_note(model, shown), shared_note(model),
             if (!all(design$modelled[shown, match(groups, design$groups)])) {
               "An item has no curve in a group where it is not modelled."
             })
  ggplot2::ggplot(curves, ggplot2::aes(.data$theta, .data$score)) +
    trait_axis() +
    ggplot2::expand_limits(y = range(unlist(design$values[shown]), if (is_chance) 0:1)) +
    ggplot2::scale_y_continuous(breaks = if (is_chance) 0:2 / 2 else whole_breaks) +
    model_labels(model, trait_title(model),
                 if (is_chance) "Probability of scoring 1" else "Expected item score", notes) +
    panels("item", panel_columns(length(shown)), function(...) item_titles(model, ...)) +
    if (length(groups) <= most_line_styles) group_lines(model, groups) else crowd_lines(model)
}

shared_note <- function(model) {
  if (is_linked(model) && is_equal_by_assumption(model)) {
    "Every item is an anchor, so the groups' curves coincide."
  }
}

# Each item's largest mean gap from the reference. Unlinked curves cannot be compared.
curve_gaps <- function(model, scores, theta) {
  gaps <- lapply(scores, function(x) colSums(abs(x - scores[[1]]) * stats::dnorm(theta)))
  do.call(pmax, gaps) * is_linked(model)
}

item_curve_table <- function(design, scores, shown, groups, theta) {
  cells <- expand.grid(theta = theta, item = shown, group = match(groups, design$groups))
  group <- factor(design$groups[cells$group], groups)
  curves <- new_table(
    item = factor(design$items[cells$item], design$items[shown]), group = group, style = group,
    theta = cells$theta, score = unlist(scores)
  )
  curves[design$modelled[cbind(cells$item, cells$group)], ]
}

item_titles <- function(model, names, width) {
  flagged <- seq_along(model$design$items) %in% which(as.logical(model$results$tests$flagged))
  standing <- item_standing(anchor_flags(model) & is_linked(model), flagged)
  marks <- c(" (anchor)", "", " (DIF)", " (DIF)")[standing]
  marks <- marks[match(names, model$design$items)]
  paste0(fit_label(names, width, 3),
         ifelse(nchar(names) + nchar(marks) > width + 2, sub(" ", "\n", marks), marks))
}

# Too many groups to tell apart: the reference stands out against the rest.
crowd_lines <- function(model) {
  reference <- model$design$groups[1]
  styles <- c(paste(name_in_title(model, reference), "(reference)"), "Each other group")
  line <- function(style, is_reference, width) {
    rows <- function(curves) curves[(curves$group == reference) == is_reference, ]
    ggplot2::geom_line(ggplot2::aes(group = .data$group, colour = !!style), rows, linewidth = width)
  }
  list(line(styles[2], FALSE, 0.25), line(styles[1], TRUE, 0.8),
       ggplot2::scale_colour_manual(NULL, values = c("black", "#56B4E9"), limits = styles))
}

#' One curve per group: together, or if they are many, each beside the reference in its own panel
#' @param model A `difkit_model`.
#' @param curves Data frame with `group`, a factor whose first level is the reference, and `theta`.
#' @param y String. The column to draw.
#' @param behind List. Layers that go under the curves.
#' @param labels List. From `model_labels()`.
#' @noRd
plot_group_curves <- function(model, curves, y, behind, labels) {
  groups <- levels(curves$group)
  styles <- groups
  curves$style <- curves$group
  paired <- length(groups) > most_line_styles
  if (paired) {
    styles <- c(paste(name_in_title(model, groups[1]), "(reference)"), "This group")
    rows <- split(seq_len(nrow(curves)), curves$group)
    pairs <- lapply(rows[-1], function(focal) c(rows[[1]], focal))
    curves <- curves[unlist(pairs), ]
    curves$panel <- factor(rep(groups[-1], lengths(pairs)), groups[-1])
    curves$style <- styles[1 + (curves$group != groups[1])]
  }
  ggplot2::ggplot(curves, ggplot2::aes(.data$theta, .data[[y]])) +
    behind + trait_axis() + labels + group_lines(model, styles) +
    if (paired) focal_panels(model, groups, "panel")
}

plot_test_curves <- function(model, groups, cutoff) {
  theta <- trait_grid(model, groups, 201)
  totals <- lapply(groups, expected_totals, model = model, theta = theta)
  curves <- new_table(group = factor(rep(groups, each = length(theta)), groups), theta = theta,
                      score = unlist(totals))
  marks <- if (!is.null(cutoff)) cutoff_marks(model, groups, cutoff, theta, totals)
  labels <- model_labels(model, trait_title(model), "Expected total score",
                         c(shared_note(model), marks$note))
  plot_group_curves(model, curves, "score", marks$layers, labels) +
    ggplot2::expand_limits(y = total_range(model$design)) +
    if (length(groups) <= most_line_styles) ggplot2::scale_y_continuous(breaks = whole_breaks)
}

# A line at the cut-off and, for a few groups, one down from where each curve meets it.
cutoff_marks <- function(model, groups, cutoff, theta, totals) {
  at <- vapply(totals, first_crossing, 0, theta = theta, level = cutoff)
  met <- !is.na(at) & length(groups) <= most_line_styles
  whose <- if (length(model$design$groups) > 1) sprintf(" (%s)", name_in_title(model, groups))
  where <- if (any(met)) {
    paste(", expected at trait level", join_words(paste0(format_fixed(at), whose)[met]))
  }
  list(
    note = paste0("Grey line: the cut-off of ", cutoff, where, "."),
    layers = list(
      ggplot2::geom_hline(yintercept = cutoff, colour = "grey45", linewidth = 0.4),
      ggplot2::geom_segment(ggplot2::aes(xend = .data$theta, yend = -Inf),
                            new_table(theta = at[met], score = cutoff), colour = "grey45",
                            linewidth = 0.3)
    )
  )
}

# Where a curve first rises to `level`, by linear interpolation; `NA` if it does not.
first_crossing <- function(curve, theta, level) {
  k <- match(TRUE, curve[-1] >= level & curve[-length(curve)] < level)
  theta[k] + (theta[2] - theta[1]) * (level - curve[k]) / (curve[k + 1] - curve[k])
}

plot_densities <- function(model, groups) {
  grid <- core_densities(as_reported(model), 240L)
  traits <- group_traits(model)
  cells <- expand.grid(node = seq_along(grid$nodes), group = match(groups, traits$group))
  sd <- traits$sd[cells$group]
  curves <- new_table(
    group = factor(traits$group[cells$group], groups),
    theta = traits$mean[cells$group] + sd * grid$nodes[cells$node],
    density = grid$weights[as.matrix(cells)] / (sd * (grid$nodes[2] - grid$nodes[1]))
  )
  note <- if (model$design$density == "normal") "The normal shape is assumed, not estimated."
  labels <- model_labels(model, trait_title(model), "Fitted density of respondents", note)
  plot_group_curves(model, curves, "density", NULL, labels) +
    ggplot2::coord_cartesian(xlim = trait_grid(model, groups, 2))
}
