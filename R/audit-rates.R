#' Each cohort's rates, and their contrasts with the reference cohort
#' @param cohorts Data frame from `count_errors()`.
#' @param alpha Number.
#' @noRd
rate_table <- function(cohorts, alpha) {
  hits <- cohorts$cases - cohorts$missed
  passes <- cohorts$non_cases - cohorts$false_alarms
  events <- rbind(fnr = cohorts$missed, fpr = cohorts$false_alarms, accuracy = hits + passes,
                  ppv = hits, npv = passes)
  n <- rbind(cohorts$cases, cohorts$non_cases, cohorts$n, hits + cohorts$false_alarms,
             passes + cohorts$missed)
  base <- reference_rows(cohorts)
  own <- wilson(c(events), c(n), alpha)
  reference <- wilson(c(events[, base]), c(n[, base]), alpha)
  row <- c(col(n))
  compared <- row != base[row] & own$n > 0 & reference$n > 0
  contrasts <- contrast_rates(lapply(own, `[`, compared), lapply(reference, `[`, compared))
  do.call(new_table, c(
    list(variable = cohorts$variable[row], cohort = cohorts$cohort[row], term = rownames(events)),
    own, list(reference = cohorts$reference[row]),
    lapply(contrasts, function(values) replace(rep(NA_real_, length(row)), compared, values)),
    list(note = rate_notes(own, reference, row == base[row]))
  ))
}

reference_rows <- function(cohorts) {
  rows <- which(cohorts$cohort == cohorts$reference)
  rows[match(cohorts$variable, cohorts$variable[rows])]
}

rate_notes <- function(own, reference, is_reference) {
  counted <- c("cases", "non-cases", "people", "positive predictions", "negative predictions")
  counted <- rep_len(counted, length(own$n))
  notes <- rep(NA_character_, length(own$n))
  notes[!is_reference & reference$events == 0] <- "No ratio, as the reference cohort's rate is 0."
  notes[reference$n == 0] <- sprintf("The reference cohort has no %s.", counted[reference$n == 0])
  notes[own$n == 0] <- sprintf("The cohort has no %s.", counted[own$n == 0])
  notes
}

# Reference minus cohort, with Newcombe's interval.
rate_difference <- function(own, reference) {
  gap <- reference$estimate - own$estimate
  below <- function(rate) rate$estimate - rate$conf.low
  above <- function(rate) rate$conf.high - rate$estimate
  list(difference = gap, difference.low = gap - sqrt(below(reference)^2 + above(own)^2),
       difference.high = gap + sqrt(above(reference)^2 + below(own)^2))
}

# The ratio is the cohort's rate over the reference's.
contrast_rates <- function(own, reference) {
  ratio <- function(values) ifelse(reference$events > 0, values, NA_real_)
  c(rate_difference(own, reference), list(
    ratio = ratio(own$estimate / reference$estimate),
    ratio.low = ratio(lowest_ratio(own, reference)),
    ratio.high = ratio(1 / lowest_ratio(reference, own)),
    p.value = vapply(seq_along(own$n), function(i) {
      fisher_p(own$events[i], own$n[i], reference$events[i], reference$n[i])
    }, 0)
  ))
}

# The least r at which Newcombe's interval for top - r * bottom reaches 0: a quadratic's root.
lowest_ratio <- function(top, bottom) {
  product <- top$estimate * bottom$estimate
  constant <- top$conf.low * (2 * top$estimate - top$conf.low)
  square <- bottom$conf.high * (2 * bottom$estimate - bottom$conf.high)
  ifelse(constant > 0, constant / (product + sqrt(pmax(product^2 - constant * square, 0))), 0)
}

# The p-value of fisher.test(), without its search for the odds ratio. Tables further than 40
# standard deviations from the mean have no probability that a double can hold.
fisher_p <- function(events, n, other_events, other_n) {
  drawn <- events + other_events
  mean <- drawn * n / (n + other_n)
  reach <- 40 * sqrt(mean) + 400
  tables <- seq(max(0, drawn - other_n, floor(mean - reach)), min(drawn, n, mean + reach))
  chances <- stats::dhyper(tables, n, other_n, drawn)
  min(sum(chances[chances <= stats::dhyper(events, n, other_n, drawn) * (1 + 1e-7)]), 1)
}

flag_rates <- function(rates, alpha, p_adjust) {
  tested <- rates$term %in% c("fnr", "fpr") & !is.na(rates$p.value)
  adjusted <- rep(NA_real_, nrow(rates))
  adjusted[tested] <- stats::p.adjust(rates$p.value[tested], p_adjust)
  last <- ncol(rates)
  list2DF(c(rates[-last], list(p.adjusted = adjusted, flagged = adjusted < alpha), rates[last]))
}

#' Errors as shares of the whole cohort, with each gap split into prevalence and rate
#' @param cohorts Data frame from `count_errors()`.
#' @noRd
share_table <- function(cohorts) {
  row <- rep(seq_len(nrow(cohorts)), each = 2)
  base <- 2 * reference_rows(cohorts)[row] - c(1, 0)
  errors <- c(rbind(cohorts$missed, cohorts$false_alarms))
  exposed <- c(rbind(cohorts$cases, cohorts$non_cases))
  share <- errors / cohorts$n[row]
  exposure <- exposed / cohorts$n[row]
  rate <- ratio_or_na(errors, exposed)
  contrast <- function(values) replace(values, base, NA)
  new_table(
    variable = cohorts$variable[row], cohort = cohorts$cohort[row],
    term = c("missed", "false_alarms"), estimate = share, reference = cohorts$reference[row],
    ratio = contrast(ratio_or_na(share, share[base])),
    difference = contrast(share[base] - share),
    prevalence_part = contrast((exposure[base] - exposure) * (rate[base] + rate) / 2),
    rate_part = contrast((rate[base] - rate) * (exposure[base] + exposure) / 2)
  )
}

prevalence_tests <- function(cohorts) {
  stack_tables(lapply(unique(cohorts$variable), function(variable) {
    own <- cohorts$variable == variable
    c(list(variable = variable), test_prevalence(cohorts$cases[own], cohorts$n[own]))
  }))
}

# Each `method` that an audit's table may give, and the `test` that it stands for.
prevalence_methods <- list(
  method = c(exact = "Fisher's exact test", pearson = "Pearson's chi-square",
             sparse = "Pearson's chi-square, rough with so few people"),
  test = c("Fisher's exact test", "Pearson's chi-square", "Pearson's chi-square")
)

test_prevalence <- function(cases, n) {
  observed <- cbind(cases, n - cases)
  expected <- outer(n, colSums(observed)) / sum(n)
  df <- length(n) - 1
  if (df == 0 || any(expected == 0)) {
    return(list(statistic = NA_real_, df = df, p.value = NA_real_, method = "none"))
  }
  methods <- prevalence_methods$method
  statistic <- sum((observed - expected)^2 / expected)
  if (df == 1 && any(expected < 5)) {
    p <- fisher_p(cases[1], n[1], cases[2], n[2])
    return(list(statistic = statistic, df = df, p.value = p, method = methods[["exact"]]))
  }
  sparse <- any(expected < 1) || mean(expected < 5) > 0.2
  list(statistic = statistic, df = df, p.value = stats::pchisq(statistic, df, lower.tail = FALSE),
       method = methods[[if (sparse) "sparse" else "pearson"]])
}
