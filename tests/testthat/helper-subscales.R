# Bifactor models by the plainest route, and the simulation study of subscales.
# tools/validate/subscales.R runs that in full.

normal_nodes <- function(count, end = 6) {
  at <- seq(-end, end, length.out = count)
  list(at = at, weights = stats::dnorm(at) / sum(stats::dnorm(at)))
}

# One group's `a`, `s` and list of `d`, from a model's table of parameters.
bifactor_items <- function(model, group) {
  table <- item_parameters(model)
  items <- split(table, factor(table$item, unique(table$item)))
  of_term <- function(term) {
    lapply(items, function(x) x$estimate[x$group == group & startsWith(x$term, term)])
  }
  list(a = unlist(of_term("a")), s = vapply(of_term("s"), sum, 0), d = of_term("d"))
}

# The sum of f(curves, set) over a factor, for each subscale and then for the items in none.
over_factors <- function(items, sets, theta, f, partial_credit = FALSE, eta = normal_nodes(41)) {
  rest <- setdiff(seq_along(items$a), unlist(sets))
  lapply(Filter(length, c(sets, list(rest))), function(set) {
    Reduce(`+`, Map(function(level, weight) {
      weight * f(lapply(set, function(j) {
        oracle_probabilities(items$a[j] * theta + items$s[j] * level, 1, items$d[[j]],
                             partial_credit)
      }), set)
    }, eta$at, eta$weights))
  })
}

# Trait levels by rows of `answers`.
bifactor_likelihoods <- function(items, sets, theta, answers, partial_credit = FALSE) {
  of_set <- function(curves, set) oracle_likelihoods(curves, answers[set])
  Reduce(`*`, over_factors(items, sets, theta, of_set, partial_credit))
}

#' One cell of the study
#' @param sizes Items in each subscale; the rest are in none.
#' @param correlation Of two subscales' traits, or of one's with the general trait squared.
#' @param apart How far the focal group lies below the reference on what each item measures, in SDs.
#' @param shifts What the items' difficulties gain in the focal group.
#' @param spread The SD of a further shift of each item, and of each subscale.
#' @param uneven Do specific slopes vary on their own, so that subscales are no mere traits?
subscale_cell <- function(sizes, items = sum(sizes), correlation = 0.7, apart = 0, shifts = 0,
                          n = 1000, categories = 2, spread = 0, uneven = FALSE, skewed = FALSE) {
  as.list(environment())
}

subscale_items <- function(cell) {
  set <- c(rep(seq_along(cell$sizes), cell$sizes), integer(cell$items - sum(cell$sizes)))
  slopes <- stats::runif(cell$items, 1, 2.2)
  a <- slopes * if (all(set > 0)) sqrt(cell$correlation) else 1
  s <- a * sqrt(1 / cell$correlation - 1) * (set > 0)
  if (cell$uneven) s <- s * stats::runif(cell$items, 0.4, 1.6)
  steps <- seq_len(cell$categories - 1) - cell$categories / 2
  b <- outer(stats::runif(cell$items, -1.2, 1.2) / sqrt(length(steps)), 0.7 * steps, `+`)
  shifts <- c(cell$shifts, numeric(cell$items))[seq_along(set)] + cell$spread *
    (stats::rnorm(cell$items) + c(0, stats::rnorm(length(cell$sizes)))[set + 1])
  list(a = a, s = s, b = list(b, b + shifts),
       sets = unname(split(seq_along(set), set)[as.character(seq_along(cell$sizes))]),
       mean = -cell$apart * slopes[1] / a[1])
}

subscale_gap <- function(items, theta, cutoff) {
  positive <- vapply(items$b, function(b) {
    own <- list(a = items$a, s = items$s, d = asplit(-items$a * b, 1))
    totals <- over_factors(own, items$sets, theta, function(curves, set) oracle_totals(curves),
                           eta = normal_nodes(15, 4.5))
    mean(oracle_positive_by_sums(totals, cutoff))
  }, 0)
  positive[1] - positive[2]
}

subscale_sample <- function(cell) {
  items <- subscale_items(cell)
  standard <- if (cell$skewed) function(p) (stats::qgamma(p, 4) - 4) / 2 else stats::qnorm
  theta <- standard(stats::runif(2 * cell$n)) + rep(c(0, items$mean), each = cell$n)
  cutoff <- round(0.55 * cell$items * (cell$categories - 1))
  list(
    data = simulate_responses(c(cell$n, cell$n), items$a, items$b, theta = theta,
                              subscales = items$sets, s = items$s),
    sets = items$sets, cutoff = cutoff,
    gap = subscale_gap(items, items$mean + standard(stats::ppoints(300)), cutoff)
  )
}

# A missing interval counts as a miss.
subscale_outcome <- function(sample, ...) {
  fit <- suppressWarnings(fit_dif(sample$data, "group", cutoff = sample$cutoff, ...))
  table <- fit$results$cutoff_bias
  gap <- table[table$term == "referral_gap", ]
  c(biased = identical(gap$verdict, "biased"), study_interval(gap, sample$gap),
    found = length(fit$design$subscales),
    exact = identical(unname(fit$design$subscales), sample$sets),
    converged = fit$status == "converged", true_gap = abs(sample$gap))
}

# Three steep items of ten share a factor, alike in two groups that lie 1 SD apart. There is no DIF.
dependent_items <- function() {
  withr::with_seed(1, simulate_responses(c(4000, 4000), rep(c(2.2, 1.3), c(3, 7)), rep(0.3, 10),
                                         c(0, 1),
                                         subscales = list(1:3), s = 2.2))
}
