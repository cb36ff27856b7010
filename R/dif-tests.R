#' Test each item for differential functioning
#'
#' Likelihood-ratio tests, across all groups that answered the item. The model in which they share
#' it is compared with that in which each has its own version, while the other anchors stay. Under
#' sampling weights or clusters the ratio gets Rao and Scott's second-order correction, with an F
#' reference on the design's degrees of freedom. `statistic` is then the chi-square on `df` degrees
#' of freedom that has the corrected p-value.
#'
#' With covariates, they may move the item in both models. If there is no group, the test is Wald's,
#' of all the covariates together.
#'
#' The tests ask whether an item is exactly fair, which in a large sample none is. [item_effects()]
#' says how much it differs, and in which groups.
#'
#' @param model A result of [fit_irt()] with anchors and groups or covariates, or of [fit_dif()].
#' @param alpha Number. Items with an adjusted p-value below it are flagged.
#' @param p_adjust String. A method of [stats::p.adjust()].
#' @return A data frame with a row per item, in input order.
#' * `item`, `anchor`, `statistic`, `df`, `p.value`, `p.adjusted`, `flagged`.
#' * `delta_aic`, `delta_bic`, `delta_sabic`: constrained minus free, so that positive means DIF.
#' * `evidence`: Raftery's grade of `delta_bic`, with steps at 0, 2, 6 and 10. `practical` is
#'   `delta_bic > 10`.
#' * `note`: why `statistic` is `NA`, or what to bear in mind.
#' @export
#' @examples
#' model <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' test_dif(model)
test_dif <- function(model, alpha = 0.05, p_adjust = "holm") {
  model <- read_model(model)
  if (!has_covariates(model$design) || !model$sharing$linked) read_anchored(model)
  check_alpha(alpha)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  refits <- model$results$refits %||% refit_each_item(model)
  item_table(model, refits, alpha, p_adjust)
}

read_anchored <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  model <- read_model(x, arg, call)
  if (!is_linked(model)) {
    abort(c(
      "{.arg {arg}} must have two or more groups, linked by anchors.",
      i = if (has_covariates(model$design) && !has_groups(model$design)) {
        "For its covariates, use {.fn covariate_effects} and {.fn cutoff_bias}."
      } else {
        "Give {.fn fit_irt} a {.arg group} and {.arg anchors}, or use {.fn fit_dif}."
      }
    ), "not_anchored", call)
  }
  model
}

#' The refits of each focal group with its partner alone, which no other group can change
#' @param model A `difkit_model` with anchors.
#' @return A list per focal group, as from `refit_each_item()`.
#' @noRd
refit_each_group <- function(model) {
  if (length(model$design$groups) == 2) {
    return(list(model$results$refits %||% refit_each_item(model)))
  }
  partners <- partners_of(model)
  anchors <- group_anchors(model)
  lapply(focal_places(model$design), function(g) {
    pair <- pair_study(study_of(model), c(partners[g], g))
    columns <- match(pair$design$covariate_columns, model$design$covariate_columns)
    moved <- model$sharing$moved[, columns, drop = FALSE]
    refit_each_item(new_model(pair, sharing_of(pair$design, anchors[, g], moved = moved)), NULL)
  })
}

#' Each item's `statistic`, `df` and `note`, and the same for each of the `covariates`
#' @param model A `difkit_model` with anchors.
#' @param involves Logical matrix or `NULL`. The covariates' columns by variables.
#' @noRd
refit_each_item <- function(model, involves = model$design$covariates$involves) {
  found <- run_refits(model)
  by_item <- function(values, empty) {
    replace(rep(empty, length(found$note)), found$tested, unlist(values))
  }
  of_columns <- function(columns) {
    tests <- lapply(found$refits, wald_statistic, covariate_places(model$design)[columns], model)
    list(statistic = by_item(lapply(tests, `[[`, "statistic"), NA_real_),
         df = by_item(lapply(tests, `[[`, "df"), NA_integer_), note = found$note)
  }
  covariates <- if (!is.null(involves)) apply(involves, 2, of_columns, simplify = FALSE)
  if (!has_groups(model$design)) {
    return(c(of_columns(TRUE), list(covariates = covariates)))
  }
  df <- item_df(model$design)
  statistics <- Map(refit_statistic, found$refits, df[found$tested], list(model))
  list(statistic = by_item(statistics, NA_real_), df = df, note = found$note,
       covariates = covariates)
}

