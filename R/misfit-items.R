#' Does each item follow the model?
#'
#' Tests for DIF assume that the model holds in each group. S-X2 (Orlando and Thissen 2000; Kang and
#' Chen 2007 for ordinal items) compares an item's answers at each total score with those that the
#' model expects, after pooling cells that expect less than one person.
#'
#' Large samples show misfit that is too small to matter, so an item is flagged only if its `rmsea`
#' is large too.
#'
#' @section Missing answers, weights and shared items:
#' A total needs every answer, so the test uses the people who answered all items that are modelled
#' in their group. That is valid when skipping an item does not depend on the answers. Under
#' sampling weights the shares are weighted, and each total counts for its effective number of
#' people, `sum(w)^2 / sum(w^2)`.
#'
#' Each of an item's parameters costs a degree of freedom only as far as the people in the test
#' determined it. For anchors, and with missing answers, `df` is therefore fractional, and higher
#' than in mirt's `itemfit()`, which then rejects too often.
#'
#' @param x A result of [fit_irt()] or [fit_dif()].
#' @param alpha Number. The level of the tests, after adjustment for all items and groups.
#' @param p_adjust String. A method of [stats::p.adjust()].
#' @param threshold Number. The largest `rmsea` that does not matter.
#' @return A data frame with a row per group and item.
#' * `group`, `item`, `n` (the people in the test; under weights, their effective number),
#'   `statistic`, `df`, `p.value`, `p.adjusted`.
#' * `rmsea`: `sqrt((statistic / df - 1) / (n - 1))`, or 0. It does not grow with the sample.
#' * `flagged`: `p.adjusted < alpha` and `rmsea > threshold`.
#' * `note`: why `statistic` is `NA`, or what to bear in mind.
#' @seealso [local_dependence()], [check_dimensionality()].
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, draws = 0)
#' head(item_fit(fit))
item_fit <- function(x, alpha = 0.05, p_adjust = "holm", threshold = 0.03) {
  x <- as_reported(read_model(x))
  check_alpha(alpha)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  check_number(threshold, 0, 1)
  design <- x$design
  tables <- core_item_fit(x, core_runtime("Checking item fit"))
  group <- c(col(design$modelled))
  n <- tables$people[group]
  df <- c(tables$cells - parameters_spent(x, tables$weight[group], tables$answered))
  obstacle <- item_fit_obstacles(x, n, df)
  df[!is.na(obstacle)] <- NA
  statistic <- replace(c(tables$statistic), !is.na(obstacle), NA)
  p_value <- stats::pchisq(statistic, df, lower.tail = FALSE)
  adjusted <- stats::p.adjust(p_value, p_adjust)
  rmsea <- sqrt(pmax(statistic / df - 1, 0) / pmax(n - 1, 1))
  partial <- tables$weight < (1 - 1e-9) * apply(tables$answered, 2, max)
  remark <- ifelse(partial, "only people who answered every item", NA_character_)[group]
  new_table(
    group = design$groups[group], item = design$items, n = n, statistic = statistic, df = df,
    p.value = p_value, p.adjusted = adjusted, rmsea = rmsea,
    flagged = adjusted < alpha & rmsea > threshold, note = ifelse(is.na(obstacle), remark, obstacle)
  )
}

#' The degrees of freedom that an item's parameters take from its table in each group
#'
#' A group determines an anchor in proportion to its size, and further by moving its own mean and
#' SD, which is a freedom that all anchors share.
#' @param model A `difkit_model`.
#' @param tested,answered Numeric, items by groups. The weight of the people in the test, and of all
#'   who answered the item.
#' @noRd
parameters_spent <- function(model, tested, answered) {
  design <- model$design
  parameters <- tabulate(item_of_row(design)) - design$common_slope
  # The weight of all who answered the same version of the item.
  sharers <- vapply(seq_along(design$groups), function(g) {
    rowSums(answered * (model$sharing$label == model$sharing$label[, g]))
  }, answered[, 1])
  anchored <- colSums(parameters * (sharers > answered & design$modelled))
  by_link <- pmin((2 - design$common_slope) / anchored, 1)[col(answered)]
  own <- answered / sharers
  parameters * (own + (1 - own) * by_link) * tested / answered
}

item_fit_obstacles <- function(model, n, df) {
  obstacle <- rep(NA_character_, length(n))
  obstacle[which(df < 1 - 1e-9)] <- "too few people or items for a test"
  obstacle[n == 0] <- "no one answered every item"
  obstacle[answers_given(model$design$tallies) == 1] <- "constant in this group"
  model_obstacles(model, obstacle, model$design$modelled)
}

# Adds the causes that lie in the model to the reasons why a check cannot be made.
model_obstacles <- function(model, obstacle, modelled) {
  if (!model$estimates$at_optimum) obstacle[] <- "the fit did not converge"
  replace(obstacle, !modelled, "not modelled in this group")
}
