#' @exportS3Method ggplot2::autoplot
autoplot.difkit_dimensionality <- function(object, ...) {
  components <- object$eigenvalues
  if (nrow(components) == 0) {
    abort("No group has enough varying items for a scree plot.", "no_data")
  }
  kinds <- c("Observed", "By chance (95th percentile)")
  points <- new_table(
    group = as_levels(components$group), component = components$component,
    eigenvalue = c(components$eigenvalue, components$chance),
    kind = as_levels(rep(kinds, each = nrow(components)))
  )
  ggplot2::ggplot(points, ggplot2::aes(.data$component, .data$eigenvalue, colour = .data$kind)) +
    ggplot2::geom_line(ggplot2::aes(linetype = .data$kind)) +
    ggplot2::geom_point(data = points[points$kind == kinds[1], ], show.legend = FALSE) +
    ggplot2::scale_colour_manual(values = safe_colours(2)) +
    ggplot2::scale_x_continuous(breaks = component_breaks(max(points$component))) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Principal component", y = "Eigenvalue", colour = NULL, linetype = NULL,
                  caption = simulated_caption(object$simulated)) +
    theme_difkit() +
    if (!is.null(object$group_name)) ggplot2::facet_wrap("group")
}

component_breaks <- function(last) {
  if (last <= 12) seq_len(last) else c(1, pretty(c(1, last))[-1])
}

#' @export
plot.difkit_dimensionality <- function(x, ...) {
  draw_autoplot(x, ...)
}
