#' Differential test functioning
#'
#' At a trait level, D is the reference group's expected total score minus a focal group's. sDTF is
#' the mean of D, and uDTF the mean of its size; the first lets biases in opposite directions
#' cancel.
#'
#' Intervals are percentiles over draws from the estimates' normal approximation (Chalmers, Counsell
#' and Flora 2016). When the `"subset"` method chose the anchors, each draw chooses them afresh, so
#' that the intervals account for that choice. Anchors that you name, and Lord's, count as known; if
#' they are all the items, D is 0 by assumption and there is no interval. Nor is there one when a
#' group has too few people to choose anchors in a draw. `note` says so.
#'
#' @param x A result of [fit_dif()], or of [fit_irt()] with groups and anchors.
#' @param at Numeric. Trait levels at which to give D, in place of its means.
#' @param weighting String. `"focal"` averages over the focal group's fitted trait density.
#'   `"uniform"` averages over 1,000 points from -6 to 6, as mirt's `DTF()` does, so its size
#'   depends on that range.
#' @param draws Integer. The number of draws, or 0 for no intervals. By default, a result of
#'   [fit_dif()] uses the draws that it holds.
#' @param simultaneous Logical. Should the intervals hold at all of `at` together, as a band?
#' @return A data frame with `group`, `term` (`"sDTF"`, `"uDTF"`), `estimate`, `std.error`,
#'   `conf.low`, `conf.high` (95%), `p.value` (none for uDTF) and `note`; with `at`, also `theta`.
#'   Estimates are in points of the total score. The p-value takes the draws as normal, which they
#'   are not when they choose different anchors: if it disagrees with the interval, trust the
#'   interval.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male")
#' dtf(fit)
#' dtf(fit, weighting = "uniform")
#' dtf(fit, at = -1:2, simultaneous = TRUE)
dtf <- function(x, at = NULL, weighting = c("focal", "uniform"), draws = 1000,
                simultaneous = FALSE) {
  check_comparable(x)
  weighting <- match_choice(weighting)
  check_flag(simultaneous)
  check_trait_levels(at)
  drawn <- parameter_draws(x, draws, missing(draws))
  if (is.null(at)) mean_dtf(x, weighting, drawn) else dtf_curve(x, at, drawn, simultaneous)
}

check_trait_levels <- function(at, call = parent.frame()) {
  if (!is.null(at) && !(is.numeric(at) && length(at) %in% 1:1e4 && all(is.finite(at)))) {
    abort("{.arg at} must hold from 1 to 10,000 finite trait levels.", "bad_argument", call)
  }
}

mean_dtf <- function(model, weighting, draws) {
  summary <- summarise_draws(measure(model, weighting, draws), scale = model$design$unit)
  summary$p.value[c(FALSE, TRUE)] <- NA
  focal_table(model, draws, list(term = c("sDTF", "uDTF")), summary)
}

dtf_curve <- function(model, at, draws, simultaneous) {
  values <- measure(model, "difference", draws, at)
  by_group <- split(seq_along(values$estimate), (seq_along(values$estimate) - 1) %/% length(at))
  parts <- lapply(by_group, function(rows) {
    banded <- simultaneous && !is.null(values$draws)
    level <- if (banded) band_level(values$draws[rows, , drop = FALSE]) else 0.95
    summarise_draws(values, rows, model$design$unit, level)
  })
  focal_table(model, draws, list(term = "sDTF", theta = at), stack_tables(parts))
}

#' The pointwise level at which 95% of the drawn curves lie wholly within their envelope
#'
#' Ranks suit draws that are far from normal, as they are when the anchors change between draws.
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

#' A table with the same rows for each focal group
#' @param model A `difkit_model`.
#' @param draws Matrix or `NULL`. From `parameter_draws()`.
#' @param labels Named list. Columns for one group's rows.
#' @param summary Named list. Columns for all rows, from `summarise_draws()`.
#' @noRd
focal_table <- function(model, draws, labels, summary) {
  group <- rep(model$design$groups[-1], each = max(lengths(labels)))
  note <- interval_note(model, draws)
  do.call(new_table, c(list(group = group), labels, summary, list(note = note)))
}
