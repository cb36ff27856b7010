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
  is_costly <- has_covariates(study$design) || has_factors(study$design)
  model <- new_model(study, likely_sharing(study$design, posterior),
                     if (is_costly) posterior$calibration)
  model$posterior <- posterior
  model$selection <- list(anchors = model$anchors, method = "subset")
  model
}

likely_sharing <- function(design, posterior) {
  label <- col(design$modelled)
  for (g in attr(posterior$partners, "order")) {
    anchors <- likely_fair(posterior$pairs[[g - 1]]$fair, design)
    label[anchors, g] <- label[anchors, posterior$partners[g]]
  }
  moved <- vapply(posterior$covariates, function(column) {
    !seq_along(design$items) %in% likely_fair(column$fair, design)
  }, logical(length(design$items)))
  versions <- apply(replace(label, !design$modelled, NA), 1, unique_count)
  sharing_of(design, versions == 1 & rowSums(moved) == 0 & is.na(design$obstacle), label, moved)
}

unique_count <- function(x) {
  length(unique(x[!is.na(x)]))
}

# The items that are more likely fair than not, and at least two that share no subscale.
likely_fair <- function(chances, design) {
  ranked <- order(-chances, na.last = NA)
  set <- design$specific[ranked] %||% integer(length(ranked))
  best <- ranked[set == 0 | !duplicated(set)]
  which(chances > 0.5 | seq_along(chances) %in% utils::head(best, 2))
}

#' The posterior of each focal group against the reference, and of each covariate
#'
#' Covariates have the same effects in all groups, so with them there is one posterior for all.
#' @inheritParams linked_model
#' @param draws Integer. How many.
#' @return A list.
#' * `pairs`: for each focal group, from `link_columns()` and on the reference's scale.
#' * `covariates`: the same for each of their columns, whose `focal` draws are its effects.
#' * `partners`: from `find_partners()`.
#' * `calibration`: the centre of each focal group, and the reference's beside the largest of them.
#' * `main`: that group's place among the pairs.
#' @noRd
new_posterior <- function(study, draws = link_draws, call = NULL) {
  partners <- link_partners(study$design, call)
  columns <- if (has_covariates(study$design)) {
    check_direct_links(study$design, partners, call)
    link_columns(study, draws)
  } else {
    link_each_pair(study, partners, draws)
  }
  is_group <- seq_along(columns) < length(partners)
  main <- order(!vapply(columns[is_group], `[[`, NA, "converged"), partners[-1] != 1,
                -study$data$n[-1], enc2utf8(study$design$groups[-1]), method = "radix")
  posterior <- list(pairs = columns[is_group], covariates = columns[!is_group], partners = partners,
                    main = c(main, 1L)[1])
  centres <- vapply(columns, function(pair) pair$centre[, 2], columns[[1]]$centre[, 2])
  c(posterior, list(calibration = cbind(main_pair(posterior)$centre[, 1], centres)))
}

main_pair <- function(posterior) {
  c(posterior$pairs, posterior$covariates)[[posterior$main]]
}

link_each_pair <- function(study, partners, draws) {
  pairs <- list()
  for (g in attr(partners, "order")) {
    pair <- link_columns(pair_study(study, c(partners[g], g)), draws)[[1]]
    if (partners[g] != 1) pair <- chain_pair(pair, pairs[[partners[g] - 1]], study)
    pairs[[g - 1]] <- pair
  }
  pairs
}

check_direct_links <- function(design, partners, call) {
  if (any(partners != 1)) {
    abort(c(
      "With covariates, each group needs three items in common with the reference, and
       {.val {design$groups[partners != 1]}} {?has/have} fewer.",
      i = "Choose another {.arg reference}, or name the anchors in {.arg anchors}."
    ), "too_few_items", call)
  }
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

#' A study's posterior, for each column of its calibration but the reference's
#' @inheritParams new_posterior
#' @return Lists with the column's part of `core_link()`, the `reference`'s draws, and the two
#'   columns' `centre`.
#' @noRd
link_columns <- function(study, draws) {
  patterns <- study$patterns
  if (is_weighted(study)) {
    # Each group then counts for its effective number of people, whatever its population.
    sums <- rowsum(cbind(patterns$squared_weight, patterns$weight), patterns$group)
    study$patterns <- rescale_weights(patterns, unname(sums[, 1] / sums[, 2])[patterns$group])
  }
  link <- core_link(study, content_order(study$design), draw_scales(draws, design_freedom(study)),
                    analysis_seed, core_runtime("Linking"))
  lapply(seq_along(link$columns)[-1], function(k) {
    c(link[c("converged", "nodes")], link$columns[[k]],
      list(reference = link$columns[[1]]$focal, centre = link$centre[, c(1, k)]))
  })
}

# The items by their answers, so that the draws depend neither on their order nor on their names.
content_order <- function(design) {
  sums <- do.call(rbind, lapply(design$tallies, function(tally) {
    drop(tally %*% (cumsum(colSums(tally) > 0) - 1))
  }))
  order(sums[, 1], rowSums(sums), enc2utf8(design$items), method = "radix")
}

#' Moves a pair from its partner's scale to the reference's
#' @param pair,partner Lists. From `link_columns()`; the partner's is on the reference's scale.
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
  if (has_posterior(model)) model$estimates$calibration <- model$posterior$calibration
  model
}

# The draws of each column of the calibration.
posterior_columns <- function(model) {
  posterior <- model$posterior
  c(list(main_pair(posterior)$reference),
    lapply(c(posterior$pairs, posterior$covariates), `[[`, "focal"))
}

partners_of <- function(model) {
  model[["posterior"]]$partners %||% anchor_partners(model$design, anchor_flags(model))
}

# Items by groups: does the group share the item with its partner?
group_anchors <- function(model) {
  label <- model$sharing$label
  label == label[, partners_of(model), drop = FALSE]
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
  if (has_posterior(model)) main_pair(model$posterior)$converged else is_usable(model)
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
