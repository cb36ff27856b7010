# Every draw comes from this seed, so that no result depends on the state of R's generator.
analysis_seed <- 1L

# The posterior's summaries always rest on this many draws.
link_draws <- 1000L

#' The default model: the posterior of each focal group's link, and the anchors that it suggests
#'
#' The anchored fit serves the likelihood-ratio tests. All else comes from `$posterior`.
#' @param study List. From `new_study()`.
#' @param call Environment. The user's call.
#' @param known `NULL`, or an earlier model that may be the very one wanted.
#' @noRd
linked_model <- function(study, call, known = NULL) {
  if (has_posterior(known) && identical(study_of(known), study)) {
    return(known)
  }
  posterior <- new_posterior(study, call = call)
  sharing <- col(study$design$modelled)
  for (g in attr(posterior$partners, "order")) {
    anchors <- likely_fair(posterior$pairs[[g - 1]]$fair)
    sharing[anchors, g] <- sharing[anchors, posterior$partners[g]]
  }
  versions <- apply(replace(sharing, !study$design$modelled, NA), 1, unique_count)
  model <- new_model(study, versions == 1 & is.na(study$design$obstacle), sharing)
  model$posterior <- posterior
  model$selection <- list(anchors = model$anchors, method = "subset")
  model
}

unique_count <- function(x) {
  length(unique(x[!is.na(x)]))
}

# The items that are more likely fair than not, and at least two.
likely_fair <- function(chances) {
  which(chances > 0.5 | rank(-chances, "keep", "first") <= 2)
}

#' The posterior of each focal group against the reference
#' @inheritParams linked_model
#' @param draws Integer. How many.
#' @return A list.
#' * `pairs`: for each focal group, the result of `core_link()` on the reference's scale.
#' * `partners`: from `find_partners()`.
#' * `calibration`: the centre of each focal group, and the reference's beside the largest of them.
#' * `main`: that group's place among the pairs.
#' @noRd
new_posterior <- function(study, draws = link_draws, call = NULL) {
  partners <- link_partners(study$design, call)
  pairs <- list()
  for (g in attr(partners, "order")) {
    pair <- pair_posterior(pair_study(study, c(partners[g], g)), draws)
    if (partners[g] != 1) pair <- chain_pair(pair, pairs[[partners[g] - 1]], study)
    pairs[[g - 1]] <- pair
  }
  main <- order(!vapply(pairs, `[[`, NA, "converged"), partners[-1] != 1, -study$data$n[-1],
                enc2utf8(study$design$groups[-1]), method = "radix")[1]
  centres <- vapply(pairs, function(pair) pair$centre[, 2], pairs[[1]]$centre[, 2])
  list(pairs = pairs, partners = partners, main = main,
       calibration = cbind(pairs[[main]]$centre[, 1], centres))
}

link_partners <- function(design, call) {
  varies <- answers_given(design$tallies) > 1
  partners <- find_partners(crossprod(varies & design$modelled), 3)
  if (anyNA(partners)) {
    abort(c(
      "Linking a group needs three items that vary both in it and in a group that is linked, and
       {.val {design$groups[is.na(partners)]}} {?has/have} fewer.",
      i = "Name the anchors in {.arg anchors}."
    ), "too_few_items", call)
  }
  partners
}

pair_posterior <- function(pair, draws) {
  patterns <- pair$patterns
  if (is_weighted(pair)) {
    # Each group then counts for its effective number of people, whatever its population.
    sums <- rowsum(cbind(patterns$squared_weight, patterns$weight), patterns$group)
    pair$patterns <- rescale_weights(patterns, unname(sums[, 1] / sums[, 2])[patterns$group])
  }
  core_link(pair, content_order(pair$design), draws, analysis_seed, core_runtime("Linking"))
}

# The items by their answers, so that the draws depend neither on their order nor on their names.
content_order <- function(design) {
  sums <- vapply(design$tallies, function(tally) {
    drop(tally %*% (cumsum(colSums(tally) > 0) - 1))
  }, c(0, 0))
  order(sums[1, ], sums[2, ], enc2utf8(design$items), method = "radix")
}

#' Moves a pair from its partner's scale to the reference's
#' @param pair,partner Lists. From `core_link()`; the partner's is on the reference's scale.
#' @param study List. From `new_study()`.
#' @noRd
chain_pair <- function(pair, partner, study) {
  rows <- link_rows(study$design)
  relink <- function(columns, by) {
    core_relink(study, columns, by[rows[["mean"]], ], exp(by[rows[["log_sd"]], ]))
  }
  # The two chains have the same random numbers, so equal places would not be independent.
  turned <- rev(seq_len(ncol(pair$focal)))
  centre <- partner$centre[, 2, drop = FALSE]
  sd <- exp(centre[rows[["log_sd"]]])
  pair$focal <- relink(pair$focal[, turned], partner$focal)
  pair$centre <- cbind(partner$centre[, 1], relink(pair$centre[, 2, drop = FALSE], centre))
  pair$reference <- partner$reference
  pair$item_mean <- centre[rows[["mean"]]] + sd * pair$item_mean
  pair[c("item_error", "spread")] <- list(sd * pair$item_error, sd * pair$spread)
  replace(pair, "converged", pair$converged && partner$converged)
}

has_posterior <- function(model) {
  !is.null(model[["posterior"]])
}

# The model with the parameters that are reported: the posterior's, if it has one.
as_reported <- function(model) {
  if (has_posterior(model)) model$calibration <- model$posterior$calibration
  model
}

# Each group's draws of its column of the calibration.
posterior_columns <- function(model) {
  pairs <- model$posterior$pairs
  c(list(pairs[[model$posterior$main]]$reference), lapply(pairs, `[[`, "focal"))
}

focal_places <- function(model) {
  seq_along(model$design$groups)[-1]
}

partners_of <- function(model) {
  model[["posterior"]]$partners %||% anchor_partners(model$design, model$is_anchor)
}

# Items by groups: does the group share the item with its partner?
group_anchors <- function(model) {
  model$sharing == model$sharing[, partners_of(model), drop = FALSE]
}

# For each focal group: are there parameters to compare with the reference's?
fitted_groups <- function(model) {
  if (has_posterior(model)) {
    vapply(model$posterior$pairs, `[[`, NA, "converged")
  } else {
    rep(is_usable(model), length(model$design$groups) - 1)
  }
}

has_results <- function(model) {
  if (has_posterior(model)) any(fitted_groups(model)) else is_usable(model)
}

#' Do the draws of some group's mean fall into two heaps?
#'
#' Sarle's coefficient is 1/3 for a normal distribution, 5/9 for a flat one and 1 for two points.
#' @param model A `difkit_model`.
#' @noRd
has_rival_links <- function(model) {
  if (!has_posterior(model)) {
    return(!is.null(model[["rivals"]]))
  }
  bimodality <- vapply(model$posterior$pairs, function(pair) {
    means <- pair$focal[link_rows(model$design)[["mean"]], ]
    z <- (means - mean(means)) / stats::sd(means)
    (mean(z^3)^2 + 1) / mean(z^4)
  }, 0)
  any(bimodality[fitted_groups(model)] > 5 / 9)
}
