# What the items' correlations say of subscales. `pairs` is a list from `polychoric_pairs()`.

#' For each group of a study, its `polychoric_pairs()`
#' @param study List. From `new_study()`.
#' @noRd
group_pairs <- function(study) {
  patterns <- study$patterns
  codes <- pattern_codes(patterns)
  tallies <- core_tally_codes(codes, study$design$categories, patterns$group,
                              length(study$design$groups), patterns$weight)
  lapply(group_places(study$design), function(g) {
    margins <- lapply(tallies, function(tally) item_margin(tally[g, ]))
    drawn <- pattern_sampling(patterns, g)
    polychoric_pairs(codes[drawn$rows, , drop = FALSE], margins, patterns$weight[drawn$rows],
                     drawn$sampling)
  })
}

# The patterns that are a group's `rows`, and their `sampling` as from `sampling_of()`.
pattern_sampling <- function(patterns, group) {
  survey <- patterns[["survey"]]
  own <- which(patterns$group[survey$pattern %||% TRUE] == group)
  weight <- (survey$weight %||% patterns$weight)[own]
  list(rows = survey$pattern[own] %||% own, sampling = if (!is.null(patterns$squared_weight)) {
    list(weight = weight,
         squared_weight = if (is.null(survey)) patterns$squared_weight[own] else weight,
         cluster = as.integer(survey$cluster[own]), stratum = as.integer(survey$stratum),
         scale = as.double(survey$scale))
  })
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
  excess <- pairs$values - outer(fit$general, fit$general) -
    outer(specific, specific) * outer(set, set, `==`)
  unique_sd <- sqrt(pmax(1 - fit$general^2 - specific^2, 0.25))
  list(correlation = pmin(pmax(excess / outer(unique_sd, unique_sd), -1), 1),
       z = excess * sqrt(pairs$precision))
}

#' Omega hierarchical and the explained common variance, of the items' latent responses
#' @param pairs List. One group's.
#' @param sets List of items' places.
#' @noRd
general_shares <- function(pairs, sets) {
  fit <- core_bifactor(pairs, sets)
  common <- fit$general^2 + fit$specific^2
  of_sets <- sum(vapply(sets, function(set) sum(fit$specific[set])^2, 0))
  of_trait <- sum(fit$general)^2
  list(omega_h = of_trait / (of_trait + of_sets + sum(1 - common)),
       ecv = ratio_or_na(sum(fit$general^2), sum(common)))
}
