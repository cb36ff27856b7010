verdict_names <- c("biased", "equivalent", "no large bias", "inconclusive")

# The least referral ratios that are "equivalent", and "no large bias". The greatest are their
# reciprocals.
ratio_margins <- c(equivalent = 0.9, large = 0.8)

check_margin <- function(margin, call = parent.frame()) {
  if (!is.null(margin)) check_number(margin, 0, 1, call = call)
}

#' The verdict on one focal group, with all that it rests on
#' @param values List. The group's terms at the cut-off, from `measure()`.
#' @param margin Number or `NULL`. As in `cutoff_bias()`.
#' @return A list.
#' * `verdict`, and the `level` of the interval that decided it.
#' * `negatives`: do most screen positive, so that the ratio is that of the negatives?
#' * `ratio.low`, `ratio.high`, `gap.low`, `gap.high`: the intervals at that level.
#' @noRd
judge_group <- function(values, margin) {
  negatives <- isTRUE(values$estimate[["positive_rate"]] > 0.5)
  ratio <- if (negatives) "negative_ratio" else "referral_ratio"
  intervals <- function(level) {
    ends <- function(part) summarise_draws(values, part, level = level)[c("conf.low", "conf.high")]
    lapply(list(ratio = ends(ratio), gap = ends("referral_gap")), unlist, use.names = FALSE)
  }
  inner <- intervals(0.9)
  outer <- intervals(0.95)
  verdict <- choose_verdict(inner, outer, margin)
  used <- if (verdict == "biased") outer else inner
  list(
    verdict = if (is.na(values$estimate[["referral_gap"]])) NA_character_ else verdict,
    level = if (verdict == "biased") 0.95 else 0.9, negatives = negatives,
    ratio.low = used$ratio[1], ratio.high = used$ratio[2], gap.low = used$gap[1],
    gap.high = used$gap[2]
  )
}

#' The first verdict that holds
#' @param inner,outer Lists. The 90% and the 95% intervals of the `ratio` and of the `gap`.
#' @param margin Number or `NULL`. As in `cutoff_bias()`.
#' @noRd
choose_verdict <- function(inner, outer, margin) {
  within <- if (is.null(margin)) {
    max(abs(log(inner$ratio))) < -log(ratio_margins)
  } else {
    max(abs(inner$gap)) < margin * 1:2
  }
  holds <- c(equivalent = within[[1]], biased = outer$gap[1] > 0 || outer$gap[2] < 0,
             "no large bias" = within[[2]], inconclusive = TRUE)
  names(holds)[which(holds)[1]]
}

#' The gaps that are within a margin
#' @param rate Numeric. The focal group's share that screens positive.
#' @param margin Number or `NULL`. As in `cutoff_bias()`.
#' @return A list with the `low` and the `high` end, for each rate.
#' @noRd
equivalent_gaps <- function(rate, margin) {
  if (!is.null(margin)) {
    return(list(low = -margin + 0 * rate, high = margin + 0 * rate))
  }
  least <- ratio_margins[["equivalent"]]
  changes <- outer(ifelse(rate > 0.5, rate - 1, rate), c(least, 1 / least) - 1)
  list(low = pmin(changes[, 1], changes[, 2]), high = pmax(changes[, 1], changes[, 2]))
}