# The `refits` that succeeded, the items that they `tested`, and a `note` for every item.
run_refits <- function(model) {
  note <- test_obstacles(model)
  testable <- which(is.na(note))
  runtime <- core_runtime("Testing items")
  refits <- if (length(testable) > 0) core_test_items(model, testable, runtime)
  note[testable] <- vapply(refits, refit_failure, "")
  tested <- which(is.na(note))
  note[is.na(note) & rowSums(model$estimates$runaway) > 0] <-
    "its estimates run away, so the test is rough"
  list(refits = refits[match(tested, testable)], tested = tested, note = note)
}

# Of the effects in some columns of the calibration.
wald_statistic <- function(refit, columns, model) {
  effects <- refit$covariates
  kept <- effects$column %in% columns
  if (!any(kept)) {
    return(list(statistic = NA_real_, df = NA_integer_))
  }
  naive <- effects$naive[kept, kept, drop = FALSE]
  statistic <- max(sum(effects$estimate[kept] * solve(naive, effects$estimate[kept], tol = 0)), 0)
  if (length(effects$sandwich) > 0) {
    statistic <- adjust_for_design(
      statistic, list(naive = naive, sandwich = effects$sandwich[kept, kept, drop = FALSE]), model
    )
  }
  list(statistic = statistic, df = sum(kept))
}

test_obstacles <- function(model) {
  design <- model$design
  note <- design$obstacle
  if (lacks_general_trait(design)) {
    return(replace(note, is.na(note), no_general_note))
  }
  if (!is_usable(model)) {
    return(replace(note, is.na(note), paste("the model is", model$status)))
  }
  if (!has_posterior(model)) note[lone_anchors(design, anchor_flags(model))] <- lone_anchor_note
  note
}

lone_anchor_note <- "no other anchor to test it against"

# The anchors without which some group would not be linked.
lone_anchors <- function(design, is_anchor) {
  linking <- is_anchor & is.na(design$obstacle)
  if (has_covariates(design) && sum(linking) == 1) {
    return(which(linking))
  }
  if (all(crossprod(design$modelled & linking)[1, ] > 1)) {
    return(integer())
  }
  Filter(function(j) anyNA(anchor_partners(design, replace(linking, j, FALSE))), which(linking))
}

refit_failure <- function(refit) {
  if (!refit$converged) {
    "the refit did not converge"
  } else if (refit$ratio < -0.01) {
    "the likelihood has more than one peak"
  } else {
    NA_character_
  }
}

# An item that is constant in a group has no contrast to give its design effect.
refit_statistic <- function(refit, df, model) {
  ratio <- max(refit$ratio, 0)
  if (length(refit$groups$naive) == 0) {
    return(ratio / weight_unit(model))
  }
  adjust_for_design(ratio, refit$groups, model, df)
}

item_table <- function(model, refits, alpha, p_adjust) {
  statistic <- refits$statistic
  df <- refits$df
  p_value <- stats::pchisq(statistic, df, lower.tail = FALSE)
  adjusted <- stats::p.adjust(p_value, p_adjust)
  delta <- lapply(criterion_penalties(stats::nobs(model)), function(each) statistic - each * df)
  grades <- c("none", "weak", "positive", "strong", "very strong")
  new_table(
    item = model$design$items, anchor = anchor_flags(model), statistic = statistic, df = df,
    p.value = p_value, p.adjusted = adjusted,
    delta_aic = delta$aic, delta_bic = delta$bic, delta_sabic = delta$sabic,
    evidence = grades[findInterval(delta$bic, c(0, 2, 6, 10), left.open = TRUE) + 1],
    flagged = adjusted < alpha, practical = delta$bic > 10, note = refits$note
  )
}
