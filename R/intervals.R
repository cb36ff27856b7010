#' Rates with Wilson's score intervals
#' @param events,n Numeric. `n` is recycled.
#' @param alpha Number.
#' @param widening Numeric. From `widening()`, for people in clusters.
#' @noRd
wilson <- function(events, n, alpha, widening = 1) {
  n <- rep_len(n, length(events))
  z <- stats::qnorm(1 - alpha / 2) * widening
  rate <- ratio_or_na(events, n)
  centre <- (events + z^2 / 2) / (n + z^2)
  reach <- z * sqrt(n * rate * (1 - rate) + z^2 / 4) / (n + z^2)
  list(events = events, n = n, estimate = rate,
       conf.low = (centre - reach) * (events > 0), conf.high = pmin(centre + reach, 1))
}

# Reference minus cohort, with Newcombe's interval. Both are from `wilson()`.
rate_difference <- function(own, reference) {
  gap <- reference$estimate - own$estimate
  below <- function(rate) rate$estimate - rate$conf.low
  above <- function(rate) rate$conf.high - rate$estimate
  list(difference = gap, difference.low = gap - sqrt(below(reference)^2 + above(own)^2),
       difference.high = gap + sqrt(above(reference)^2 + below(own)^2))
}

#' Each row's `sd`, the `low` and `high` ends of its interval, and the `p` at which that meets 0
#' @param draws Matrix with a column per draw.
#' @param level Number. The intervals' coverage.
#' @noRd
row_spread <- function(draws, level = 0.95) {
  count <- ncol(draws)
  outer <- max(floor((count + 1) * (1 - level) / 2), 1)
  rows <- core_row_summaries(draws, c(outer, count + 1 - outer))
  list(sd = rows$sd, low = rows$ranked[, 1], high = rows$ranked[, 2],
       p = pmin(2 * (rows$beyond_zero + 1) / (count + 1), 1))
}

# The lower of the two middle draws, since their mean is undefined if they are infinite.
row_medians <- function(draws) {
  stats::setNames(c(core_row_summaries(draws, (ncol(draws) + 1) %/% 2)$ranked), rownames(draws))
}
