#' Sensitivity and specificity against a diagnosis, and why they differ between groups
#'
#' A group's cases may be missed more often because the items work against them, or because they
#' have less of the trait. The two can pull in opposite ways, so [cutoff_bias()] and
#' [audit_errors()] can seem to disagree. This splits each difference into those two parts.
#'
#' The part due to the `items` is the change in the focal group's rate if its people kept their
#' trait levels, and the items worked as they do in the reference. The part due to `severity` is the
#' rest: the difference that would then be left. Cases and non-cases are taken as separate samples,
#' so the split holds for a case-control study.
#'
#' It takes the diagnosis to bear on the answers only through the trait, and the link between the
#' groups to be right. A diagnosis that is itself harder for one group to get shows as severity.
#' Only people with a diagnosis and every answer count, and a rate needs ten of them.
#'
#' @param fit A result of [fit_dif()] with a `diagnosis`.
#' @return A data frame with five rows for each focal `group` and `term` (`sensitivity`,
#'   `specificity`). `part` is the `reference` group's rate, the `focal` group's, their `difference`
#'   (reference minus focal), or its parts, `items` and `severity`. Each has its `estimate`, and its
#'   95% interval from `conf.low` to `conf.high`. `n` is the people behind a rate.
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", reference = "male", cutoff = 6, diagnosis = "diagnosis")
#' diagnosis_gaps(fit)
#' @export
diagnosis_gaps <- function(fit) {
  check_class(fit, "difkit_fit", "a result of {.fn fit_dif}")
  fit <- check_has_results(read_model(fit), environment())
  fit$results[["diagnosis"]]$table %||%
    abort("The fit has no diagnosis. Give {.fn fit_dif} one, in {.arg diagnosis}.", "bad_argument")
}

fewest_diagnosed <- 10

check_diagnosis <- function(responses, options, call) {
  diagnosis <- responses[["diagnosis"]]
  if (is.null(diagnosis)) {
    return()
  }
  if (is.null(options$cutoff) || options$draws == 0) {
    abort("{.arg diagnosis} needs a {.arg cutoff}, and some {.arg draws}.", "bad_argument", call)
  }
  if (length(responses$covariates) > 0) {
    abort(c("{.arg diagnosis} cannot be combined with {.arg covariates}.",
            i = "{.fn audit_errors} compares error rates at the same covariates."),
          "bad_argument", call)
  }
}

#' A fit, with its results against the diagnosis if there is one
#' @param responses List from `read_responses()`.
#' @noRd
with_diagnosis <- function(fit, responses) {
  if (is.null(responses[["diagnosis"]]) || !has_results(fit)) {
    return(fit)
  }
  people <- diagnosed_people(responses, fit)
  gaps <- of_whole_test(measure(fit, own_draws(fit), function(job) {
    core_diagnosis_gaps(job, people$least, people_by_total(people, job$group))
  }), fit)
  tables <- Map(function(gaps, g) {
    stack_tables(lapply(c("sensitivity", "specificity"), split_difference, gaps, people, g))
  }, gaps, focal_places(fit$design))
  fit$results$diagnosis <- list(
    table = stack_groups(stats::setNames(tables, fit$design$groups[-1])),
    meaning = responses$diagnosis$meaning, left_out = sum(fit$data$n) - sum(people$counts)
  )
  fit
}

#' The kept rows that have a diagnosis and a total
#' @return A list: for each, its `group`, `is_case`, total in `points`, whether it `is_positive`,
#'   its `counts`, `weight` and any `cluster`; the number of possible `totals`; and the `least`
#'   total on the higher side of the cut-off, with the `sign` of that side.
#' @noRd
diagnosed_people <- function(responses, fit) {
  rule <- core_rule(fit$options, fit$design)
  ends <- total_range(fit$design)
  points <- round((complete_totals(responses) - ends[1]) / fit$design$unit)
  least <- if (rule$higher) ceiling(rule$points) else floor(rule$points) + 1
  ones <- rep(1, length(points))
  people <- list(
    group = responses$group, is_case = responses$diagnosis$is_positive[responses$rows],
    points = points, is_positive = (points >= least) == rule$higher,
    counts = responses$counts %||% ones, weight = responses$weights %||% ones,
    cluster = if (!is.null(responses$survey$names$clusters)) responses$survey$cluster
  )
  c(lapply(people, `[`, !is.na(points) & !is.na(people$is_case)),
    list(totals = round(diff(ends) / fit$design$unit) + 1, least = least,
         sign = if (rule$higher) 1 else -1))
}

# A column of one group's cases, and one of its non-cases.
people_by_total <- function(people, group) {
  own <- people$group == group
  core_cross_counts(people$points[own] + 1, people$totals, 2L - people$is_case[own], 2L,
                    (people$counts * people$weight)[own])
}

