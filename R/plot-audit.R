#' Figures of an audit
#'
#' @param object,x A `difkit_audit`, from [audit_errors()].
#' @param type String.
#' * `"rates"`: each cohort's two error rates, with their intervals.
#' * `"shares"`: the errors as shares of the whole cohort, as in Figure 2 of Wolff et al. (2022).
#' * `"cohorts"`: how cases and non-cases spread over the cohorts, as in their Figure 1.
#' * `"cutoffs"`: for a score, both error rates across cut-offs, with the pair of cut-offs.
#' * `"roc"`: for a score, each cohort's ROC curve, with its area and the cut-off in use.
#' * `"curves"`: for a continuous cohort, both error rates along it, with their bands.
#' * `"net_benefit"`: each cohort's decision curve, beside that of referring everyone.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot. `plot()` draws it and returns it invisibly.
#' @examples
#' audit <- audit_errors(ados_counts$iq, "asd", "positive", "cohort", counts = "n")
#' plot(audit)
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_audit <- function(object, type = c("rates", "shares", "cohorts", "cutoffs", "roc",
                                                   "curves", "net_benefit"), ...) {
  check_format(object)
  type <- match_choice(type)
  figure <- switch(type,
    rates = plot_error_rates(as_compared(object$rates), object$alpha, object[["covariates"]]),
    shares = plot_error_shares(object$shares),
    cohorts = plot_cohort_spread(shown_cohorts(object$cohorts)),
    cutoffs = plot_cutoff_tradeoff(tidy(object, "cutoffs"), object),
    roc = plot_roc(tidy(object, "cutoffs"), object),
    curves = plot_error_curves(tidy(object, "curves"), object),
    net_benefit = plot_net_benefit(tidy(object, "net_benefit"), object)
  )
  figure + ggplot2::labs(caption = simulated_caption(object$simulated))
}

#' @rdname autoplot.difkit_audit
#' @export
plot.difkit_audit <- function(x, ...) {
  draw_autoplot(x, ...)
}

error_names <- c(fnr = "Missed, of cases", fpr = "False alarms, of non-cases")

# Cohorts of different variables may share a label, so each gets a key, in the table's order.
key_cohorts <- function(table) {
  table$variable <- as_levels(table$variable)
  table$key <- as_levels(paste(as.integer(table$variable), table$cohort))
  table
}

# A scale's labels, for a table from `key_cohorts()`.
cohort_labeller <- function(table) {
  force(table)
  function(keys) table$cohort[match(keys, table$key)]
}

cohort_rows <- function(table, columns) {
  list(
    ggplot2::facet_grid(ggplot2::vars(.data$variable), columns, scales = "free_y",
                        space = "free_y"),
    ggplot2::scale_y_discrete(NULL, labels = cohort_labeller(table), limits = rev),
    theme_difkit(),
    ggplot2::theme(strip.text.y = ggplot2::element_text(angle = 0, hjust = 0),
                   panel.spacing.x = ggplot2::unit(1.5, "lines"))
  )
}

#' @param rates An audit's table of rates. With a column `classifier`, several audits' tables.
#' @param covariates Character. What the rates are adjusted for.
#' @noRd
plot_error_rates <- function(rates, alpha, covariates = NULL) {
  rates <- key_cohorts(rates[rates$term %in% names(error_names), ])
  rates$term <- factor(rates$term, names(error_names), error_names)
  standing <- c("Reference", "No clear difference", "Differs from the reference")
  rates$kind <- rates[["classifier"]] %||% factor(
    ifelse(rates$cohort == rates$reference, 1, 2 + rates$flagged %in% TRUE), 1:3, standing
  )
  colours <- if (is.null(rates$classifier)) c("grey30", safe_colours(2)) else
    safe_colours(nlevels(rates$kind))
  ggplot2::ggplot(rates, ggplot2::aes(.data$estimate, .data$key, colour = .data$kind)) +
    ggplot2::geom_pointrange(
      ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high, shape = .data$kind,
                   group = -as.integer(.data$kind)),
      data = rates[!is.na(rates$estimate), ], position = ggplot2::position_dodge(0.6), size = 0.35,
      orientation = "y"
    ) +
    ggplot2::geom_blank(ggplot2::aes(x = 0, y = .data$key), inherit.aes = FALSE) +
    ggplot2::scale_x_continuous(labels = percent_labels) +
    ggplot2::scale_colour_manual(NULL, values = stats::setNames(colours, levels(rates$kind))) +
    ggplot2::scale_shape_manual(NULL, values = stats::setNames(14 + seq_along(colours),
                                                               levels(rates$kind))) +
    ggplot2::labs(x = error_axis(alpha, covariates, "interval")) +
    cohort_rows(rates, ggplot2::vars(.data$term))
}

error_axis <- function(alpha, covariates, kind) {
  sprintf("Error rate%s, with its %s %s", note_on(covariates, " at the same %s") %||% "",
          percent_labels(1 - alpha), kind)
}

plot_error_shares <- function(shares) {
  shares <- key_cohorts(shares)
  shares$term <- factor(shares$term, c("false_alarms", "missed"), c("False alarms", "Missed cases"))
  ggplot2::ggplot(shares, ggplot2::aes(.data$estimate, .data$key, fill = .data$term)) +
    ggplot2::geom_col(position = ggplot2::position_stack(reverse = TRUE), width = 0.7,
                      orientation = "y") +
    ggplot2::scale_x_continuous("Share of the whole cohort", labels = percent_labels) +
    ggplot2::scale_fill_manual(NULL, values = rev(safe_colours(2))) +
    cohort_rows(shares, if (!is.null(shares$classifier)) ggplot2::vars(.data$classifier))
}

plot_cohort_spread <- function(cohorts) {
  cohorts <- key_cohorts(cohorts)
  spread <- function(n) ratio_or_na(n, stats::ave(n, cohorts$variable, FUN = sum))
  bars <- new_table(
    variable = cohorts$variable, key = cohorts$key,
    outcome = rep(c("Cases", "Non-cases"), each = nrow(cohorts)),
    share = c(spread(cohorts$cases), spread(cohorts$non_cases))
  )
  ggplot2::ggplot(bars, ggplot2::aes(.data$key, .data$share, fill = .data$outcome)) +
    ggplot2::geom_col(position = "dodge", width = 0.7, na.rm = TRUE) +
    ggplot2::facet_grid(cols = ggplot2::vars(.data$variable), scales = "free_x", space = "free_x") +
    ggplot2::scale_x_discrete(NULL, labels = cohort_labeller(cohorts)) +
    ggplot2::scale_y_continuous("Share of each outcome", labels = percent_labels) +
    ggplot2::scale_fill_manual(NULL, values = safe_colours(2)) +
    theme_difkit() +
    if (sum(nchar(cohorts$cohort) + 2) > 70) {
      ggplot2::theme(axis.text.x = ggplot2::element_text(angle = 45, hjust = 1))
    }
}
