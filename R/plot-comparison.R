#' @rdname tidy.difkit_comparison
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_comparison <- function(object, type = c("rates", "shares"), ...) {
  check_format(object)
  type <- match_choice(type)
  table <- if (type == "rates" && is.null(object$audits)) {
    cbind(object$rates, variable = "", cohort = "Everyone")
  } else {
    (if (type == "rates") object[["within"]]) %||% stack_audits(object, type, environment())
  }
  titles <- classifier_titles[names(classifier_titles) %in% table$classifier]
  table$classifier <- factor(table$classifier, names(titles), titles)
  figure <- if (type == "rates") plot_error_rates(table, object$alpha) else plot_error_shares(table)
  figure + ggplot2::labs(caption = simulated_caption(object$simulated))
}

#' @rdname tidy.difkit_comparison
#' @export
plot.difkit_comparison <- function(x, ...) {
  draw_autoplot(x, ...)
}

classifier_titles <- c(rule = "Rule", score = "Score, tuned", tree = "Tree", forest = "Forest")
