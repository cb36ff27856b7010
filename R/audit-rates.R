#' Each cohort's rates, and their contrasts with the reference cohort
#' @param tally List from `tally_errors()`.
#' @param alpha Number.
#' @noRd
rate_table <- function(tally, alpha) {
  terms <- c("fnr", "fpr", "accuracy", "ppv", "npv")
  hits <- tally$cases - tally$missed
  passes <- tally$non_cases - tally$false_alarms
  events <- by_cohort(tally$missed, tally$false_alarms, hits + passes, hits, passes)
  n <- by_cohort(tally$cases, tally$non_cases, tally$cases + tally$non_cases,
                 hits + tally$false_alarms, passes + tally$missed)
  own <- clustered_rates(events, n, alpha)
  base <- rep_len(5 * (tally$reference - 1) + 1:5, ncol(n))
  is_reference <- base == seq_along(base)
  lone <- is_lone(n)
  compared <- which(!is_reference & own$n > 0 & own$n[base] > 0 & !lone & !lone[base])
  contrasts <- contrast_columns(events, n, compared, base[compared], alpha)
  notes <- rate_notes(own, lapply(own, `[`, base), is_reference)
  notes[lone[base]] <- "The reference cohort lies in one cluster."
  notes[lone] <- "The cohort lies in one cluster, so its interval holds for that one alone."
  do.call(new_table, c(
    list(variable = tally$name, cohort = rep(tally$labels, each = 5), term = terms),
    own, list(reference = tally$labels[tally$reference]),
    lapply(contrasts, function(values) replace(rep(NA_real_, length(base)), compared, values)),
    list(note = notes)
  ))
}

# Matrices with a column per cohort as one, in which each cohort's columns lie together.
by_cohort <- function(...) {
  matrix(rbind(...), nrow(..1))
}

# Columns `own` of two matrices by cluster, against columns `base`.
contrast_columns <- function(events, n, own, base, alpha) {
  rates <- function(at, widening) wilson(colSums(events)[at], colSums(n)[at], alpha, widening)
  if (nrow(n) == 1) {
    return(contrast_rates(rates(own, 1), rates(base, 1)))
  }
  means <- cluster_means(events, n)
  error <- cluster_error(means_apart(means, own, base))
  variance <- means$estimate * (1 - means$estimate) / colSums(n)
  wider <- widening(error, variance[own] + variance[base], alpha)
  contrasts <- contrast_rates(rates(own, wider), rates(base, wider))
  replace(contrasts, "p.value", list(clustered_p(contrasts$p.value, contrasts$difference, error)))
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

# A cohort is flagged only where its variable's overall test is, which needs no reference.
flag_rates <- function(rates, tests, alpha, p_adjust) {
  tested <- rates$term %in% c("fnr", "fpr") & !is.na(rates$p.value)
  adjusted <- rep(NA_real_, nrow(rates))
  adjusted[tested] <- stats::p.adjust(rates$p.value[tested], p_adjust)
  differs <- paste(rates$term, rates$variable) %in%
    paste(tests$term, tests$variable)[which(tests$flagged)]
  flagged <- replace(adjusted < alpha & differs, !tested, NA)
  list2DF(c(rates[names(rates) != "note"], list(p.adjusted = adjusted, flagged = flagged),
            rates["note"]))
}

#' Errors as shares of the whole cohort, with each gap split into prevalence and rate
#' @inheritParams rate_table
#' @noRd
share_table <- function(tally, alpha) {
  people <- tally$cases + tally$non_cases
  shares <- clustered_rates(by_cohort(tally$missed, tally$false_alarms), by_cohort(people, people),
                            alpha)
  share <- shares$estimate
  base <- rep_len(2 * tally$reference - 1:0, length(share))
  exposed <- colSums(by_cohort(tally$cases, tally$non_cases))
  exposure <- exposed / shares$n
  rate <- ratio_or_na(shares$events, exposed)
  contrast <- function(values) replace(values, base, NA)
  new_table(
    variable = tally$name, cohort = rep(tally$labels, each = 2),
    term = c("missed", "false_alarms"), estimate = share, reference = tally$labels[tally$reference],
    ratio = contrast(ratio_or_na(share, share[base])),
    difference = contrast(share[base] - share),
    prevalence_part = contrast((exposure[base] - exposure) * (rate[base] + rate) / 2),
    rate_part = contrast((rate[base] - rate) * (exposure[base] + exposure) / 2),
    conf.low = shares$conf.low, conf.high = shares$conf.high
  )
}

# Each cohort's share of cases.
case_share_table <- function(tally, alpha) {
  do.call(new_table, c(list(variable = tally$name, cohort = tally$labels),
                       clustered_rates(tally$cases, tally$cases + tally$non_cases, alpha)))
}
