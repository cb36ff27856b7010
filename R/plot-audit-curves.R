# An audit's figures of curves. Each cohort has a panel, so that ten can be read as well as two.

#' A table's rows by cohort, with a `key` for each
#' @param table Data frame whose first `size` rows are everyone's. They stay only if they are all.
#' @noRd
cohort_panels <- function(table, size) {
  key_cohorts(if (nrow(table) > size) table[-seq_len(size), ] else table)
}

cohort_columns <- function(panels) {
  if (panels == 4) 2 else min(panels, if (panels <= 9) 3 else 4)
}

facet_cohorts <- function(table) {
  first <- table[!duplicated(table$key), ]
  titles <- if (nlevels(table$variable) > 1) paste0(first$variable, ": ", first$cohort) else
    first$cohort
  width <- 72 / cohort_columns(nrow(first))
  titles <- vapply(strwrap(titles, width, simplify = FALSE), paste, "", collapse = "\n")
  list(
    ggplot2::facet_wrap(ggplot2::vars(.data$key), ncol = cohort_columns(nrow(first)),
                        labeller = ggplot2::as_labeller(stats::setNames(titles, first$key))),
    theme_difkit(),
    ggplot2::theme(strip.text = ggplot2::element_text(face = "plain", size = 8.5),
                   axis.text = ggplot2::element_text(size = 7.5),
                   panel.spacing.x = ggplot2::unit(1, "lines"))
  )
}

plot_cutoff_tradeoff <- function(curves, audit) {
  curves <- cohort_panels(curves, length(unique(curves$cutoff)))
  lines <- new_table(
    key = curves$key, cutoff = curves$cutoff,
    term = factor(rep(error_names, each = nrow(curves)), error_names),
    rate = 1 - c(curves$sensitivity, curves$specificity)
  )
  kinds <- c("In use", "Sensitive", "Specific")
  marks <- new_table(kind = kinds, cutoff = c(audit$cutoff, audit$pair$cutoff[1:2]))
  ggplot2::ggplot(lines, ggplot2::aes(.data$cutoff, .data$rate, colour = .data$term)) +
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$cutoff, linetype = .data$kind),
                        marks[!is.na(marks$cutoff), ], colour = "grey40", linewidth = 0.4) +
    ggplot2::geom_line(linewidth = 0.7, na.rm = TRUE) +
    ggplot2::scale_y_continuous("Error rate", 0:2 / 2, labels = percent_labels, limits = c(0, 1)) +
    ggplot2::scale_colour_manual(NULL, values = safe_colours(2)) +
    ggplot2::scale_linetype_manual("Cut-off", values = stats::setNames(1:3, kinds)) +
    ggplot2::labs(x = paste("Cut-off on", audit$columns[["predicted"]])) +
    facet_cohorts(curves) +
    ggplot2::theme(legend.box = "vertical", legend.margin = ggplot2::margin())
}

plot_roc <- function(curves, audit) {
  steps <- length(unique(curves$cutoff))
  everyone <- roc_points(key_cohorts(curves[seq_len(steps), ]))[c("alarms", "found")]
  curves <- cohort_panels(curves, steps)
  in_use <- curves[curves$cutoff == audit$cutoff, ]
  areas <- utils::tail(audit[["auc"]], nrow(in_use))
  in_use$area <- if (is.null(areas)) "" else area_labels(areas)
  kinds <- c("This cohort", "Everyone")
  ggplot2::ggplot(roc_points(curves), ggplot2::aes(.data$alarms, .data$found)) +
    ggplot2::geom_abline(colour = "grey90", linewidth = 0.3) +
    ggplot2::geom_path(ggplot2::aes(colour = kinds[2]), everyone, na.rm = TRUE) +
    ggplot2::geom_path(ggplot2::aes(colour = kinds[1]), linewidth = 0.7, na.rm = TRUE) +
    ggplot2::geom_point(
      ggplot2::aes(1 - .data$specificity, .data$sensitivity, shape = "The cut-off in use"), in_use,
      colour = safe_colours(2)[2], size = 2, na.rm = TRUE
    ) +
    ggplot2::scale_x_continuous("False alarms, of non-cases", 0:2 / 2, labels = percent_labels) +
    ggplot2::scale_y_continuous("Sensitivity", 0:2 / 2, labels = percent_labels) +
    cohort_against_everyone(kinds, audit) +
    ggplot2::labs(shape = NULL) +
    ggplot2::geom_text(ggplot2::aes(1, 0, label = .data$area), in_use, hjust = 1, vjust = 0,
                       size = 2.7, lineheight = 0.9) +
    ggplot2::coord_cartesian(xlim = 0:1, ylim = 0:1) +
    facet_cohorts(curves)
}

