#' What the bias does at a cut-off
#'
#' The referral gap is the share of a focal group that would screen positive if the items worked as
#' in the reference group, minus the share that does. It is exact under the model: the distribution
#' of the total score is summed over the focal group's fitted trait density, so it describes people
#' like those in the sample.
#'
#' @section The verdict:
#' A gap of 13 in 1,000 is little if 400 screen positive, and half of all referrals if 26 do. So the
#' margins are on the referral ratio: the share that screens positive, over the share that would. If
#' most of the group screens positive, they are on the same ratio for those who screen negative. The
#' first row that holds is the verdict.
#'
#' | Verdict | When |
#' |---|---|
#' | `"equivalent"` | the ratio's 90% interval lies within 0.9 to 1/0.9 |
#' | `"biased"` | its 95% interval excludes 1 |
#' | `"no large bias"` | its 90% interval lies within 0.8 to 1.25, the four-fifths rule |
#' | `"inconclusive"` | otherwise |
#'
#' If the group or the reference never answered some item, their totals are not of the same test.
#' The group's terms and its verdict are then `NA`, and `note` says why.
#'
#' @inheritParams dtf
#' @param cutoff Number. On the sum of the answers as coded. By default, the fit's own.
#' @param margin Number or `NULL`. The largest referral gap that does not matter: 0.02 is 20 people
#'   in 1,000. The verdict's two ranges are then gaps within `margin` of 0, and within twice that.
#'   `NULL` keeps the ranges of the ratio. By default, the fit's own.
#' @param direction String or `NULL`. Which totals are positive besides the cut-off itself:
#'   `"higher"` or `"lower"` ones. `NULL` takes the fit's own, or else `"higher"`.
#' @param at Named list or `NULL`. Values of covariates, such as `list(age = c(20, 70))`. Everyone
#'   is given each in turn, and keeps their other covariates. The table gets a column for each.
#' @param of String or `NULL`. Whose bias is in question: by default the group's, or if there is
#'   none the first covariate's in `at`. With a covariate's name, the gap is against items that work
#'   as they do at its median or first level. It is then over all groups, has only the terms
#'   `referral_gap`, `positive_rate` and `referral_ratio`, and is by default at the covariate's 10th
#'   and 90th percentiles, or its other levels.
#' @return A data frame with the columns of [dtf()], and `verdict` on the row of the referral gap.
#'   The terms for each focal group are:
#' * `theta_reference`, `theta_focal`: the trait level at which each group's expected total equals
#'   the cut-off. They are `NA`, with the terms that depend on them, if it never does.
#' * `sDTF_at_reference`, `sDTF_at_focal`: the difference in expected total at those two levels.
#' * `referral_gap`.
#' * `sensitivity_gap`, `specificity_gap`: the same contrast in correct decisions, among people on
#'   the positive and the negative side of `theta_reference`. They concern the trait, not a
#'   diagnosis.
#' * `positive_rate`: the group's share that screens positive. `referral_ratio`, whose p-value is
#'   that of the gap.
#'
#' `referral_gaps()` has the referral gap at every possible `cutoff`, with pointwise intervals, and
#' the `positive_rate` there.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' cutoff_bias(fit)
#' referral_gaps(fit)
cutoff_bias <- function(x, cutoff = x$options$cutoff, margin = x$options$margin, draws = NULL,
                        direction = NULL, at = NULL, of = NULL) {
  call <- environment()
  x <- read_model(x)
  if (!is.null(at)) at <- read_at(at, x, call)
  of <- if (has_covariates(x$design) || !is.null(of)) read_source(of, at, x, call)
  x <- if (is.null(of)) read_comparable(x) else read_adjusted(x)
  if (is.null(cutoff)) {
    abort("{.arg cutoff} is needed, since the fit has none.", "bad_argument")
  }
  rule <- read_rule(cutoff, direction %||% x$options$direction, margin, summed_values(x$design))
  count <- count_draws(x, draws)
  if (!is.null(of)) {
    at <- with_usual_values(at, find_variable(x$design, of))
    return(stack_at(x, at, function(at) covariate_cutoff(x, rule, count, at, of)$table))
  }
  if (!is.null(at)) {
    return(stack_at(x, at, function(at) measure_cutoff(x, rule, count, at)$table))
  }
  is_own <- count == own_draws(x) && identical(rule, own_rule(x))
  (if (is_own) x$results$cutoff_bias) %||% measure_cutoff(x, rule, count)$table
}

#' @rdname cutoff_bias
#' @export
referral_gaps <- function(x, draws = NULL, direction = NULL) {
  x <- read_comparable(x)
  higher <- read_direction(direction %||% x$options$direction) == "higher"
  count <- count_draws(x, draws)
  ends <- total_range(x$design)
  cutoffs <- seq(ends[1] + x$design$unit, ends[2], x$design$unit) - x$design$unit * !higher
  groups <- measure(x, count, function(job) {
    shares <- core_referral_gaps(job)
    if (higher) shares else (rownames(shares) == "positive_rate") - shares
  })
  summaries <- lapply(of_whole_test(groups, x), function(values) {
    rate <- values$estimate[names(values$estimate) == "positive_rate"]
    columns <- c(summarise_draws(values, "referral_gap"), list(positive_rate = unname(rate)))
    lapply(columns, `[`, seq_along(cutoffs))
  })
  focal_table(x, list(term = "referral_gap", cutoff = cutoffs), summaries)
}

