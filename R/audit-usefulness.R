# What follows from the two error rates and their intervals: likelihood ratios, predictive values
# and net benefit. Cases and non-cases are taken as separate samples, so these hold for a
# case-control study.

#' Each cohort's error rates, and their complements
#' @param rates Data frame. An audit's `rates` or `overall`.
#' @return The `variable` and `cohort`; and `missed`, `found`, `alarms` and `cleared`, each with its
#'   `estimate`, `conf.low` and `conf.high`.
#' @noRd
four_rates <- function(rates) {
  rows_of <- function(term) lapply(rates, `[`, rates$term == term)
  complement <- function(x) {
    list(estimate = 1 - x$estimate, conf.low = 1 - x$conf.high, conf.high = 1 - x$conf.low)
  }
  missed <- rows_of("fnr")
  alarms <- rows_of("fpr")
  c(missed[c("variable", "cohort")],
    list(missed = missed, found = complement(missed), alarms = alarms,
         cleared = complement(alarms)))
}

# It may be infinite.
likelihood_ratio <- function(top, bottom) {
  ratios <- list(estimate = top$estimate / bottom$estimate, conf.low = lowest_ratio(top, bottom),
                 conf.high = 1 / lowest_ratio(bottom, top))
  lapply(ratios, replace, is.na(ratios$estimate), NA)
}

# Everyone's rates, and then each cohort's.
all_rates <- function(audit) {
  stack_tables(c(list(audit$overall), if (has_cohorts(audit)) list(audit$rates[1:8])))
}

has_cohorts <- function(audit) {
  nrow(audit$prevalence) > 0
}

likelihood_ratio_table <- function(audit) {
  rates <- four_rates(all_rates(audit))
  ratios <- Map(function(positive, negative) c(rbind(positive, negative)),
                likelihood_ratio(rates$found, rates$alarms),
                likelihood_ratio(rates$missed, rates$cleared))
  do.call(new_table, c(lapply(rates[c("variable", "cohort")], rep, each = 2),
                       list(term = c("positive", "negative")), ratios))
}

#' A table of rates, with the predictive values that a stated prevalence gives
#' @param prevalence Number or `NULL`.
#' @noRd
at_prevalence <- function(rates, prevalence) {
  if (is.null(prevalence)) {
    return(rates)
  }
  four <- four_rates(rates)
  after <- function(ratio, before) 1 / (1 + (1 - before) / (before * ratio))
  rows <- rates$term %in% c("ppv", "npv")
  rates[rows, vapply(rates, is.numeric, NA)] <- NA
  rates[rows, c("estimate", "conf.low", "conf.high")] <- Map(
    function(ppv, npv) c(rbind(after(ppv, prevalence), after(npv, 1 - prevalence))),
    likelihood_ratio(four$found, four$alarms), likelihood_ratio(four$cleared, four$missed)
  )
  if (!is.null(rates$note)) rates$note[rows] <- "At the stated prevalence."
  rates
}

# The stated prevalence, or else the sample's.
prevalence_of <- function(audit) {
  audit[["stated_prevalence"]] %||% (audit$overall$n[1] / audit$n)
}

#' Net benefit: cases found per head, less false alarms per head times the odds of the threshold
#' @param thresholds Numeric. Risks at which a referral is just worth while.
#' @noRd
net_benefit_table <- function(audit, thresholds) {
  rates <- four_rates(all_rates(audit))
  prevalence <- prevalence_of(audit)
  cost <- (1 - prevalence) * thresholds / (1 - thresholds)
  weigh <- function(rate, weight) {
    lapply(rate[c("estimate", "conf.low", "conf.high")],
           function(x) rep(x, each = length(thresholds)) * weight)
  }
  benefit <- rate_difference(weigh(rates$alarms, cost), weigh(rates$found, prevalence))
  new_table(
    variable = rep(rates$variable, each = length(thresholds)),
    cohort = rep(rates$cohort, each = length(thresholds)), threshold = thresholds,
    estimate = benefit$difference, conf.low = benefit$difference.low,
    conf.high = benefit$difference.high, refer_all = prevalence - cost
  )
}

# Round risks from a fifth of the prevalence's odds to ten times them, where the choices differ.
usual_thresholds <- function(audit) {
  ends <- stats::plogis(stats::qlogis(min(max(prevalence_of(audit), 1e-4), 0.9)) + log(c(0.2, 10)))
  risks <- pretty(ends, 20)
  risks[risks > 0 & risks < 1]
}
