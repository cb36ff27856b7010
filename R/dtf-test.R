#' Differential test functioning
#'
#' At a trait level, D is the reference group's expected total score minus a focal group's. sDTF is
#' the mean of D, and uDTF the mean of its size; the first lets biases in opposite directions
#' cancel.
#'
#' With the default link, estimates are medians of its posterior, intervals are its percentiles, and
#' p-values come from the same draws. They allow for no item being exactly fair.
#'
#' Anchors that you name, and Lord's, count as exactly fair. Intervals are then percentiles over
#' draws from the estimates' normal approximation (Chalmers, Counsell and Flora 2016), and p-values
#' take the estimate to be normal. If every item is such an anchor, D is 0 by assumption and there
#' is no interval.
#'
#' An item that one of the two groups never answered adds nothing to D, and `note` says so. The
#' draws have a seed of their own, so no result depends on [set.seed()].
#'
#' @param x A result of [fit_dif()], or of [fit_irt()] with groups and anchors.
#' @param at Numeric. Trait levels at which to give D, in place of its means.
#' @param weighting String. `"focal"` averages over the focal group's fitted trait density.
#'   `"uniform"` averages over 1,000 points from -6 to 6, as mirt's `DTF()` does, so its size
#'   depends on that range.
#' @param draws Integer or `NULL`. The number of draws, or 0 for no intervals. `NULL` takes the
#'   number that [fit_dif()] used, or else 1,000.
#' @param simultaneous Logical. Should the intervals hold at all of `at` together, as a band?
#' @return A data frame with `group`, `term` (`"sDTF"`, `"uDTF"`), `estimate`, `std.error`,
#'   `conf.low`, `conf.high` (95%), `p.value` (none for uDTF) and `note`; with `at`, also `theta`.
#'   Estimates are in points of the total score.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male")
#' dtf(fit)
#' dtf(fit, weighting = "uniform")
#' dtf(fit, at = -1:2, simultaneous = TRUE)
dtf <- function(x, at = NULL, weighting = c("focal", "uniform"), draws = NULL,
                simultaneous = FALSE) {
  x <- read_comparable(x)
  weighting <- match_choice(weighting)
  check_flag(simultaneous)
  check_trait_levels(at)
  count <- count_draws(x, draws)
  if (is.null(at)) {
    dtf_table(x, measure(x, count, core_dtf, weighting == "focal"))
  } else {
    dtf_curve(x, at, count, simultaneous)
  }
}

dtf_table <- function(model, groups) {
  summaries <- lapply(groups, summarise_draws, c("sDTF", "uDTF"), model$design$unit)
  table <- focal_table(model, list(term = c("sDTF", "uDTF")), summaries)
  table$p.value[table$term == "uDTF"] <- NA
  table
}

dtf_curve <- function(model, at, count, simultaneous) {
  groups <- measure(model, count, core_dtf_curve, as.double(at))
  summaries <- lapply(groups, function(values) {
    banded <- simultaneous && !is.null(values$draws) && !anyNA(values$estimate)
    level <- if (banded) band_level(values$draws) else 0.95
    summarise_draws(values, scale = model$design$unit, level = level)
  })
  focal_table(model, list(term = "sDTF", theta = at), summaries)
}

#' The pointwise level at which 95% of the drawn curves lie wholly within their envelope
#'
#' Ranks suit draws that are far from normal, as a posterior's can be.
#' @param curves Matrix. Trait levels by draws.
#' @noRd
band_level <- function(curves) {
  draws <- ncol(curves)
  depth <- rep(draws, draws)
  for (row in seq_len(nrow(curves))) {
    from_below <- rank(curves[row, ], ties.method = "max")
    from_above <- draws + 1 - rank(curves[row, ], ties.method = "min")
    depth <- pmin(depth, from_below, from_above)
  }
  outermost <- sort(depth)[floor(0.05 * draws) + 1]
  max(1 - 2 * (outermost + 0.5) / (draws + 1), 0.95)
}
