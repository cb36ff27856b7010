# Logistic models of an error rate: along a continuous cohort, and at the same covariates.

needs_model <- function(variable, people) {
  !is.null(variable[["values"]]) || length(other_covariates(variable, people)) > 0
}

# A cohort variable is not adjusted for itself.
other_covariates <- function(variable, people) {
  which(!people$covariates$names %in% vapply(variable$columns, `[[`, "", "name"))
}

#' The people among whom an error can occur, gathered into those who are alike
#' @param term String. `"fnr"` or `"fpr"`.
#' @param level Numeric. Each person's cohort or value, or `NA` to leave them out.
#' @param variable List from `with_cohort_cells()`.
#' @return `NULL` if there is no one, or for each cell its `level`, `n`, `events` and any `cluster`,
#'   and in `z` the intercept and the covariates, as independent columns of a like size.
#' @noRd
error_cells <- function(term, level, variable, people) {
  among <- which(people$is_case == (term == "fnr") & !is.na(level))
  if (length(among) == 0) {
    return(NULL)
  }
  cluster <- if (variable$clusters > 1) people$cluster[among]
  others <- other_covariates(variable, people)
  pattern <- if (length(others) > 0) people$pattern[among]
  cells <- distinct_rows(Filter(length, list(level[among], pattern, cluster)))
  first <- cells$first
  sums <- core_moments(cells$index, length(first), people$is_positive[among] != (term == "fnr"),
                       as.double(people$counts[among]))
  z <- matrix(1, length(first))
  if (length(others) > 0) {
    own <- Reduce(`|`, people$covariates$involves[-others], FALSE)
    z <- span_of(people$covariates$columns[pattern[first], !own, drop = FALSE]) * sqrt(nrow(z))
  }
  list(level = level[among[first]], n = sums$n, events = sums$sum, cluster = cluster[first], z = z)
}

# An orthonormal basis of the columns, in their order.
span_of <- function(x) {
  decomposed <- qr(x)
  qr.Q(decomposed)[, seq_len(decomposed$rank), drop = FALSE]
}

#' The score test of columns `x`, beside the covariates
#'
#' Rare errors give the statistic more variance than a chi-square has, so it is referred to the
#' scaled chi-square with its own mean and variance.
#' @param cells List from `error_cells()`.
#' @noRd
score_test <- function(cells, x, method) {
  if (sum(cells$events) %in% c(0, sum(cells$n))) {
    return(list(statistic = NA_real_, df = ncol(x), p.value = 1, method = method))
  }
  rate <- suppressWarnings(stats::glm.fit(cells$z, cells$events / cells$n, cells$n,
                                          family = stats::binomial()))$fitted.values
  spread <- pmax(rate * (1 - rate), 1e-8)
  root <- sqrt(cells$n * spread)
  basis <- span_of(cbind(cells$z, x) * root)
  added <- seq_len(ncol(basis))[-seq_len(ncol(cells$z))]
  if (length(added) == 0) {
    return(no_test)
  }
  residuals <- (cells$events - cells$n * rate) / root
  tested <- basis[, added, drop = FALSE]
  statistic <- sum(crossprod(tested, residuals)^2)
  scale <- 1 + max(sum(rowSums(tested^2)^2 * (1 - 6 * spread) / root^2), 0) / (2 * length(added))
  p <- max(stats::pchisq(statistic / c(1, scale), length(added) / c(1, scale), lower.tail = FALSE))
  test <- list(statistic = statistic, df = length(added), p.value = p, method = method)
  if (is.null(cells$cluster)) {
    return(test)
  }
  directions <- diag(ncol(basis))[, added, drop = FALSE]
  allow_for_clusters(test, model_jackknife(basis, residuals, cells$cluster, directions))
}

#' The jackknife of a weighted regression, by one step from its fit
#' @param basis Matrix. Its weighted columns, orthonormal.
#' @param residuals Numeric. Pearson's.
#' @param directions Matrix. A column for each estimate, on the `basis`.
#' @noRd
model_jackknife <- function(basis, residuals, cluster, directions) {
  residuals <- c(residuals - basis %*% crossprod(basis, residuals))
  steps <- rowsum(basis * residuals, cluster)
  ids <- sort(unique(cluster))
  # Leaving out a cluster of little leverage changes the information by too little to matter.
  for (g in which(rowsum(rowSums(basis^2), cluster) > 0.02)) {
    lost <- crossprod(basis[cluster == ids[g], , drop = FALSE])
    steps[g, ] <- solve(diag(1 + 1e-8, ncol(basis)) - lost, steps[g, ])
  }
  loads <- apply(directions, 2, function(x) rowsum(c(basis %*% x)^2, cluster))
  list(deviations = steps %*% directions, loads = matrix(loads, length(ids)))
}

