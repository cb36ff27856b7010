#' Do two items share more than the trait?
#'
#' The models assume that answers are independent at a given trait level. Items that repeat each
#' other break that, and get slopes that are too steep. Yen's (1984) Q3 is the correlation between
#' two items' residuals: each answer less its expectation at the person's trait score. It is
#' negative on average when the model holds, so the group's mean Q3 is taken off.
#'
#' A pair is flagged when its adjusted Q3 is above `threshold` and its Q3 is above 0 by more than
#' chance (Fisher's z, one-sided, with Bonferroni's adjustment for all pairs and groups). The second
#' condition keeps small groups and very short tests from raising false alarms.
#'
#' In a short test, a dependent pair can draw the trait toward itself, so that the other items seem
#' dependent instead. Look at the slopes too: that pair's are then much the steepest.
#'
#' Each correlation uses the people who answered both items, with their weights.
#'
#' @inheritParams item_fit
#' @param threshold Number. The largest adjusted Q3 that does not matter.
#' @param alpha Number. The level of the second condition.
#' @return A data frame with a row per group and pair of items: `group`, `item1`, `item2`, `n` (the
#'   people who answered both; under weights, their effective number), `q3`, `q3_adjusted`,
#'   `flagged`, and a `note` where `q3` is `NA`.
#' @seealso [item_fit()], [check_dimensionality()].
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, draws = 0)
#' pairs <- local_dependence(fit)
#' head(pairs[order(-pairs$q3_adjusted), ])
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
  q3[!is.na(note)] <- NA
  adjusted <- replace(q3 - colMeans(q3, na.rm = TRUE)[col(q3)], is.na(q3), NA)
  chance <- stats::pnorm(atanh(q3) * sqrt(pmax(n - 3, 0)), lower.tail = FALSE)
  new_table(
    group = design$groups[col(q3)], item1 = design$items[pairs[, 2]],
    item2 = design$items[pairs[, 1]], n = c(n), q3 = c(q3), q3_adjusted = c(adjusted),
    flagged = c(adjusted > threshold & chance * sum(!is.na(q3)) < alpha), note = note
  )
}
