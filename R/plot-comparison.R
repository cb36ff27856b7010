#' @rdname tidy.difkit_comparison
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_comparison <- function(object, type = c("rates", "shares"), ...) {
  check_format(object)
  type <- match_choice(type)
  table <- if (type == "rates" && is.null(object$audits)) {
    cbind(object$rates, variable = "", cohort = "Everyone")
  } else {
    stack_audits(object, type, environment())
  }
  table$classifier <- factor(table$classifier, classifier_names, c("Rule", "Tree", "Forest"))
  figure <- if (type == "rates") plot_error_rates(table, object$alpha) else plot_error_shares(table)
  figure + ggplot2::labs(caption = simulated_caption(object$simulated))
}

#' @rdname tidy.difkit_comparison
#' @export
plot.difkit_comparison <- function(x, ...) {
  draw_autoplot(x, ...)
}