#' Who screens positive, and how large a gap matters
#' @inheritParams cutoff_bias
#' @param values List. The ascending scores of each item in the total.
#' @param call Environment. The user's call.
#' @noRd
read_rule <- function(cutoff, direction, margin, values, call = parent.frame()) {
  direction <- read_direction(direction, call)
  check_margin(margin, call)
  list(cutoff = check_cutoff(cutoff, values, call, direction), direction = direction,
       margin = margin)
}

read_direction <- function(direction, call = parent.frame()) {
  match_choice(direction %||% "higher", c("higher", "lower"), "direction", call)
}

own_rule <- function(fit) {
  list(cutoff = fit$options$cutoff, direction = fit$options$direction, margin = fit$options$margin)
}

summed_values <- function(design) {
  design$values[design$summed]
}

# For each focal group: can its total be compared with the reference's?
judged_groups <- function(model) {
  compared_groups(model) & colSums(uncompared_items(model$design)) == 0
}

# A total says nothing of a group that did not take the whole test.
of_whole_test <- function(groups, model) {
  unjudged <- !judged_groups(model)
  replace(groups, unjudged, lapply(groups[unjudged], without_values))
}

cutoff_terms <- c(
  "theta_reference", "theta_focal", "sDTF_at_reference", "sDTF_at_focal", "referral_gap",
  "sensitivity_gap", "specificity_gap", "positive_rate", "referral_ratio"
)

# As the core takes it.
core_rule <- function(rule, design) {
  if (is.null(rule$cutoff)) {
    return(list())
  }
  list(points = (rule$cutoff - total_range(design)[1]) / design$unit,
       higher = rule$direction == "higher")
}

measure_cutoff <- function(model, rule, count, at = NULL) {
  groups <- measure(model, count, core_cutoff_terms, core_rule(rule, model$design), at = at)
  cutoff_results(model, groups, rule$margin)
}

# The ratios of the positives and of the negatives. Their estimates agree with the gap's.
add_ratios <- function(values) {
  ratios <- function(terms) {
    ratio <- function(share, gap) pmax(share, 1e-12) / pmax(share + gap, 1e-12)
    rate <- terms["positive_rate", ]
    rbind(terms, referral_ratio = ratio(rate, terms["referral_gap", ]),
          negative_ratio = ratio(1 - rate, -terms["referral_gap", ]))
  }
  values$estimate <- ratios(cbind(values$estimate))[, 1]
  if (!is.null(values$draws)) values$draws <- ratios(values$draws)
  values
}

#' The `table` of `cutoff_bias()`, and `verdicts`: a row from `judge_group()` for each focal group
#' @param model A `difkit_model`.
#' @param groups List. From `measure()`, with the terms at the cut-off.
#' @param margin Number or `NULL`. As in `cutoff_bias()`.
#' @noRd
cutoff_results <- function(model, groups, margin) {
  design <- model$design
  groups <- lapply(of_whole_test(groups, model), function(values) {
    drop_unreached(add_ratios(select_values(values, cutoff_terms)))
  })
  scale <- ifelse(startsWith(cutoff_terms, "sDTF"), design$unit, 1)
  table <- focal_table(model, list(term = cutoff_terms),
                       lapply(groups, summarise_draws, cutoff_terms, scale))
  add_verdicts(note_open_ends(table), groups, margin)
}

add_verdicts <- function(table, groups, margin) {
  verdicts <- stack_tables(lapply(groups, judge_group, margin))
  gaps <- table$term == "referral_gap"
  table$p.value[table$term == "referral_ratio"] <- table$p.value[gaps]
  table$p.value[startsWith(table$term, "theta") | table$term == "positive_rate"] <- NA
  table$verdict <- replace(rep(NA_character_, nrow(table)), gaps, verdicts$verdict)
  list(table = table[c(setdiff(names(table), "note"), "note")], verdicts = verdicts)
}

#' Adds to a table what the finding says of each row's referrals
#' @param rows Data frame.
#' @param found List. From `cutoff_results()`.
#' @noRd
with_cutoff_findings <- function(rows, found) {
  rows[names(found$verdicts)] <- found$verdicts
  rows$gap <- rows_of_term(found$table, "referral_gap")
  rows$rate <- rows_of_term(found$table, "positive_rate")$estimate
  rows
}

rows_of_term <- function(table, term) {
  without_row_names(table[table$term == term, ])
}

# The core gives an infinite trait level where the expected total never meets the cut-off.
drop_unreached <- function(values) {
  resting_on <- list(
    theta_reference = c("sDTF_at_reference", "sensitivity_gap", "specificity_gap"),
    theta_focal = "sDTF_at_focal"
  )
  unreached <- names(resting_on)[!is.finite(values$estimate[names(resting_on)])]
  without_values(values, c(unreached, unlist(resting_on[unreached])))
}

note_open_ends <- function(table) {
  table$note[is.na(table$estimate) & !rep(is.na(table$estimate[table$term == "referral_gap"]),
                                          each = length(cutoff_terms))] <-
    "the expected total does not reach the cut-off"
  for (end in c("conf.low", "conf.high")) {
    table$note[is.infinite(table[[end]])] <- "the interval is open at one end"
    table[[end]][is.infinite(table[[end]])] <- NA
  }
  table
}
