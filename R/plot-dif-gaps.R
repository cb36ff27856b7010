#' The rows of some focal groups, with `group` as a factor in their order
#' @param table Data frame with a column `group`.
#' @param groups Character. Labels, the reference first.
#' @noRd
focal_rows <- function(table, groups) {
  table$group <- factor(table$group, groups[-1])
  without_row_names(table[!is.na(table$group), ])
}

#' An axis title that names a difference, and says what a positive one means
#' @param model A `difkit_model`.
#' @param groups Character. Labels, the reference first.
#' @param what String. The quantity.
#' @param side String. Where the positive values lie.
#' @noRd
difference_title <- function(model, groups, what, side) {
  focal <- focal_name(model, groups)
  reference <- name_in_title(model, groups[1])
  if (nchar(reference) + nchar(focal) > 28) reference <- "reference"
  sprintf("%s, %s minus %s\n(%s 0: %s scores lower)", what, reference, focal, side, focal)
}

focal_name <- function(model, groups) {
  if (length(groups) > 2) "this group" else name_in_title(model, groups[2])
}

has_intervals <- function(table) {
  !all(is.na(table$conf.low))
}

#' The caption's sentences on the intervals, or on why there are none
#' @param model A `difkit_model`.
#' @param table Data frame. The plotted values.
#' @param sentences Character. What to say if there are intervals.
#' @noRd
interval_caption <- function(model, table, sentences) {
  if (is_equal_by_assumption(model)) {
    "Every item is an anchor, so the groups are equal by assumption, not by evidence."
  } else if (has_intervals(table)) {
    sentences
  }
}

interval_band <- function(table) {
  if (has_intervals(table)) {
    ggplot2::geom_ribbon(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high),
                         fill = safe_colours(1), alpha = 0.22)
  }
}

plot_dtf <- function(model, groups, cutoff, draws) {
  theta <- trait_grid(model, model$design$groups, 71)
  curves <- focal_rows(dtf(model, theta, draws = draws, simultaneous = TRUE), groups)
  curves <- curves[!is.na(curves$estimate), ]
  at <- first_crossing(expected_totals(model, groups[1], theta), theta, cutoff %||% NA)
  marked <- isTRUE(at >= min(theta) & at <= max(theta))
  notes <- c(
    interval_caption(model, curves, "Band: 95%, for the whole curve at once."),
    if (any(uncompared_items(model$design))) "Only the items that both groups answered count.",
    if (marked) sprintf("Dashed line: where the reference group's expected total is %s.", cutoff)
  )
  ggplot2::ggplot(curves, ggplot2::aes(.data$theta, .data$estimate)) +
    interval_band(curves) +
    zero_line() +
    list(if (marked) ggplot2::geom_vline(xintercept = at, colour = "grey30", linetype = "dashed")) +
    ggplot2::geom_line(colour = safe_colours(1), linewidth = 0.8) +
    trait_axis() +
    model_labels(model, trait_title(model),
                 difference_title(model, groups, "Total", "above"), notes, FALSE) +
    focal_panels(model, groups)
}

plot_referral_gaps <- function(model, groups, rule, draws) {
  gaps <- focal_rows(referral_gaps(model, draws, rule$direction), groups)
  unjudged <- anyNA(gaps$estimate)
  gaps <- gaps[!is.na(gaps$estimate), ]
  gaps[c("margin.low", "margin.high")] <- equivalent_gaps(gaps$positive_rate, rule$margin)
  in_use <- gaps[gaps$cutoff %in% effective_cutoff(gaps$cutoff, rule), ]
  notes <- c(
    interval_caption(model, gaps, "Intervals: 95%, for each cut-off on its own."),
    margin_note(rule$margin),
    if (!is.null(rule$cutoff)) sprintf("Diamond: the cut-off of %s.", rule$cutoff),
    if (unjudged) "A group whose total cannot be compared with the reference's has no gaps."
  )
  x <- sprintf("Cut-off (a total at or %s it screens positive)",
               if (rule$direction == "higher") "above" else "below")
  y <- sprintf("Referral gap per 1,000\n(above 0: %s under-referred)",
               focal_name(model, groups))
  ggplot2::ggplot(gaps, ggplot2::aes(.data$cutoff, .data$estimate)) +
    margin_band() +
    zero_line() +
    gap_layers(gaps, length(groups) - 1) +
    point_ranges(in_use, colour = safe_colours(2)[2], shape = 18, size = 4.5) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::scale_y_continuous(labels = function(share) format_number(signif(1000 * share, 6))) +
    model_labels(model, x, y, notes, FALSE) +
    focal_panels(model, groups)
}

