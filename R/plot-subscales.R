#' @rdname subscale_bias
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_subscale_bias <- function(object, ...) {
  rows <- subscale_figure_rows(object)
  ggplot2::ggplot(rows, ggplot2::aes(.data$label, .data$estimate)) +
    zero_line() +
    ranges_by_group(nlevels(rows$group)) +
    ggplot2::facet_wrap("measure", ncol = 1, scales = "free_y") +
    figure_labels(NULL, "Above 0: scores lower, or is under-referred", subscale_notes(object))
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
  rows$label <- as_levels(paste0(fit_label(rows$subscale,
                                           max(80 %/% length(unique(rows$subscale)), 8), 3), ifelse(
    is.na(rows$cutoff), "", paste0("\n(cut-off ", format_number(rows$cutoff), ")")
  )))
  rows$group <- as_levels(rows$group)
  rows$measure <- factor(measures[rows$term], measures)
  without_row_names(rows)
}

subscale_notes <- function(table) {
  c(
    simulated_caption(is_simulated(table)),
    sprintf("Against %s, at the same level of the general trait.",
            quote_text(attr(table, "reference") %||% "the reference")),
    if (has_intervals(table)) "Intervals: 95%, each on its own.",
    if (no_general_note %in% table$note) paste0("Nothing is shown, as ", no_general_note, ".")
  )
}
