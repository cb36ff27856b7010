#' @rdname tidy.difkit_power
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_power <- function(object, type = c("both", "items", "verdicts"), ...) {
  check_format(object)
  type <- match_choice(type)
  verdicts <- if (type == "verdicts") tidy(object, "verdicts") else object$verdicts
  lines <- rbind(
    if (type != "verdicts") flag_lines(object$items),
    if (type != "items" && !is.null(verdicts)) verdict_lines(verdicts)
  )
  lines$panel <- as_levels(lines$panel)
  lines$n <- spread_sizes(lines)
  ggplot2::ggplot(lines, ggplot2::aes(.data$n, .data$estimate, group = .data$line)) +
    ggplot2::geom_hline(yintercept = 0.8, colour = "grey55", linetype = "dotted") +
    chance_layers(lines, length(object$n) > 1) +
    ggplot2::facet_wrap(ggplot2::vars(.data$panel)) +
    ggplot2::scale_x_log10("Total sample size", breaks = object$n, labels = format_count,
                           guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::scale_y_continuous("Chance", limits = 0:1, breaks = 0:5 / 5, labels = percent_labels) +
    ggplot2::labs(caption = paste(
      simulated_caption(TRUE), format_count(object$replications),
      "samples of each size; bars are 95% Monte Carlo intervals."
    )) +
    theme_difkit() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.5, "lines"))
}

#' @rdname tidy.difkit_power
#' @export
plot.difkit_power <- function(x, ...) {
  draw_autoplot(x, ...)
}

# Moves each kind of line a little sideways, so that the bars do not hide each other.
spread_sizes <- function(lines) {
  place <- stats::ave(match(lines$kind, lines$kind), lines$panel, FUN = function(kind) {
    match(kind, unique(kind)) - (length(unique(kind)) + 1) / 2
  })
  lines$n * max(max(lines$n) / min(lines$n), 1.01)^(0.012 * place)
}

chance_table <- function(table, panel, line, kind, is_verdict = FALSE) {
  cbind(table[c("n", "estimate", "conf.low", "conf.high")], panel, line, kind, is_verdict)
}

# The biased items that are flagged most often get a colour each, while the colours last.
flag_lines <- function(items) {
  count <- sum(items$n == items$n[1])
  place <- rep_len(seq_len(count), nrow(items))
  rank <- rank(-rowsum(items$estimate + items$biased, place), ties.method = "first")[place]
  kind <- ifelse(rank <= 3, items$item, "Other biased items")
  kind[!items$biased] <- "Fair items"
  chance_table(items, "Item is flagged", paste("item", place), kind)[order(rank), ]
}

verdict_lines <- function(verdicts) {
  if (all(verdicts$estimate[verdicts$verdict == "failed"] == 0)) {
    verdicts <- verdicts[verdicts$verdict != "failed", ]
  }
  chance_table(verdicts, paste("Verdict at the cut-off:", verdicts$group), verdicts$verdict,
               paste("Verdict:", verdicts$verdict), is_verdict = TRUE)
}

chance_layers <- function(lines, joined) {
  muted <- c("Other biased items" = "grey40", "Fair items" = "grey75", "Verdict: failed" = "grey40")
  kinds <- unique(lines$kind)
  verdicts <- paste("Verdict:", verdict_names)
  vivid <- c(setdiff(kinds, c(names(muted), verdicts))[1:3], verdicts)
  colours <- c(stats::setNames(safe_colours(7), vivid)[!is.na(vivid)], muted)
  shapes <- stats::setNames(ifelse(kinds %in% lines$kind[lines$is_verdict], 17, 16), kinds)
  list(
    ggplot2::aes(colour = .data$kind, shape = .data$kind),
    if (joined) ggplot2::geom_line(linewidth = 0.6),
    ggplot2::geom_linerange(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high),
                            data = lines[lines$kind %in% vivid, ], show.legend = FALSE),
    ggplot2::geom_point(size = 1.8),
    ggplot2::scale_colour_manual(NULL, values = colours, breaks = kinds),
    ggplot2::scale_shape_manual(NULL, values = shapes, breaks = kinds),
    ggplot2::guides(colour = ggplot2::guide_legend(nrow = 3))
  )
}