margin_band <- function() {
  ggplot2::geom_ribbon(ggplot2::aes(ymin = .data$margin.low, ymax = .data$margin.high),
                       fill = "grey50", alpha = 0.16)
}

margin_note <- function(margin) {
  sprintf("Grey zone: %s of %s.", if (is.null(margin)) "referral ratios" else "gaps",
          describe_margin(margin))
}

# A cut-off between two possible totals acts as the nearest positive one.
effective_cutoff <- function(totals, rule) {
  if (rule$direction == "higher") {
    min(totals[totals >= rule$cutoff], Inf)
  } else {
    max(totals[totals <= rule$cutoff], -Inf)
  }
}

# Points while there is room for them, else a line.
gap_layers <- function(gaps, focal) {
  if (nrow(gaps) / focal * panel_columns(focal) <= 50) {
    return(point_ranges(gaps, colour = safe_colours(1), size = 1.8))
  }
  gap_curve(gaps)
}

gap_curve <- function(gaps) {
  list(interval_band(gaps), ggplot2::geom_line(colour = safe_colours(1), linewidth = 0.7))
}

point_ranges <- function(table, colour, ...) {
  list(
    ggplot2::geom_linerange(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high),
                            table[!is.na(table$conf.low), ], colour = colour, linewidth = 0.6),
    ggplot2::geom_point(data = table, colour = colour, ...)
  )
}

standing_labels <- c("Anchor", "Not flagged", "Flagged for DIF", "Flagged for DIF", "Not tested")

plot_item_effects <- function(model, items, groups, draws) {
  effects <- focal_rows(item_effects(model, draws = draws), groups)
  focal <- length(groups) - 1
  sizes <- apply(matrix(effects$unsigned, ncol = focal), 1, max, 0, na.rm = TRUE)
  shown <- items %||% largest_items(sizes, 40 %/% ceiling(focal / panel_columns(focal)))
  standing <- item_standing(effects$anchor, effects$flagged)
  effects$standing <- factor(standing, item_standings, standing_labels)
  effects$item <- factor(effects$item, model$design$items[shown])
  effects <- without_row_names(effects[!is.na(effects$item) & !is.na(effects$signed), ])
  notes <- c(
    if (is.null(items)) omission_note(model, shown),
    "Points: mean differences.",
    interval_caption(model, effects, paste0(
      "Lines: 95% intervals", if (chooses_anchors(model)) ", which allow for error in the link", "."
    )),
    "Ticks: mean absolute differences, which are larger where the curves cross."
  )
  x <- difference_title(model, groups, "Expected item score", "right of")
  ggplot2::ggplot(effects, ggplot2::aes(.data$signed, .data$item, colour = .data$standing)) +
    effect_layers(effects) +
    ggplot2::scale_y_discrete(limits = rev, labels = function(names) fit_label(names, 32, 1),
                              guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    model_labels(model, x, NULL, notes, FALSE) +
    focal_panels(model, groups)
}

effect_layers <- function(effects) {
  by_standing <- function(values) stats::setNames(values, unique(standing_labels))
  colours <- by_standing(c("grey45", safe_colours(2), "grey45"))
  list(
    ggplot2::geom_vline(xintercept = 0, colour = "grey30", linewidth = 0.3),
    ggplot2::geom_point(ggplot2::aes(x = ifelse(.data$signed < 0, -1, 1) * .data$unsigned),
                        shape = "|", size = 3.5, show.legend = FALSE),
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high),
                            effects[!is.na(effects$conf.low), ], linewidth = 0.6,
                            show.legend = FALSE),
    ggplot2::geom_point(ggplot2::aes(shape = .data$standing), size = 2.3, fill = "white"),
    ggplot2::scale_colour_manual(NULL, values = colours),
    ggplot2::scale_shape_manual(NULL, values = by_standing(c(22, 21, 16, 4))),
    ggplot2::scale_x_continuous(n.breaks = 5, guide = ggplot2::guide_axis(check.overlap = TRUE))
  )
}
