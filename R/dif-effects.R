#' The kind, direction and size of each item's DIF
#'
#' Compares each focal group with the reference, over the focal group's fitted trait density.
#'
#' @inheritParams dtf
#' @param alpha Number. The level at which two slopes count as different.
#' @return A data frame with a row per item and focal group. Differences are reference minus focal.
#' * `type`: `"uniform"` if the slopes do not differ; otherwise `"disordinal"` if the curves cross
#'   within the central 95% of the focal group, and `"ordinal"` if not. It describes the estimated
#'   curves, so read it for the items that [test_dif()] flags. Anchors have `"none"`.
#' * `favours`: the group that scores higher on the item at the same trait level, on average.
#' * `signed`, with `conf.low` and `conf.high`, and `unsigned`: the mean difference, and the mean
#'   absolute difference, in expected item score. `standardised`: `signed` over the SD of the
#'   expected scores. These are Meade's (2010) SIDS, UIDS and ESSD.
#' * `statistic`, `df`, `p.value`: a Wald test of this group against the reference, not adjusted.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male")
#' item_effects(fit)
item_effects <- function(x, alpha = x$options$alpha %||% 0.05, draws = 1000) {
  check_comparable(x)
  check_alpha(alpha)
  design <- x$design
  values <- measure(x, "effects", parameter_draws(x, draws, missing(draws)))
  part <- function(k) seq(k, length(values$estimate), by = 4)
  signed <- summarise_draws(values, part(1), design$unit)
  # No width means that the item was held equal in nearly every draw, which is no evidence.
  held <- which(signed$conf.low == signed$conf.high)
  signed$conf.low[held] <- signed$conf.high[held] <- NA
  pairs <- expand.grid(item = seq_along(design$items), group = seq_along(design$groups)[-1])
  wald <- mapply(wald_tests, pairs$item, pairs$group, MoreArgs = list(model = x))
  type <- ifelse(wald["slope_p", ] >= alpha, "uniform",
                 ifelse(values$estimate[part(4)] == 1, "disordinal", "ordinal"))
  new_table(
    item = design$items[pairs$item], group = design$groups[pairs$group],
    anchor = x$is_anchor[pairs$item],
    type = replace(as.character(type), (x$is_anchor & is.na(design$obstacle))[pairs$item], "none"),
    favours = replace(design$groups[ifelse(signed$estimate > 0, 1, pairs$group)],
                      signed$estimate == 0, NA),
    signed = signed$estimate, conf.low = signed$conf.low, conf.high = signed$conf.high,
    unsigned = values$estimate[part(2)] * design$unit, standardised = values$estimate[part(3)],
    statistic = wald["statistic", ], df = as.integer(wald["df", ]),
    p.value = stats::pchisq(wald["statistic", ], wald["df", ], lower.tail = FALSE)
  )
}

# Wald tests of one item between a focal group and the reference: all of it, and its slope alone.
wald_tests <- function(item, group, model) {
  places <- model$index[which(item_of_row(model$design) == item), c(1, group)]
  differs <- places[, 1] != places[, 2]
  if (anyNA(differs) || !any(differs)) {
    return(c(statistic = NA_real_, df = NA, slope_p = NA))
  }
  reference <- places[differs, 1]
  focal <- places[differs, 2]
  gap <- model$estimate[reference] - model$estimate[focal]
  block <- function(rows, columns) model$covariance[rows, columns, drop = FALSE]
  covariance <- block(reference, reference) + block(focal, focal) -
    block(reference, focal) - block(focal, reference)
  slope <- if (differs[1]) gap[1]^2 / covariance[1, 1] else 0
  c(statistic = max(sum(gap * solve(covariance, gap, tol = 0)), 0), df = length(gap),
    slope_p = stats::pchisq(slope, 1, lower.tail = FALSE))
}
