#' @rdname test_information
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_information <- function(object, ...) {
  groups <- unique(object$group)
  measures <- c("Information", "Standard error")
  curves <- new_table(
    group = factor(object$group, groups), theta = object$theta,
    measure = rep(measures, each = nrow(object)), value = c(object$information, object$std.error)
  )
  # Errors grow without limit in the tails, and would flatten the part that matters.
  curves$value[curves$measure == measures[2] & curves$value > 5 * min(object$std.error)] <- NA
  legend <- attr(object, "group_name")
  ggplot2::ggplot(curves, ggplot2::aes(.data$theta, .data$value, colour = .data$group)) +
    information_marks(length(unique(object$theta)), length(groups), legend) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::facet_wrap(ggplot2::vars(.data$measure), scales = "free_y") +
    ggplot2::scale_colour_manual(legend, values = safe_colours(length(groups))) +
    ggplot2::labs(x = "Trait level", y = NULL, caption = simulated_caption(is_simulated(object))) +
    theme_difkit() +
    ggplot2::theme(legend.position = if (length(groups) > 1) "bottom" else "none")
}

#' @rdname test_information
#' @export
plot.difkit_information <- function(x, ...) {
  draw_autoplot(x, ...)
}

information_marks <- function(levels, groups, legend) {
  if (levels == 1) {
    return(ggplot2::geom_point(na.rm = TRUE))
  }
  list(
    ggplot2::geom_line(ggplot2::aes(linetype = .data$group), linewidth = 0.7, na.rm = TRUE),
    ggplot2::scale_linetype_manual(legend, values = rep_len(1:6, groups))
  )
}
