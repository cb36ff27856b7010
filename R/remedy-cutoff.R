#' A cut-off for each group that refers alike at the same trait level
#'
#' The reference keeps its cut-off. A focal group gets the total at which as many of its people
#' screen positive as would if the items worked as they do for the reference. That is not the same
#' as equal positive rates: a group with more of the trait is still referred more.
#'
#' A cut-off moves only if the group's verdict is `"biased"`, and only to a total that has at least
#' an 80% chance of leaving a smaller gap. Of those totals, it takes the one whose gap is closest to
#' zero. `advice` says which case holds.
#'
#' | `advice` | When |
#' |---|---|
#' | `"change"` | as above |
#' | `"no need"` | the verdict is `"equivalent"` |
#' | `"no better total"` | no other total has more than a 20% chance of doing better |
#' | `"cannot tell"` | otherwise |
#'
#' A fair cut-off evens out referrals over the group as a whole. It does not mend the items, and it
#' rests on the fit's link. Whether groups may have different cut-offs is a clinical and legal
#' matter; [fair_short_form()] keeps one rule for all.
#'
#' @param fit A result of [fit_dif()], or of [fit_irt()] with groups and anchors.
#' @inheritParams cutoff_bias
#' @param x,object A result of `fair_cutoff()`.
#' @param ... Unused.
#' @return A data frame with a row per focal `group`, which prints as advice in words.
#' * `cutoff`, and the referral gap that is left with it: `estimate`, `conf.low`, `conf.high` (95%)
#'   and `verdict`, as in [cutoff_bias()]. `positive_rate` is the group's share that then screens
#'   positive.
#' * `gap_before`, `verdict_before`: the same at the reference's cut-off.
#' * `advice`, and `note` for a group whose total cannot be compared with the reference's.
#'
#' `autoplot()` returns a ggplot of the gap at the cut-offs nearby, and `plot()` draws it.
#' @references Millsap and Kwok (2004), Psychological Methods 9, 93-115, and Gonzalez and Pelham
#'   (2021), Assessment 28, 446-456, put item bias in terms of screening decisions.
#' @seealso [score_crosswalk()], `vignette("remedies")`. [score_items()] applies cut-offs by group.
#' @export
#' @examples
#' set.seed(1)
#' steps <- outer(seq(-0.5, 0.5, length.out = 9), -1:1, "+")
#' answers <- simulate_responses(c(a = 1500, b = 1500), rep(1.8, 9),
#'                               list(steps, steps + 0.8 * (1:9 <= 2)))
#' fit <- fit_dif(answers, "group", cutoff = 18)
#' fair_cutoff(fit)
#' plot(fair_cutoff(fit))
fair_cutoff <- function(fit, cutoff = fit$options$cutoff, margin = fit$options$margin,
                        direction = NULL) {
  fit <- read_remediable(fit)
  rule <- read_remedy_rule(fit, cutoff, direction, margin)
  draws <- parameter_draws(fit, count_draws(fit, NULL))
  now <- dividing_points(rule, fit$design)
  gaps <- lapply(remedy_groups(fit), function(who) {
    measure_group(fit, draws, who, gaps_by_own_cutoff, now, rule$direction)
  })
  rows <- stack_groups(lapply(gaps, advise_cutoff, now, rule, fit$design))
  rows <- without_row_names(rows[match(fit$design$groups[-1], rows$group), ])
  rows$group <- fit$design$groups[-1]
  rows$note <- comparison_notes(fit)
  as_remedy_table(rows, "difkit_cutoffs", context = remedy_context(fit, rule),
                  candidates = stack_groups(lapply(gaps, own_cutoff_table, rule, fit$design)))
}

# The chance of a smaller gap that calls for a change. Its complement rules one out.
sure_enough <- 0.8

# The gap and the positive rate at each cut-off of the group's own, while the reference's stays.
gaps_by_own_cutoff <- function(job, now, direction) {
  shares <- core_referral_gaps(job)
  own <- rownames(shares) == "positive_rate"
  due <- positive_share(shares[now, ] + shares[sum(own) + now, ], direction)
  shares[own, ] <- positive_share(shares[own, ], direction)
  shares[!own, ] <- rep(due, each = sum(own)) - shares[own, ]
  shares
}

at_own_cutoff <- function(values, points) {
  rows <- points + c(0, length(values$estimate) / 2)
  values$estimate <- values$estimate[rows]
  values$draws <- values$draws[rows, , drop = FALSE]
  values
}

#' One group's row
#' @param values List. From `measure_group()`, for `gaps_by_own_cutoff()`.
#' @param now Integer. From `dividing_points()`.
#' @noRd
advise_cutoff <- function(values, now, rule, design) {
  gaps <- select_values(values, "referral_gap")
  better <- rowMeans(sweep(abs(gaps$draws), 2, abs(gaps$draws[now, ]) - 1e-12, `<`))
  before <- judged_gap(at_own_cutoff(values, now), rule$margin)
  advice <- cutoff_advice(before$verdict, max(better))
  likely <- which(better >= sure_enough)
  best <- if (advice == "change") likely[which.min(abs(gaps$estimate[likely]))] else now
  do.call(new_table, c(
    list(cutoff = cutoff_at(best, rule$direction, design)),
    judged_gap(at_own_cutoff(values, best), rule$margin),
    list(gap_before = before$estimate, verdict_before = before$verdict, advice = advice)
  ))
}

cutoff_advice <- function(verdict, chance) {
  holds <- c(change = verdict == "biased" && chance >= sure_enough,
             "no need" = verdict == "equivalent", "no better total" = chance <= 1 - sure_enough,
             "cannot tell" = TRUE)
  names(holds)[which(holds)[1]]
}

own_cutoff_table <- function(values, rule, design) {
  gaps <- summarise_draws(values, "referral_gap")[c("estimate", "conf.low", "conf.high")]
  do.call(new_table, c(list(cutoff = cutoff_at(seq_along(gaps$estimate), rule$direction, design)),
                       gaps))
}
