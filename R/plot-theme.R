# The look that all figures share.
theme_difkit <- function() {
  ggplot2::theme_minimal(base_size = 11) +
    ggplot2::theme(
      legend.position = "bottom",
      panel.grid.minor = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_line(colour = "grey92", linewidth = 0.3),
      plot.background = ggplot2::element_rect(fill = "white", colour = NA),
      plot.caption = ggplot2::element_text(colour = "grey35", hjust = 0),
      plot.caption.position = "plot",
      plot.title.position = "plot",
      strip.text = ggplot2::element_text(face = "bold")
    )
}

#' Colour-blind safe colours: Okabe and Ito's while they last, then viridis
#' @param n Integer. How many.
#' @noRd
safe_colours <- function(n) {
  okabe_ito <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
  if (n <= length(okabe_ito)) okabe_ito[seq_len(n)] else grDevices::hcl.colors(n, "viridis")
}

draw_autoplot <- function(x, ...) {
  figure <- ggplot2::autoplot(x, ...)
  print(figure)
  invisible(figure)
}

# Totals are whole numbers, so their axis should be too.
whole_breaks <- function(limits) {
  breaks <- pretty(limits, if (diff(limits) <= 12) 8 else 5)
  breaks[breaks == round(breaks)]
}
