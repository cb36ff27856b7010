# What the items' correlations say of subscales. `pairs` is as in `polychoric_pairs()`.

# For each group of a study, its `pairs`.
group_pairs <- function(study) {
  responses <- pattern_responses(study)
  lapply(group_places(study$design), function(g) polychoric_pairs(responses, g)$pairs)
}

# Correlations within the groups owe nothing to how they differ, on the trait or on an item.
pool_pairs <- function(groups) {
  precision <- Reduce(`+`, lapply(groups, `[[`, "precision"))
  sums <- Reduce(`+`, lapply(groups, function(pairs) pairs$values * pairs$precision))
  list(values = sums / pmax(precision, 1e-12), precision = precision)
}

find_clusters <- function(pairs) {
  number_clusters(core_clusters(pairs, core_runtime("Looking for dependent items")))
}

number_clusters <- function(sets) {
  stats::setNames(sets, sprintf("cluster %d", seq_along(sets)))
}

#' The subscales that can have a factor of their own
#'
#' One item cannot, and the factor of all items is the trait.
#' @param subscales List of items' places.
#' @param usable Logical, one per item: is it in the model?
#' @noRd
factor_sets <- function(subscales, usable) {
  sets <- lapply(subscales, function(set) set[usable[set]])
  sets[lengths(sets) > 1 & lengths(sets) < sum(usable)]
}

# For each item its set's number, or 0.
set_of_item <- function(sets, items) {
  replace(integer(items), unlist(sets), rep(seq_along(sets), lengths(sets)))
}

#' How well a general trait holds the sets together
#'
#' The typical correlation that it gives items of different sets, over that of items in one. For
#' correlated traits that is their correlation. The items in no set count as one more. The trait may
#' have sided with the small sets against a large one, so each of those is also set against the
#' rest.
#' @param pairs List. From `pool_pairs()`.
#' @param sets List of items' places.
#' @param general Numeric. The items' loadings on the trait.
#' @return A list: the lowest such `ratio`, and the `sets` that have it.
#' @noRd
cohesion <- function(pairs, sets, general) {
  known <- pairs$precision > 0
  typical <- function(x) sqrt(mean(x^2))
  splits <- c(list(sets),
              lapply(which(lengths(sets) >= 0.3 * length(general)), function(k) sets[k]))
  ratios <- vapply(splits, function(split) {
    set <- set_of_item(split, length(general))
    same <- outer(set, set, `==`)
    typical(outer(general, general)[!same & known]) / typical(pairs$values[same & known])
  }, 0)
  list(ratio = min(ratios), sets = splits[[order(ratios)[1]]])
}

least_cohesion <- 0.4

#' What two items have in common besides the model's factors
#' @param pairs List. One group's.
#' @param modelled,found Lists of items' places. The trait is fitted between the sets of both, but
#'   only the first have factors.
#' @return A list of matrices: the `correlation` given the factors, and its `z`.
#' @noRd
residual_pairs <- function(pairs, modelled, found) {
  fit <- core_bifactor(pairs, c(modelled, found))
  set <- set_of_item(modelled, length(fit$general))
  specific <- fit$specific * (set > 0)
  expected <- outer(fit$general, fit$general) + outer(specific, specific) * outer(set, set, `==`)
  unique_sd <- sqrt(pmax(1 - fit$general^2 - specific^2, 0.25))
  fisher <- function(r) atanh(pmin(pmax(r, -0.999), 0.999))
  list(correlation = pmin(pmax((pairs$values - expected) / outer(unique_sd, unique_sd), -1), 1),
       z = (fisher(pairs$values) - fisher(expected)) * pmax(1 - pairs$values^2, 0.002) *
         sqrt(pairs$precision))
}

#' How much of one group's variance is the general trait's
#' @param sample List from `correlate_group()`.
#' @param subscales List of items' names, or `NULL` to find clusters.
#' @return A list: `omega_h` and `ecv`, of the items' latent responses, and the `sets` behind them.
#' @noRd
general_shares <- function(sample, subscales) {
  if (length(sample$items) < 3) {
    return(list(omega_h = NA_real_, ecv = NA_real_, sets = list()))
  }
  pairs <- list(values = sample$correlations, precision = sample$precision)
  sets <- if (is.null(subscales)) find_clusters(pairs) else factor_sets(
    lapply(subscales, function(names) which(sample$items %in% names)),
    rep(TRUE, length(sample$items))
  )
  fit <- core_bifactor(pairs, sets)
  common <- fit$general^2 + fit$specific^2
  of_sets <- sum(vapply(sets, function(set) sum(fit$specific[set])^2, 0))
  of_trait <- sum(fit$general)^2
  list(omega_h = of_trait / (of_trait + of_sets + sum(1 - common)),
       ecv = ratio_or_na(sum(fit$general^2), sum(common)),
       sets = lapply(sets, function(set) sample$items[set]))
}
