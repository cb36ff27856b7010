# Tests under sampling weights.

#' A weighted likelihood ratio as a plain chi-square
#'
#' The ratio is a sum of chi-squares weighted by the design effects, which Satterthwaite's
#' approximation matches in mean and variance.
#' @param ratio Number. Twice the difference in weighted log-likelihood.
#' @param naive,sandwich Matrices. Two covariances of the contrasts that are tested.
#' @param df Integer. The contrasts stand for those of answers that a group never gave, too.
#' @noRd
adjust_for_weights <- function(ratio, naive, sandwich, df = nrow(naive)) {
  scale <- tcrossprod(1 / sqrt(diag(naive)))
  effects <- solve(naive * scale, sandwich * scale, tol = 0)
  total <- sum(diag(effects)) * df / nrow(naive)
  squares <- sum(effects * t(effects)) * df / nrow(naive)
  log_p <- stats::pchisq(ratio * total / squares, total^2 / squares, lower.tail = FALSE,
                         log.p = TRUE)
  stats::qchisq(log_p, df, lower.tail = FALSE, log.p = TRUE)
}