#' Firth's logistic regression, whose estimates are finite where a cohort has no errors
#' @param x Matrix. Columns beside the covariates.
#' @inheritParams score_test
#' @return `NULL` if the columns are not independent, or outnumber the errors, so that the penalty
#'   would decide. Else the `coefficients`, the `qr` of the weighted columns, their `basis`, and the
#'   `residuals`.
#' @noRd
fit_firth <- function(cells, x) {
  x <- cbind(cells$z, x)
  if (min(sum(cells$events), sum(cells$n - cells$events)) < ncol(x)) {
    return(NULL)
  }
  coefficients <- numeric(ncol(x))
  for (iteration in 1:100) {
    rate <- stats::plogis(c(x %*% coefficients))
    root <- sqrt(cells$n * pmax(rate * (1 - rate), 1e-10))
    decomposed <- qr(x * root)
    if (decomposed$rank < ncol(x)) {
      return(NULL)
    }
    basis <- qr.Q(decomposed)
    leverage <- rowSums(basis^2)
    residuals <- (cells$events - cells$n * rate + leverage * (0.5 - rate)) / root
    # The penalty adds as many people as a cell has leverage, and so shortens the step.
    gain <- sqrt(1 + leverage / cells$n)
    step <- qr.coef(qr(x * root * gain, tol = 1e-12), residuals / gain)
    reach <- max(abs(x %*% step))
    if (!isTRUE(reach > 1e-7)) break
    coefficients <- coefficients + step * min(3 / reach, 1)
  }
  list(coefficients = coefficients, qr = decomposed, basis = basis, residuals = residuals)
}

#' The rate that everyone in `cells` would have at each row of `at`, given their own covariates
#' @param at Matrix. Values of the columns that `model` has beside the covariates.
#' @return A list: the `rate`s, and their `gradient`s as columns.
#' @noRd
standardised_rates <- function(model, cells, at) {
  own <- seq_len(ncol(cells$z))
  typical <- typical_cells(c(cells$z %*% model$coefficients[own]), cells$n)
  rates <- stats::plogis(outer(typical$logit, c(at %*% model$coefficients[-own]), `+`))
  slopes <- typical$share * rates * (1 - rates)
  list(rate = colSums(typical$share * rates),
       gradient = rbind(crossprod(cells$z[typical$rows, , drop = FALSE], slopes),
                        t(at * colSums(slopes))))
}

# Past 5,000 cells, that many at even steps of risk stand for them all.
typical_cells <- function(logit, n, most = 5000) {
  if (length(n) <= most) {
    return(list(rows = seq_along(n), logit = logit, share = n / sum(n)))
  }
  sorted <- order(logit)
  rows <- sorted[findInterval((seq_len(most) - 0.5) / most * sum(n), cumsum(n[sorted])) + 1]
  list(rows = rows, logit = logit[rows], share = 1 / most)
}

#' Wald's intervals and tests for functions of a model's coefficients
#' @param estimate Numeric.
#' @param gradient Matrix with a column for each.
#' @noRd
model_intervals <- function(estimate, gradient, model, cells, alpha) {
  directions <- backsolve(qr.R(model$qr), gradient, transpose = TRUE)
  variance <- colSums(directions^2)
  reach <- stats::qnorm(1 - alpha / 2) * sqrt(variance)
  p <- 2 * stats::pnorm(-abs(estimate) / sqrt(variance))
  if (!is.null(cells$cluster)) {
    error <- cluster_error(model_jackknife(model$basis, model$residuals, cells$cluster, directions))
    reach <- reach * widening(error, variance, alpha)
    p <- clustered_p(p, estimate, error)
  }
  list(estimate = estimate, conf.low = estimate - reach, conf.high = estimate + reach, p.value = p)
}

# The intervals of rates are taken on the log-odds.
rate_intervals <- function(rates, model, cells, alpha) {
  rate <- pmin(pmax(rates$rate, 1e-12), 1 - 1e-12)
  gradient <- sweep(rates$gradient, 2, rate * (1 - rate), `/`)
  lapply(model_intervals(stats::qlogis(rate), gradient, model, cells, alpha)[1:3], stats::plogis)
}
