#' A report's table of what the total does in each group
#' @param fit A `difkit_fit` that has results.
#' @noRd
screening_table <- function(fit) {
  places <- intersect(whole_test_groups(fit$design), which(c(TRUE, fitted_groups(fit))))
  if (length(places) == 0) {
    return(NULL)
  }
  reliability <- vapply(remedy_groups(fit, places), \(who) own_totals(fit, who)$reliability, 0)
  rates <- if (!is.null(fit$options$cutoff)) observed_rates(fit, places)
  report_table(new_table(
    Group = names(reliability), "Screen positive" = if (!is.null(rates)) show_share(rates),
    Reliability = format_fixed(reliability)
  ), paste(
    if (!is.null(rates)) "The share that screens positive, of those who answered every item.",
    "Reliability is the share of the total's variance that the trait explains."
  ), c("Screen positive", "Reliability"))
}

# A share of fewer than five people would tell of their records.
observed_rates <- function(fit, places) {
  observed <- observed_points(fit)
  if (!is.null(observed)) {
    reached <- rowSums(observed$points) >= dividing_points(own_rule(fit), fit$design)
    vapply(places, function(g) {
      own <- observed$group == g
      share <- weighted_share(reached[own], observed$weight[own])
      if (sum(own) < 5) NA else positive_share(share, fit$options$direction)
    }, 0)
  }
}

has_remedies <- function(fit) {
  !is.null(fit$results$cutoff_bias) && any(judged_groups(fit)) && !is_equal_by_assumption(fit)
}

is_biased <- function(fit) {
  "biased" %in% fit$results$cutoff_bias$verdict
}

#' A report's section on the remedies. The two longer ones are for a biased test.
#' @param fit A `difkit_fit` that has results.
#' @noRd
remedy_section <- function(fit) {
  if (!has_remedies(fit)) {
    return(NULL)
  }
  cutoffs <- fair_cutoff(fit)
  report_section(
    "Remedies", part_blocks(cutoffs_finding(cutoffs)),
    if (is_biased(fit)) {
      form <- fair_short_form(fit)
      c(
        report_figure(ggplot2::autoplot(cutoffs), "The gap that is left at the cut-offs nearby.",
                      figure_height(fit, "referral")),
        part_blocks(short_form_finding(form)),
        report_figure(ggplot2::autoplot(form), "The fairest form of each length.", 6),
        part_blocks(crosswalk_finding(score_crosswalk(fit)))
      )
    }
  )
}

remedy_sentences <- function(fit) {
  c(
    "Bias was put in terms of screening decisions, as in earlier work on selection [millsap] and
     on screening [gonzalez]. A group's cut-off was moved only if its verdict was biased, and to a
     total that had at least an 80% chance of leaving a smaller gap.",
    if (is_biased(fit)) {
      "Totals were converted by observed-score equating [wingersky] over the focal group's trait
       distribution. Short forms minimised the mean squared referral gap in a fifth of the draws,
       within 0.1 of the best reliability at their length, and were judged in the other draws."
    }
  )
}