#' One rate in the reference and in group `g`, and the parts of their difference
#' @param gaps List. That group's, from `measure()`.
#' @param people List from `diagnosed_people()`.
#' @noRd
split_difference <- function(term, gaps, people, g) {
  is_case <- term == "sensitivity"
  pair <- keep_rows(people, c("group", "points", "is_positive", "counts", "weight", "cluster"),
                    people$is_case == is_case & people$group %in% c(1, g))
  pair$side <- 1L + (pair$group == g)
  is_right <- pair$is_positive == is_case
  n <- sum_by(pair$side, 2, pair$counts)
  rows <- list2DF(rep(list(rep(NA_real_, 5)), 3))
  names(rows) <- c("estimate", "conf.low", "conf.high")
  right <- side_means(is_right, pair)
  known <- which(n >= fewest_diagnosed)
  rows[known, ] <- lapply(side_rates(right, right$widening)[names(rows)], `[`, known)
  if (length(known) == 2) {
    rates <- side_rates(right, right$gap_widening)
    rows[3, ] <- rate_difference(lapply(rates, `[`, 2), lapply(rates, `[`, 1))
    link <- link_part(select_values(gaps, term), pair, people$sign * if (is_case) 1 else -1)
    if (!is.null(link)) rows[4:5, ] <- two_parts(rows[3, ], link, is_right, pair)
  }
  do.call(new_table, c(list(term = term, part = diagnosis_parts, n = c(n, NA, NA, NA)), rows))
}

diagnosis_parts <- c("reference", "focal", "difference", "items", "severity")

#' The weighted means of some values in the reference and in the focal group
#' @return A list: each one's `mean` and effective `size`; how far the interval of their difference
#'   must `reach`; and the `widening` of each, and the `gap_widening`, that clusters call for.
#' @noRd
side_means <- function(values, pair) {
  mass <- pair$counts * pair$weight
  sums <- function(x) sum_by(pair$side, 2, x)
  mean <- ratio_or_na(sums(mass * values), sums(mass))
  variance <- sums(mass * pair$weight * (values - mean[pair$side])^2) / sums(mass)^2
  means <- list(mean = mean, size = sums(mass)^2 / sums(mass * pair$weight), widening = 1,
                gap_widening = 1)
  if (length(pair$cluster) > 0) {
    by_cluster <- function(x) core_cross_counts(pair$cluster, max(pair$cluster), pair$side, 2L, x)
    jackknife <- cluster_means(by_cluster(mass * values), by_cluster(mass))
    means$widening <- widening(cluster_error(jackknife), variance, 0.05)
    means$gap_widening <- widening(cluster_error(means_apart(jackknife, 2, 1)), sum(variance), 0.05)
  }
  c(means, list(reach = stats::qnorm(0.975) * sqrt(sum(variance)) * means$gap_widening))
}

side_rates <- function(means, widening) {
  wilson(means$mean * means$size, means$size, 0.05, widening)
}

#' The part due to the items, as far as it rests on their parameters
#' @param gaps List from `measure()`, with a row for each total.
#' @param sign Number. From a gap in reaching the cut-off to one in the rate.
#' @return `NULL` if there is none. Else its `estimate`; how far its interval reaches `below` and
#'   `above` that; and each person's `influence` on it.
#' @noRd
link_part <- function(gaps, pair, sign) {
  if (is.null(gaps$draws) || anyNA(gaps$draws)) {
    return(NULL)
  }
  is_focal <- pair$side == 2
  shares <- sum_by(pair$points[is_focal] + 1, nrow(gaps$draws),
                   (pair$counts * pair$weight)[is_focal])
  shares <- sign * shares / sum(shares)
  draws <- shares %*% gaps$draws
  estimate <- if (gaps$posterior) unname(row_medians(draws)) else sum(shares * gaps$estimate)
  ends <- row_spread(draws)
  list(estimate = estimate, below = max(estimate - ends$low, 0),
       above = max(ends$high - estimate, 0),
       influence = sign * unname(gaps$estimate)[pair$points + 1] * is_focal)
}

# The error in the items' parameters and that in sampling the people add in squares, on each side.
two_parts <- function(difference, link, is_right, pair) {
  reach <- function(values) side_means(values, pair)$reach
  of_items <- reach(link$influence)
  share <- max(ratio_or_na(reach(is_right + link$influence), reach(is_right)), 1, na.rm = TRUE)
  estimate <- c(link$estimate, difference$estimate - link$estimate)
  below <- c(of_items, share * (difference$estimate - difference$conf.low))
  above <- c(of_items, share * (difference$conf.high - difference$estimate))
  list(estimate, estimate - sqrt(below^2 + c(link$below, link$above)^2),
       estimate + sqrt(above^2 + c(link$above, link$below)^2))
}
