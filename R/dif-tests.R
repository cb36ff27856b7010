#' Test each item for differential functioning
#'
#' Likelihood-ratio tests, across all groups that answered the item. The model in which they share
#' it is compared with that in which each has its own version, while the other anchors stay. Under
#' sampling weights the ratio gets Rao and Scott's second-order correction, and `statistic` is the
#' chi-square on `df` degrees of freedom that has the corrected p-value.
#'
#' The tests ask whether an item is exactly fair, which in a large sample none is. [item_effects()]
#' says how much it differs, and in which groups.
#'
#' @param model A result of [fit_irt()] with groups and anchors, or of [fit_dif()].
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
  model <- read_anchored(model)
  check_alpha(alpha)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  refits <- model[["refits"]] %||% refit_each_item(model)
  item_table(model, refits, alpha, p_adjust)
}

read_anchored <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  model <- read_model(x, arg, call)
  if (!is_linked(model)) {
    abort(c(
      "{.arg {arg}} must have two or more groups, linked by anchors.",
      i = "Give {.fn fit_irt} a {.arg group} and {.arg anchors}, or use {.fn fit_dif}."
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
    return(list(model[["refits"]] %||% refit_each_item(model)))
  }
  partners <- partners_of(model)
  anchors <- group_anchors(model)
  lapply(focal_places(model), function(g) {
    refit_each_item(new_model(pair_study(study_of(model), c(partners[g], g)), anchors[, g]))
  })
}

# Each item's `statistic`, `df` and `note`.
refit_each_item <- function(model) {
  note <- test_obstacles(model)
  statistic <- rep(NA_real_, length(note))
  df <- item_df(model$design)
  testable <- which(is.na(note))
  if (length(testable) > 0) {
    runtime <- core_runtime("Testing items")
    refits <- core_test_items(model, testable, model$control$max_iterations, runtime)
    note[testable] <- vapply(refits, refit_failure, "")
    statistic[testable] <- mapply(refit_statistic, refits, df[testable], weight_unit(model))
  }
  note[is.na(note) & rowSums(model$runaway) > 0] <- "its estimates run away, so the test is rough"
  list(statistic = statistic, df = df, note = note)
}

test_obstacles <- function(model) {
  design <- model$design
  note <- design$obstacle
  if (!is_usable(model)) {
    return(replace(note, is.na(note), paste("the model is", model$status)))
  }
  if (!has_posterior(model)) note[lone_anchors(design, model$is_anchor)] <- lone_anchor_note
  note
}

lone_anchor_note <- "no other anchor to test it against"

# The anchors without which some group would not be linked.
lone_anchors <- function(design, is_anchor) {
  linking <- is_anchor & is.na(design$obstacle)
  if (all(crossprod(design$modelled & linking)[1, ] > 1)) {
    return(integer())
  }
  Filter(function(j) anyNA(anchor_partners(design, replace(linking, j, FALSE))), which(linking))
}

# Kish's design effect, on the scale of the weights.
weight_unit <- function(model) {
  if (is_weighted(model)) sum(model$patterns$squared_weight) / sum(model$patterns$weight) else 1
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
refit_statistic <- function(refit, df, unit) {
  if (!is.na(refit_failure(refit))) {
    return(NA_real_)
  }
  ratio <- max(refit$ratio, 0)
  if (length(refit$naive) == 0) {
    return(ratio / unit)
  }
  adjust_for_weights(ratio, refit$naive, refit$sandwich, df)
}

#' A weighted likelihood ratio as a plain chi-square
#'
#' The ratio is a sum of chi-squares weighted by the design effects, which Satterthwaite's
#' approximation matches in mean and variance.
#' @param ratio Number. Twice the difference in weighted log-likelihood.
#' @param naive,sandwich Matrices. Two covariances of the contrasts that are tested.
#' @param df Integer. The contrasts stand for those of answers that a group never gave, too.
#' @noRd
adjust_for_weights <- function(ratio, naive, sandwich, df = nrow(naive)) {
  scale <- tcrossprod(1 / sqrt(diag(naive)))
  effects <- solve(naive * scale, sandwich * scale, tol = 0)
  total <- sum(diag(effects)) * df / nrow(naive)
  squares <- sum(effects * t(effects)) * df / nrow(naive)
  log_p <- stats::pchisq(ratio * total / squares, total^2 / squares, lower.tail = FALSE,
                         log.p = TRUE)
  stats::qchisq(log_p, df, lower.tail = FALSE, log.p = TRUE)
}

item_table <- function(model, refits, alpha, p_adjust) {
  statistic <- refits$statistic
  df <- refits$df
  p_value <- stats::pchisq(statistic, df, lower.tail = FALSE)
  adjusted <- stats::p.adjust(p_value, p_adjust)
  delta <- lapply(criterion_penalties(sum(model$data$n)), function(each) statistic - each * df)
  grades <- c("none", "weak", "positive", "strong", "very strong")
  new_table(
    item = model$design$items, anchor = model$is_anchor, statistic = statistic, df = df,
    p.value = p_value, p.adjusted = adjusted,
    delta_aic = delta$aic, delta_bic = delta$bic, delta_sabic = delta$sabic,
    evidence = grades[findInterval(delta$bic, c(0, 2, 6, 10), left.open = TRUE) + 1],
    flagged = adjusted < alpha, practical = delta$bic > 10, note = refits$note
  )
}
