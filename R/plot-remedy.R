#' The titles and the theme of a remedy's figure
#' @param context List. From `remedy_context()`.
#' @inheritParams model_labels
#' @noRd
remedy_labels <- function(context, x, y, notes) {
  figure_labels(x, y, c(simulated_caption(context$data$simulated), notes, context$notes,
                        note_on(context$covariates, "Adjusted for %s.")))
}

whole_remedy_context <- function(object, columns, call = parent.frame()) {
  if (!is_whole_remedy(object, columns)) {
    abort("{.arg object} must keep all of its columns to be plotted.", "bad_argument", call)
  }
  attr(object, "context")
}

#' @rdname fair_cutoff
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_cutoffs <- function(object, ...) {
  context <- whole_remedy_context(object, cutoffs_columns)
  advised <- as.data.frame(object)[!is.na(object$cutoff), ]
  groups <- c(context$groups[1], advised$group)
  gaps <- focal_rows(attr(object, "candidates"), groups)
  advised <- focal_rows(advised, groups)
  totals <- unique(gaps$cutoff)
  now <- effective_cutoff(totals, context$rule)
  shown <- range(match(c(now, advised$cutoff), totals)) + c(-2, 2)
  gaps <- gaps[match(gaps$cutoff, totals) %in% shown[1]:shown[2], ]
  notes <- c("Intervals: 95%. Diamond: the cut-off to use.",
             sprintf("Dashed line: the reference's, %s.", now))
  y <- sprintf("Referral gap that is left, per 1,000\n(above 0: %s under-referred)",
               focal_name(context, groups))
  ggplot2::ggplot(without_row_names(gaps), ggplot2::aes(.data$cutoff, .data$estimate)) +
    zero_line() +
    ggplot2::geom_vline(xintercept = now, colour = "grey30", linetype = "dashed") +
    point_ranges(gaps, colour = safe_colours(1), size = 1.8) +
    point_ranges(advised, colour = safe_colours(2)[2], shape = 18, size = 4.5) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::scale_y_continuous(labels = function(share) format_number(signif(1000 * share, 6))) +
    remedy_labels(context, paste("Cut-off for", focal_name(context, groups)), y, notes) +
    focal_panels(context, groups)
}

#' @rdname score_crosswalk
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_crosswalk <- function(object, ...) {
  context <- whole_remedy_context(object, crosswalk_columns)
  groups <- c(context$groups[1], unique(object$group))
  added <- focal_rows(new_table(
    group = object$group, total = object$total, estimate = object$equivalent - object$total,
    conf.low = object$conf.low - object$total, conf.high = object$conf.high - object$total
  ), groups)
  cutoff <- context$rule$cutoff
  notes <- c("Intervals: 95%, for each total on its own.",
             sprintf("Dashed line: the cut-off of %s.", cutoff))
  y <- paste("Points to add, for the equivalent total\nof", name_in_title(context, groups[1]))
  ggplot2::ggplot(added, ggplot2::aes(.data$total, .data$estimate)) +
    zero_line() +
    lapply(cutoff, \(x) ggplot2::geom_vline(xintercept = x, colour = "grey30", linetype = 2)) +
    gap_layers(added, length(groups) - 1) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    remedy_labels(context, paste("Total of", focal_name(context, groups)), y, notes) +
    focal_panels(context, groups)
}

form_measures <- c("Referral gap per 1,000 (above 0: under-referred)", "Reliability",
                   "Agreement with the whole test, %")

#' @rdname fair_short_form
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_short_form <- function(object, ...) {
  forms <- check_format(object)$forms
  context <- object$context
  measure <- factor(form_measures, form_measures)
  gaps <- new_table(
    measure = measure[1], size = forms$size, group = as_levels(group_label(context, forms$group)),
    estimate = 1000 * forms$estimate, conf.low = 1000 * forms$conf.low,
    conf.high = 1000 * forms$conf.high
  )
  sizes <- forms[!duplicated(forms$size), ]
  accuracy <- new_table(measure = rep(measure[-1], each = nrow(sizes)), size = sizes$size,
                        estimate = c(sizes$reliability, 100 * sizes$agreement))
  accuracy <- accuracy[!is.na(accuracy$estimate), ]
  notes <- "Intervals: 95%. Dashed line: the form that was chosen."
  ggplot2::ggplot(gaps, ggplot2::aes(.data$size, .data$estimate)) +
    zero_line(measure = measure[1]) +
    ggplot2::geom_vline(xintercept = length(object$items), colour = "grey30", linetype = 2) +
    ranges_by_group(nlevels(gaps$group)) +
    list(if (nrow(sizes) > 1) ggplot2::geom_line(data = accuracy, colour = "grey45")) +
    ggplot2::geom_point(data = accuracy, colour = "grey30", size = 1.2) +
    ggplot2::facet_wrap("measure", ncol = 1, scales = "free_y") +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    remedy_labels(context, "Items in the form", NULL, notes)
}

#' @rdname fair_cutoff
#' @export
plot.difkit_cutoffs <- function(x, ...) {
  draw_autoplot(x, ...)
}

#' @rdname score_crosswalk
#' @export
plot.difkit_crosswalk <- function(x, ...) {
  draw_autoplot(x, ...)
}

#' @rdname fair_short_form
#' @export
plot.difkit_short_form <- function(x, ...) {
  draw_autoplot(x, ...)
}

# A remedy's figure straight from a fit. `groups` are labels, the reference first.
plot_remedy <- function(model, type, groups, rule) {
  shown <- function(table) table[table$group %in% groups, ]
  remedy <- switch(type,
    fair_cutoff = shown(fair_cutoff(model, rule$cutoff, rule$margin, rule$direction)),
    crosswalk = shown(score_crosswalk(model)),
    short_form = fair_short_form(model, cutoff = rule$cutoff, margin = rule$margin,
                                 direction = rule$direction)
  )
  if (type == "short_form") remedy$forms <- shown(remedy$forms)
  ggplot2::autoplot(remedy)
}
