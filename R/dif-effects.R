#' The kind, direction and size of each item's DIF
#'
#' Compares each focal group with the reference, over the focal group's fitted trait density. With
#' the default link and no covariates, no other group has any part in a group's rows. With
#' covariates, people are compared at their own, and SDs are those among people who share them.
#'
#' @inheritParams dtf
#' @param alpha Number. The level at which an item is flagged, and two slopes count as different.
#' @return A data frame with a row per item and focal group. Differences are reference minus focal.
#' * `anchor`: is the item one of this group's anchors?
#' * `type`: `"uniform"` if the slopes do not differ; otherwise `"disordinal"` if the curves cross
#'   within the central 95% of the focal group, and `"ordinal"` if not. It describes the estimated
#'   curves, so read it for the items that are flagged. Anchors have `"none"`, unless the default
#'   link shows them to differ.
#' * `favours`: the group that scores higher on the item at the same trait level, on average.
#' * `signed`, with `conf.low` and `conf.high`, and `unsigned`: the mean difference, and the mean
#'   absolute difference, in expected item score. `standardised`: `signed` over the SD of the
#'   expected scores. These are Meade's (2010) SIDS, UIDS and ESSD.
#' * `statistic`, `df`, `p.value`: a test of the whole item between these two groups, not adjusted.
#'   It is the likelihood-ratio test with the default link, and Wald's with known anchors.
#' * `flagged`: the flag that [test_dif()] gives the item when these two groups are analysed alone.
#' * `size`: `"negligible"`, unless the interval excludes zero and `standardised` reaches 0.2
#'   (`"small"`), 0.5 (`"medium"`) or 0.8 (`"large"`). In a large sample every item is flagged, and
#'   this tells which of them matter.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male")
#' item_effects(fit)
item_effects <- function(x, alpha = x$options$alpha %||% 0.05, draws = NULL) {
  x <- read_comparable(x)
  check_alpha(alpha)
  count <- count_draws(x, draws)
  is_own <- count == own_draws(x) && identical(alpha, x$options$alpha)
  (if (is_own) x$results$effects) %||% effects_table(x, measure(x, count, core_item_effects), alpha)
}

effects_table <- function(model, groups, alpha) {
  refits <- model$results$group_refits %||% refit_each_group(model)
  tests <- lapply(refits, item_table, model = model, alpha = alpha,
                  p_adjust = model[["options"]]$p_adjust %||% "holm")
  stack_tables(Map(group_effects, focal_places(model$design), groups, tests,
                   MoreArgs = list(model = model, alpha = alpha)))
}

#' One focal group's rows of `item_effects()`
#' @param group Integer. Its place.
#' @param values List. Its effects, from `measure()`.
#' @param tests Data frame. Its item tests, from `item_table()`.
#' @param model A `difkit_model`.
#' @param alpha Number. As in `item_effects()`.
#' @noRd
group_effects <- function(group, values, tests, model, alpha) {
  design <- model$design
  part <- function(name) unname(values$estimate[names(values$estimate) == name])
  signed <- summarise_draws(values, "signed", design$unit)
  # No width means that the item was held equal, which is no evidence.
  held <- which(signed$conf.low == signed$conf.high)
  signed$conf.low[held] <- signed$conf.high[held] <- NA
  anchor <- group_anchors(model)[, group]
  size <- effect_size(signed, part("standardised"))
  size[anchor & !chooses_anchors(model)] <- "negligible"
  whole <- if (has_posterior(model)) posterior_tests(model, group, tests)
  whole <- whole %||% wald_tests(model, group)
  type <- ifelse(whole$slope_p >= alpha, "uniform",
                 ifelse(part("crosses") > 0.5, "disordinal", "ordinal"))
  differs <- has_posterior(model) & (tests$flagged %in% TRUE | has_size(size))
  compared <- design$modelled[, 1] & design$modelled[, group]
  new_table(
    item = design$items, group = design$groups[group], anchor = anchor,
    type = replace(replace(as.character(type), anchor & !differs, "none"), !compared, NA),
    favours = replace(design$groups[ifelse(signed$estimate > 0, 1L, group)],
                      which(signed$estimate == 0), NA),
    signed = signed$estimate, conf.low = signed$conf.low, conf.high = signed$conf.high,
    unsigned = part("unsigned") * design$unit, standardised = part("standardised"),
    statistic = whole$statistic, df = as.integer(whole$df),
    p.value = stats::pchisq(whole$statistic, whole$df, lower.tail = FALSE),
    flagged = tests$flagged, size = replace(size, uncompared_items(design)[, group - 1], NA)
  )
}

effect_sizes <- c(negligible = 0, small = 0.2, medium = 0.5, large = 0.8)

effect_size <- function(signed, standardised) {
  is_shown <- signed$conf.low > 0 | signed$conf.high < 0
  names(effect_sizes)[findInterval(abs(standardised) * is_shown, effect_sizes)]
}

has_size <- function(size) {
  size %in% names(effect_sizes)[-1]
}

# The likelihood-ratio tests, and the posterior's p-value for the two slopes alone.
posterior_tests <- function(model, group, tests) {
  pair <- model$posterior$pairs[[group - 1]]
  rows <- slope_rows(model$design)
  slope_p <- row_spread(pair$reference[rows, ] - pair$focal[rows, ])$p
  list(statistic = tests$statistic, df = replace(tests$df, is.na(tests$statistic), NA),
       slope_p = pmax(slope_p, model$design$common_slope))
}

wald_tests <- function(model, group) {
  by_item <- split(item_rows(model$design), item_of_row(model$design))
  index <- model$estimates$index
  stack_tables(lapply(by_item, function(rows) wald_test(model, index[rows, c(1, group)])))
}

#' Wald tests of one item between two groups: all of it, and its slope alone
#' @param model A `difkit_model`.
#' @param places Integer matrix. The item's free parameters in the two groups. An answer that a
#'   group never gave has none, and so cannot be tested in this way.
#' @noRd
wald_test <- function(model, places) {
  differs <- places[, 1] != places[, 2]
  if (anyNA(differs) || !any(differs) || anyDuplicated(c(places[differs, ]))) {
    return(list(statistic = NA_real_, df = NA_integer_, slope_p = NA_real_))
  }
  reference <- places[differs, 1]
  focal <- places[differs, 2]
  gap <- model$estimates$free[reference] - model$estimates$free[focal]
  of_gap <- function(x) {
    block <- function(rows, columns) x[rows, columns, drop = FALSE]
    block(reference, reference) + block(focal, focal) - block(reference, focal) -
      block(focal, reference)
  }
  wald <- function(covariance) max(sum(gap * solve(covariance, gap, tol = 0)), 0)
  covariance <- of_gap(model$estimates$covariance)
  freedom <- design_freedom(model)
  naive <- if (is.finite(freedom)) of_gap(model$estimates$naive_covariance)
  statistic <- if (is.null(naive)) wald(covariance) else
    adjust_for_design(wald(naive), list(naive = naive, sandwich = covariance), model)
  slope <- if (differs[1]) gap[1]^2 / covariance[1, 1] else 0
  list(statistic = statistic, df = length(gap),
       slope_p = stats::pf(slope, 1, freedom, lower.tail = FALSE))
}
