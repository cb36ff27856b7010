#' What the bias does at a cut-off
#'
#' A person screens positive at a total score at or above the cut-off. The referral gap is the share
#' of a focal group that would screen positive if the items worked as in the reference group, minus
#' the share that does. It is exact under the model: the distribution of the total score is summed
#' over the focal group's fitted trait density, so it describes people like those in the sample.
#'
#' A test that is not significant does not show fairness, so the verdict has three values. It is
#' `"equivalent"` when the gap's 90% interval lies within `margin` of 0; else `"biased"` when its
#' 95% interval excludes 0; else `"inconclusive"`.
#'
#' @inheritParams dtf
#' @param cutoff Number. On the sum of the answers as coded. By default, the fit's own.
#' @param margin Number. The largest referral gap that does not matter: 0.02 is 20 people in 1,000.
#' @return A data frame with the columns of [dtf()], and `verdict` on the row of the referral gap.
#'   The terms for each focal group are:
#' * `theta_reference`, `theta_focal`: the trait level at which each group's expected total equals
#'   the cut-off. They are `NA`, with the terms that depend on them, if it never does.
#' * `sDTF_at_reference`, `sDTF_at_focal`: the difference in expected total at those two levels.
#' * `referral_gap`.
#' * `sensitivity_gap`, `specificity_gap`: the same contrast in correct decisions, among people
#'   above and below `theta_reference`.
#'
#' `referral_gaps()` has the referral gap at every possible `cutoff`, with pointwise intervals.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' cutoff_bias(fit)
#' referral_gaps(fit)
cutoff_bias <- function(x, cutoff = x$options$cutoff, margin = 0.02, draws = 1000) {
  check_comparable(x)
  if (is.null(cutoff)) {
    abort("{.arg cutoff} is needed, since the fit has none.", "bad_argument")
  }
  cutoff <- check_cutoff(cutoff, x$design$values)
  check_number(margin, 0, 1)
  cutoff_table(x, cutoff, margin, parameter_draws(x, draws, missing(draws)))
}

#' @rdname cutoff_bias
#' @export
referral_gaps <- function(x, draws = 1000) {
  check_comparable(x)
  design <- x$design
  drawn <- parameter_draws(x, draws, missing(draws))
  values <- measure(x, "referral", drawn)
  points <- seq_len(length(values$estimate) / (length(design$groups) - 1))
  labels <- list(term = "referral_gap", cutoff = sum(design$lowest) + design$unit * points)
  focal_table(x, drawn, labels, summarise_draws(values))
}

cutoff_terms <- c(
  "theta_reference", "theta_focal", "sDTF_at_reference", "sDTF_at_focal", "referral_gap",
  "sensitivity_gap", "specificity_gap"
)

cutoff_table <- function(model, cutoff, margin, draws) {
  design <- model$design
  values <- measure(model, "cutoff", draws, (cutoff - sum(design$lowest)) / design$unit)
  summary <- summarise_draws(values, scale = c(1, 1, design$unit, design$unit, 1, 1, 1))
  table <- focal_table(model, draws, list(term = cutoff_terms), summary)
  table$p.value[startsWith(table$term, "theta")] <- NA
  gaps <- which(table$term == "referral_gap")
  inner <- summarise_draws(values, gaps, level = 0.9)
  verdict <- rep(NA_character_, nrow(table))
  verdict[gaps] <- gap_verdict(inner, lapply(summary, `[`, gaps), margin)
  table$verdict <- verdict
  drop_unreached(table)[c(setdiff(names(table), "note"), "note")]
}

gap_verdict <- function(interval_90, interval_95, margin) {
  verdict <- rep("inconclusive", length(interval_90$estimate))
  verdict[which(interval_95$conf.low > 0 | interval_95$conf.high < 0)] <- "biased"
  verdict[which(interval_90$conf.low > -margin & interval_90$conf.high < margin)] <- "equivalent"
  verdict
}

# The core gives an infinite trait level where the expected total never meets the cut-off.
drop_unreached <- function(table) {
  unreached <- matrix(is.infinite(table$estimate), length(cutoff_terms))
  lost <- c(unreached[c(1, 2, 1, 2, 5, 1, 1), ])
  for (end in c("conf.low", "conf.high")) {
    table$note[is.infinite(table[[end]])] <- "the interval is open at one end"
    table[[end]][is.infinite(table[[end]])] <- NA
  }
  if (any(lost)) {
    table[lost, c("estimate", "std.error", "conf.low", "conf.high", "p.value")] <- NA_real_
    table$note[lost] <- "the expected total does not reach the cut-off"
  }
  table
}
