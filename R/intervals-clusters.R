# Intervals and tests for people in clusters, such as sites. A `jackknife` is a list of two matrices
# with a row per cluster and a column per estimate: the `deviations` of the estimates when that
# cluster is left out, and the `loads`, its part in the variance of each among independent people.
# Clusters never narrow an interval or lower a p-value, since few of them estimate a variance badly.

#' Means by cohort, as a jackknife with their `estimate`
#' @param totals,n Matrices of clusters by cohorts.
#' @noRd
cluster_means <- function(totals, n) {
  each <- function(x) rep(x, each = nrow(n))
  size <- colSums(n)
  estimate <- ratio_or_na(colSums(totals), size)
  list(estimate = estimate, loads = n / each(size^2),
       deviations = ratio_or_na(totals - n * each(estimate), each(size) - n))
}

# Which cohorts lie in one of several clusters? Nothing then tells the two apart.
is_lone <- function(n) {
  nrow(n) > 1 & colSums(n > 0) == 1
}

# The jackknife of the differences between two sets of columns.
means_apart <- function(means, own, base) {
  columns <- function(x, at) x[, at, drop = FALSE]
  list(deviations = columns(means$deviations, base) - columns(means$deviations, own),
       loads = columns(means$loads, base) + columns(means$loads, own))
}

# The jackknife of means about their pooled value, in units in which each has a variance of 1.
means_about_pooled <- function(means, variance) {
  pooled <- sqrt(1 / variance / sum(1 / variance))
  scaled <- sweep(means$deviations, 2, sqrt(variance), `/`)
  list(deviations = scaled - tcrossprod(scaled %*% pooled, pooled),
       loads = means$loads %*% ((1 - pooled^2) / colSums(means$loads)))
}

# Each estimate's standard error, and its degrees of freedom.
cluster_error <- function(jackknife) {
  list(se = sqrt(colSums(jackknife$deviations^2)), df = effective_df(jackknife$loads))
}

# Clusters of unequal weight count as fewer.
effective_df <- function(loads) {
  pmax(colSums(loads)^2 / colSums(loads^2) - 1, 1)
}

#' How many times wider than among independent people each interval must be
#' @param error List from `cluster_error()`.
#' @param variance Numeric. Among independent people.
#' @noRd
widening <- function(error, variance, alpha) {
  reach <- stats::qt(1 - alpha / 2, error$df) * error$se / stats::qnorm(1 - alpha / 2)
  pmax(ratio_or_na(reach, sqrt(variance)), 1, na.rm = TRUE)
}

# `p` is for independent people.
clustered_p <- function(p, estimate, error) {
  pmax(p, 2 * stats::pt(-abs(ratio_or_na(estimate, error$se)), error$df), na.rm = TRUE)
}

#' Rao and Scott's second-order correction of a chi-square statistic
#' @param whitened A jackknife of estimates whose squares sum to the `statistic`.
#' @noRd
rao_scott_p <- function(statistic, whitened) {
  effects <- crossprod(whitened$deviations)
  total <- sum(diag(effects))
  if (total < 1e-12) {
    return(0)
  }
  stats::pf(statistic / total, total^2 / sum(effects^2),
            effective_df(as.matrix(rowSums(whitened$loads))), lower.tail = FALSE)
}

#' `wilson()` for matrices of clusters by cohorts. One row means no clusters
#' @noRd
clustered_rates <- function(events, n, alpha) {
  wilson(colSums(events), colSums(n), alpha, rate_widening(events, n, alpha))
}

rate_widening <- function(events, n, alpha) {
  if (nrow(n) == 1) {
    return(1)
  }
  means <- cluster_means(events, n)
  widening(cluster_error(means), pmax(means$estimate * (1 - means$estimate), 0) / colSums(n), alpha)
}
