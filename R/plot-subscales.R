#' @rdname subscale_bias
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_subscale_bias <- function(object, ...) {
  rows <- subscale_figure_rows(object)
  groups <- nlevels(rows$group)
  dodge <- ggplot2::position_dodge(0.6)
  legend <- fit_label(attr(object, "group_name") %||% "")
  ggplot2::ggplot(rows, ggplot2::aes(.data$estimate, .data$label, colour = .data$group)) +
    ggplot2::geom_vline(xintercept = 0, colour = "grey30", linewidth = 0.3) +
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high),
                            position = dodge, na.rm = TRUE) +
    ggplot2::geom_point(ggplot2::aes(shape = .data$group), position = dodge, size = 2.2,
                        na.rm = TRUE) +
    ggplot2::facet_wrap("measure", scales = "free_x") +
    ggplot2::scale_y_discrete(limits = rev(levels(rows$label))) +
    ggplot2::scale_colour_manual(legend, values = safe_colours(groups), labels = fit_label) +
    ggplot2::scale_shape_manual(legend, values = rep_len(c(16, 17, 15, 18, 1, 2), groups),
                                labels = fit_label) +
    ggplot2::labs(x = "Above 0: the group scores lower, or is under-referred", y = NULL,
                  caption = subscale_caption(object)) +
    theme_difkit() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.2, "lines"))
}

#' @rdname subscale_bias
#' @export
plot.difkit_subscale_bias <- function(x, ...) {
  draw_autoplot(x, ...)
}

subscale_figure_rows <- function(table) {
  measures <- c(sDTF = "Total lower by (points)", referral_gap = "Referral gap per 1,000")
  rows <- as.data.frame(table)[table$term %in% names(measures), ]
  values <- c("estimate", "conf.low", "conf.high")
  rows[values] <- rows[values] * ifelse(rows$term == "sDTF", 1, 1000)
  rows$label <- as_levels(paste0(fit_label(rows$subscale), ifelse(
    is.na(rows$cutoff), "", paste0("\n(cut-off ", format_number(rows$cutoff), ")")
  )))
  rows$group <- as_levels(rows$group)
  rows$measure <- factor(measures[rows$term], measures)
  without_row_names(rows)
}

subscale_caption <- function(table) {
  notes <- c(
    simulated_caption(is_simulated(table)),
    sprintf("Against %s, at the same level of the general trait.",
            quote_text(attr(table, "reference") %||% "the reference")),
    if (has_intervals(table)) "Intervals: 95%, each on its own.",
    if (no_general_note %in% table$note) paste0("Nothing is shown, as ", no_general_note, ".")
  )
  fit_label(paste(notes, collapse = " "), 90, 20)
}
