# The scale of the covariates' columns, and whether their effects can be told apart.

#' Centres each column, clears it of the simpler terms that it holds, and scales it like a group
#'
#' The link's prior is about a difference between two groups, so a number gets an SD of 1/2.
#' @param basis Matrix. The groups' indicators, and then the formula's columns.
#' @param about List. From `describe_columns()`.
#' @param shares Numeric. Each row's weight, summing to 1.
#' @noRd
standardise_columns <- function(basis, about, shares, group_name, call) {
  groups <- ncol(basis) - length(about$term)
  variables <- seq_len(ncol(about$involves) - 1)
  kept <- which(rowSums(about$involves[, variables, drop = FALSE]) > 0)
  means <- colSums(basis * shares)
  covariance <- crossprod(sweep(basis, 2, means) * sqrt(shares))
  focal <- diag(ncol(basis))[, seq_len(groups)[-1], drop = FALSE]
  columns <- diag(ncol(basis))[, groups + kept, drop = FALSE]
  unit <- numeric(length(kept))
  for (k in seq_along(kept)) {
    simpler <- cbind(if (about$involves[kept[k], -variables]) focal,
                     columns[, simpler_columns(about, kept, k), drop = FALSE])
    own <- residual_of(columns[, k], simpler, covariance)
    unit[k] <- column_unit(own, columns[, k], covariance, about$is_level[kept[k]])
    columns[, k] <- own / unit[k]
  }
  check_independent(cbind(focal, columns), covariance,
                    c(rep(group_name, groups - 1), about$name[kept]), call)
  # The indicators sum to 1, so they carry the centring.
  columns[seq_len(groups), ] <- columns[seq_len(groups), ] - rep(means %*% columns, each = groups)
  list(transform = columns, names = about$name[kept], unit = unit,
       involves = about$involves[kept, variables, drop = FALSE])
}

variance_of <- function(column, covariance) {
  max(sum(column * covariance %*% column), 0)
}

# Infinite for a column of which the simpler ones left nothing.
column_unit <- function(residual, whole, covariance, is_level) {
  variance <- variance_of(residual, covariance)
  if (variance <= 1e-14 * variance_of(whole, covariance)) {
    return(Inf)
  }
  if (is_level) 1 else 2 * sqrt(variance)
}

# The earlier columns whose variables are all in this one. A factor's levels keep their meaning.
simpler_columns <- function(about, kept, k) {
  Filter(function(m) {
    all(about$involves[kept[m], ] <= about$involves[kept[k], ]) &&
      !(about$term[kept[m]] == about$term[kept[k]] && about$is_level[kept[k]])
  }, seq_len(k - 1))
}

residual_of <- function(column, others, covariance) {
  if (ncol(others) == 0) {
    return(column)
  }
  weighted <- crossprod(others, covariance)
  slopes <- qr.coef(qr(weighted %*% others), weighted %*% column)
  drop(column - others %*% replace(slopes, is.na(slopes), 0))
}

# A column is refused if the earlier ones leave it a twentieth of its SD.
check_independent <- function(columns, covariance, names, call) {
  covariance <- crossprod(columns, covariance %*% columns)
  places <- diag(nrow(covariance))
  for (k in seq_along(names)) {
    if (covariance[k, k] == 0) {
      abort("In {.arg covariates}, {.field {names[k]}} is constant, or repeats another term.",
            "constant_covariate", call)
    }
    left <- residual_of(places[, k], places[, seq_len(k - 1), drop = FALSE], covariance)
    if (variance_of(left, covariance) < covariance[k, k] / 400) {
      shares <- abs(left) * sqrt(diag(covariance) / covariance[k, k])
      abort_collinear(unique(names[shares > 0.05]), call)
    }
  }
}

abort_collinear <- function(names, call) {
  abort(c("{.field {names}} are collinear: their effects cannot be told apart.",
          i = "Leave one of them out."), "collinear", call)
}
