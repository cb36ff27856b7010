#' Do two items share more than the trait?
#'
#' The models assume that answers are independent at a given trait level. Items that repeat each
#' other break that, get slopes that are too steep, and can look biased. There are two checks.
#'
#' * **The residual** is two items' polychoric correlation given the trait. The trait is fitted
#'   between the clusters that [fit_dif()] would find, so that a strong cluster cannot draw it in
#'   and hide.
#' * **Q3** (Yen 1984) is the correlation between two items' answers, each less its expectation at
#'   the person's trait score. It is negative on average when the model holds, so the group's mean
#'   Q3 is taken off. It sees a dependent pair in a long test, but misses a strong cluster in a
#'   short one.
#'
#' A pair is flagged when either is above `threshold`, and above 0 by more than chance (one-sided,
#' with Bonferroni's adjustment for all pairs and groups). A pair in a cluster is flagged at any
#' size, if its residual is three standard errors above 0.
#'
#' In a model with subscales, the checks are of what its factors leave. Two items of one subscale
#' then have no Q3.
#'
#' Each correlation uses the people who answered both items, with their weights.
#'
#' @inheritParams item_fit
#' @param threshold Number. The largest residual, or adjusted Q3, that does not matter.
#' @param alpha Number. The level of the tests.
#' @return A data frame with a row per group and pair of items: `group`, `item1`, `item2`, `n` (the
#'   people who answered both; under weights, their effective number), `q3`, `q3_adjusted`,
#'   `residual`, the
#'   `cluster` or subscale that holds both items if one does, `flagged`, and a `note` where `q3` is
#'   `NA`.
#' @seealso [item_fit()], [check_dimensionality()].
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, draws = 0)
#' pairs <- local_dependence(fit)
#' head(pairs[order(-pairs$residual), ])
local_dependence <- function(x, threshold = 0.2, alpha = 0.05) {
  x <- as_reported(read_model(x))
  check_number(threshold, 0, 1)
  check_alpha(alpha)
  design <- x$design
  groups <- core_residual_correlations(x, core_runtime("Checking pairs of items"))
  pairs <- which(lower.tri(groups[[1]]$q3), arr.ind = TRUE)
  by_pair <- function(name) vapply(groups, function(x) x[[name]][pairs], numeric(nrow(pairs)))
  q3 <- by_pair("q3")
  n <- by_pair("people")
  note <- rep(NA_character_, length(q3))
  note[is.na(q3) | n < 3.5] <- "too few people, or too little variation, among those who gave both"
  note <- model_obstacles(x, note, design$modelled[pairs[, 1], ] & design$modelled[pairs[, 2], ])
  left <- residual_table(x, pairs, known = is.na(note))
  note[is.na(note) & left$modelled] <- "both are in one subscale"
  q3[!is.na(note)] <- NA
  adjusted <- replace(q3 - colMeans(q3, na.rm = TRUE)[col(q3)], is.na(q3), NA)
  critical <- stats::qnorm(alpha / max(sum(!is.na(left$z)), 1), lower.tail = FALSE)
  by_q3 <- adjusted > threshold & atanh(q3) * sqrt(pmax(n - 3, 0)) > critical
  by_residual <- left$residual > threshold & left$z > critical |
    !is.na(left$cluster) & !left$modelled & left$z > 3
  new_table(
    group = design$groups[col(q3)], item1 = design$items[pairs[, 2]],
    item2 = design$items[pairs[, 1]], n = c(n), q3 = c(q3), q3_adjusted = c(adjusted),
    flagged = c(by_q3) %in% TRUE | by_residual, note = note, residual = left$residual,
    cluster = left$cluster
  )
}

#' For each group and pair: the `residual`, its `z`, its `cluster`, and whether that is `modelled`
#' @param model A `difkit_model`.
#' @param pairs Integer matrix with a row per pair of items.
#' @param known Logical. Which rows can have a residual?
#' @noRd
residual_table <- function(model, pairs, known) {
  design <- model$design
  groups <- group_pairs(model)
  modelled <- modelled_sets(design)
  found <- if (!has_factors(design)) find_clusters(pool_pairs(groups))
  residuals <- lapply(groups, residual_pairs, modelled, found)
  by_pair <- function(name) {
    replace(unlist(lapply(residuals, function(x) x[[name]][pairs])), !known, NA)
  }
  sets <- found %||% Filter(function(set) any(design$specific[set] > 0), design$subscales)
  set <- array(set_of_item(sets, length(design$items))[pairs], dim(pairs))
  cluster <- c(NA, names(sets))[1 + set[, 1] * (set[, 1] == set[, 2])]
  new_table(residual = by_pair("correlation"), z = by_pair("z"), cluster = as.character(cluster),
            modelled = !is.na(cluster) & has_factors(design))
}
