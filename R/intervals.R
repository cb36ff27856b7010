#' Rates with Wilson's score intervals
#' @param events,n Numeric. `n` is recycled.
#' @param alpha Number.
#' @noRd
wilson <- function(events, n, alpha) {
  n <- rep_len(n, length(events))
  z <- stats::qnorm(1 - alpha / 2)
  rate <- ratio_or_na(events, n)
  centre <- (events + z^2 / 2) / (n + z^2)
  reach <- z * sqrt(n * rate * (1 - rate) + z^2 / 4) / (n + z^2)
  list(events = events, n = n, estimate = rate,
       conf.low = (centre - reach) * (events > 0), conf.high = pmin(centre + reach, 1))
}