cohort_against_everyone <- function(kinds, audit) {
  colours <- stats::setNames(c(safe_colours(1), "grey65", safe_colours(2)[2])[seq_along(kinds)],
                             kinds)
  ggplot2::scale_colour_manual(NULL, values = colours,
                               breaks = if (has_cohorts(audit)) kinds else kinds[-(1:2)])
}

# Each curve runs from the corner where everyone is positive to that where no one is.
roc_points <- function(curves) {
  stack_tables(lapply(split(curves, curves$key), function(own) {
    ends <- if (anyNA(own[c("sensitivity", "specificity")])) NA_real_ else 1
    new_table(key = own$key[1], alarms = ends * c(1, 1 - own$specificity, 0),
              found = ends * c(1, own$sensitivity, 0))
  }))
}

area_labels <- function(areas) {
  interval <- ifelse(is.na(areas$conf.low), "",
                     sprintf("\n(%.2f to %.2f)", areas$conf.low, areas$conf.high))
  ifelse(is.na(areas$estimate), "No curve", sprintf("AUC %.2f%s", areas$estimate, interval))
}

plot_error_curves <- function(curves, audit) {
  curves$variable <- as_levels(curves$variable)
  curves$term <- factor(curves$term, names(error_names), error_names)
  covariates <- setdiff(audit[["covariates"]], if (nlevels(curves$variable) == 1) curves$variable)
  ggplot2::ggplot(curves, ggplot2::aes(.data$value, .data$estimate)) +
    ggplot2::geom_ribbon(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high,
                                      fill = .data$term), alpha = 0.2) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$term), linewidth = 0.8) +
    ggplot2::facet_wrap(ggplot2::vars(.data$variable), scales = "free_x",
                        strip.position = "bottom") +
    ggplot2::scale_y_continuous("Error rate", labels = percent_labels, limits = c(0, NA)) +
    ggplot2::scale_colour_manual(NULL, values = stats::setNames(safe_colours(2), error_names),
                                 aesthetics = c("colour", "fill")) +
    ggplot2::labs(x = NULL, subtitle = error_axis(audit$alpha, covariates, "band")) +
    theme_difkit() +
    ggplot2::theme(strip.placement = "outside")
}

plot_net_benefit <- function(benefits, audit) {
  steps <- length(unique(benefits$threshold))
  everyone <- benefits[seq_len(steps), c("threshold", "estimate")]
  benefits <- cohort_panels(benefits, steps)
  kinds <- c("This cohort", "Everyone", "Referring all")
  prevalence <- prevalence_of(audit)
  ggplot2::ggplot(benefits, ggplot2::aes(.data$threshold, .data$estimate)) +
    zero_line() +
    ggplot2::geom_ribbon(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high),
                         benefits[!is.na(benefits$estimate), ], fill = safe_colours(1),
                         alpha = 0.2) +
    ggplot2::geom_line(ggplot2::aes(y = .data$refer_all, colour = kinds[3])) +
    ggplot2::geom_line(ggplot2::aes(colour = kinds[2]), everyone, na.rm = TRUE) +
    ggplot2::geom_line(ggplot2::aes(colour = kinds[1]), linewidth = 0.7, na.rm = TRUE) +
    ggplot2::scale_x_continuous("Risk at which a referral is worth while", labels = percent_labels,
                                breaks = function(limits) pretty(limits, 3)) +
    cohort_against_everyone(kinds, audit) +
    ggplot2::labs(y = "Net benefit", subtitle = sprintf("Where %s of people are cases",
                                                        percent_labels(signif(prevalence, 3)))) +
    ggplot2::coord_cartesian(ylim = c(-0.25, 1) * prevalence) +
    facet_cohorts(benefits)
}
