#' Test each item for differential functioning
#'
#' Likelihood-ratio tests, across all groups at once. A free item is compared with the model that
#' also holds it equal across groups; an anchor, with the model that frees it against the remaining
#' anchors. Under sampling weights the ratio gets Rao and Scott's second-order correction, and
#' `statistic` is the chi-square on `df` degrees of freedom that has the corrected p-value.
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
  check_anchored(model)
  check_alpha(alpha)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  refits <- model[["refits"]] %||% refit_each_item(model)
  item_table(model, refits, alpha, p_adjust)
}

check_anchored <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  check_model(x, arg, call)
  if (!is_linked(x)) {
    abort(c(
      "{.arg {arg}} must have two or more groups, linked by anchors.",
      i = "Give {.fn fit_irt} a {.arg group} and {.arg anchors}, or use {.fn fit_dif}."
    ), "not_anchored", call)
  }
}

# Each item's `statistic` and `note`.
refit_each_item <- function(model) {
  note <- test_obstacles(model)
  statistic <- rep(NA_real_, length(note))
  testable <- which(is.na(note))
  if (length(testable) > 0) {
    runtime <- core_runtime("Testing items")
    refits <- core_test_items(model, testable, model$control$max_iterations, runtime)
    note[testable] <- vapply(refits, refit_failure, "")
    statistic[testable] <- vapply(refits, refit_statistic, 0)
  }
  note[is.na(note) & rowSums(model$runaway) > 0] <- "its estimates run away, so the test is rough"
  list(statistic = statistic, note = note)
}

test_obstacles <- function(model) {
  design <- model$design
  note <- design$obstacle
  if (!is_usable(model)) {
    return(replace(note, is.na(note), paste("the model is", model$status)))
  }
  comparable <- which(model$is_anchor & is.na(note))
  if (length(comparable) == 1) {
    rest <- replace(model$is_anchor, comparable, FALSE)
    if (!all(linked_groups(design, rest))) note[comparable] <- "no other anchor to test it against"
  }
  note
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

refit_statistic <- function(refit) {
  if (!is.na(refit_failure(refit))) {
    return(NA_real_)
  }
  ratio <- max(refit$ratio, 0)
  if (length(refit$naive) > 0) adjust_for_weights(ratio, refit$naive, refit$sandwich) else ratio
}

#' A weighted likelihood ratio as a plain chi-square
#'
#' The ratio is a sum of chi-squares weighted by the design effects, which Satterthwaite's
#' approximation matches in mean and variance.
#' @param ratio Number. Twice the difference in weighted log-likelihood.
#' @param naive,sandwich Matrices. Two covariances of the contrasts that are tested.
#' @noRd
adjust_for_weights <- function(ratio, naive, sandwich) {
  scale <- tcrossprod(1 / sqrt(diag(naive)))
  effects <- solve(naive * scale, sandwich * scale, tol = 0)
  total <- sum(diag(effects))
  squares <- sum(effects * t(effects))
  log_p <- stats::pchisq(ratio * total / squares, total^2 / squares, lower.tail = FALSE,
                         log.p = TRUE)
  stats::qchisq(log_p, nrow(naive), lower.tail = FALSE, log.p = TRUE)
}

item_table <- function(model, refits, alpha, p_adjust) {
  statistic <- refits$statistic
  df <- item_df(model$design)
  p_value <- stats::pchisq(statistic, df, lower.tail = FALSE)
  adjusted <- stats::p.adjust(p_value, p_adjust)
  delta <- lapply(criterion_prices(sum(model$data$n)), function(price) statistic - price * df)
  grades <- c("none", "weak", "positive", "strong", "very strong")
  new_table(
    item = model$design$items, anchor = model$is_anchor, statistic = statistic, df = df,
    p.value = p_value, p.adjusted = adjusted,
    delta_aic = delta$aic, delta_bic = delta$bic, delta_sabic = delta$sabic,
    evidence = grades[findInterval(delta$bic, c(0, 2, 6, 10), left.open = TRUE) + 1],
    flagged = adjusted < alpha, practical = delta$bic > 10, note = refits$note
  )
}
