# The model's quantities by the plainest route, sharing no code with the package.

# Trait levels by categories, for slope `a` and intercepts `d`.
oracle_probabilities <- function(theta, a, d, partial_credit = FALSE) {
  if (partial_credit) {
    odds <- exp(outer(a * theta, seq(0, length(d))) + rep(c(0, d), each = length(theta)))
    return(odds / rowSums(odds))
  }
  at_least <- cbind(1, stats::plogis(outer(a * theta, d, `+`)), 0)
  at_least[, -ncol(at_least), drop = FALSE] - at_least[, -1, drop = FALSE]
}

# One such matrix per item, from a model's table of parameters.
oracle_curves <- function(model, group, theta) {
  table <- item_parameters(model)
  table <- table[table$group == group, ]
  lapply(split(table, factor(table$item, unique(table$item))), function(item) {
    oracle_probabilities(theta, item$estimate[item$term == "a"],
                         item$estimate[startsWith(item$term, "d")], model$design$partial_credit)
  })
}

oracle_expected <- function(curves) {
  Reduce(`+`, lapply(curves, function(p) drop(p %*% seq(0, ncol(p) - 1))))
}

# Trait levels by rows of `answers`, which count from 0.
oracle_likelihoods <- function(curves, answers) {
  Reduce(`*`, Map(function(p, x) cbind(p, 1)[, replace(x + 1, is.na(x), ncol(p) + 1)],
                  curves, answers))
}

# P(total >= cutoff) at each trait level, by summing over every response pattern.
oracle_positive <- function(curves, cutoff) {
  patterns <- expand.grid(lapply(curves, function(p) seq(0, ncol(p) - 1)))
  rowSums(oracle_likelihoods(curves, patterns[rowSums(patterns) >= cutoff, , drop = FALSE]))
}

# Trait levels by totals, by convolution.
oracle_totals <- function(curves) {
  Reduce(function(sums, p) {
    grown <- matrix(0, nrow(p), ncol(sums) + ncol(p) - 1)
    for (k in seq_len(ncol(p))) {
      columns <- seq_len(ncol(sums)) + k - 1
      grown[, columns] <- grown[, columns] + sums * p[, k]
    }
    grown
  }, curves)
}

# As oracle_positive(), for tests with too many patterns.
oracle_positive_by_sums <- function(curves, cutoff) {
  rowSums(oracle_totals(curves)[, -seq_len(cutoff), drop = FALSE])
}
