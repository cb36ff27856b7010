#' An audit's result in plain sentences
#' @param audit List of an audit's tables.
#' @noRd
audit_finding <- function(audit) {
  c(
    overall_sentence(audit), left_out_sentences(audit[["left_out"]], audit$alpha)$finding,
    if (has_cohorts(audit)) {
      c(difference_sentences(audit), uncompared_sentences(audit$rates), prevalence_sentences(audit))
    },
    predictive_sentence(audit),
    if (!is.null(audit$pair)) c(auc_sentences(audit), pair_sentence(audit))
  )
}

error_words <- c(fnr = "Missed cases", fpr = "False alarms")

# "16.1%, 13.0 to 19.9", for rows with an estimate and its interval.
share_in_words <- function(rows) {
  sprintf("%s, %.1f to %.1f", show_share(rows$estimate), 100 * rows$conf.low, 100 * rows$conf.high)
}

adjusted_p_in_words <- function(p, audit) {
  paste0(if (audit$p_adjust != "none") "adjusted ", p_in_words(p))
}

overall_sentence <- function(audit) {
  rates <- audit$overall
  counted <- sprintf(
    c("misses %s of %s cases (%s)", "raises a false alarm in %s of %s non-cases (%s)"),
    format_count(rates$events[1:2]), format_count(rates$n[1:2]), share_in_words(rates[1:2, ])
  )
  sprintf(
    "%s prediction is right for %s of %s (%s interval %.1f to %.1f): it %s.",
    if (audit$simulated) "In these simulated data, the" else "The", show_share(rates$estimate[3]),
    count_people(audit$n), percent_labels(1 - audit$alpha), 100 * rates$conf.low[3],
    100 * rates$conf.high[3], join_words(counted[rates$n[1:2] > 0])
  )
}

# The overall tests say what differs. Contrasts with the reference only add detail.
difference_sentences <- function(audit) {
  tests <- audit$overall_tests[audit$overall_tests$term != "auc", ]
  tested <- sum(!is.na(tests$flagged))
  if (tested == 0) {
    return("No error rate could be compared between cohorts.")
  }
  found <- which(tests$flagged)
  c(
    note_on(audit$covariates, "Error rates are compared at the same %s."),
    unlist(lapply(found, function(k) describe_difference(tests[k, ], audit))),
    if (length(found) == 0) {
      paste("Neither the rate of missed cases nor that of false alarms differs clearly between",
            "cohorts. That does not show that they are equal: see the intervals.")
    } else if (length(found) < tested) {
      "No other error rate differs clearly."
    }
  )
}

describe_difference <- function(test, audit) {
  rows_of <- function(table) table[table$variable == test$variable & table$term == test$term, ]
  opening <- sprintf("%s differ by %s (%s)", error_words[[test$term]], test$variable,
                     adjusted_p_in_words(test$p.adjusted, audit))
  curve <- if (!is.null(audit$curves)) rows_of(audit$curves)
  if (NROW(curve) > 0) {
    return(curve_sentence(curve, test, audit))
  }
  rates <- as_compared(rows_of(audit$rates))
  contrasts <- contrast_sentences(rates, audit)
  c(if (nrow(rates) > 2 || length(contrasts) == 0) paste0(opening, range_phrase(rates), "."),
    contrasts)
}

# With covariates, the adjusted rates stand in for the observed ones.
as_compared <- function(rates) {
  if (!is.null(rates[["adjusted"]])) {
    rates[c("estimate", "conf.low", "conf.high")] <- rates[adjusted_columns]
  }
  rates
}

# The lowest and the highest are those whose intervals say so, and not the smallest cohorts.
range_phrase <- function(rows, show = show_share) {
  ends <- rows[c(which.min(rows$conf.high), which.max(rows$conf.low)), ]
  if (nrow(ends) < 2 || ends$estimate[1] >= ends$estimate[2]) {
    ends <- rows[c(which.min(rows$estimate), which.max(rows$estimate)), ]
  }
  places <- sprintf("%s in %s", show(ends$estimate), quote_text(ends$cohort))
  if (length(places) == 2) sprintf(": %s, but %s", places[1], places[2]) else ""
}

curve_sentence <- function(curve, test, audit) {
  points <- curve[curve$percentile %in% c(10, 50, 90), ]
  steps <- sign(diff(points$estimate))
  sprintf(
    "%s %s with %s (%s): %s.", error_words[[test$term]],
    if (all(steps > 0)) "rise" else if (all(steps < 0)) "fall" else "vary", test$variable,
    adjusted_p_in_words(test$p.adjusted, audit),
    join_words(sprintf("%s at %s (%.1f to %.1f)", show_share(points$estimate),
                       format_number(points$value), 100 * points$conf.low, 100 * points$conf.high))
  )
}

contrast_sentences <- function(rates, audit) {
  found <- rates[which(rates$flagged), ]
  ratio <- sprintf("%s times as likely (%s to %s)", times(found$ratio), times(found$ratio.low),
                   times(found$ratio.high))
  sprintf(
    "%s are %s in %s %s %s in %s (%s against %s, %s).", unname(error_words[found$term]),
    ifelse(is.na(found$ratio), "more likely", ratio),
    found$variable, quote_text(found$cohort), ifelse(is.na(found$ratio), "than", "as"),
    quote_text(found$reference), show_share(found$estimate),
    show_share(pmax(found$estimate + found$difference, 0)),
    adjusted_p_in_words(found$p.adjusted, audit)
  )
}

# Where the reference lacks cases or non-cases, finding no difference means nothing.
uncompared_sentences <- function(rates) {
  lacking <- rates[rates$term %in% c("fnr", "fpr") & rates$cohort == rates$reference &
                     rates$n == 0, ]
  sprintf("%s could not be compared by %s with the reference %s, which has no %s.",
          error_words[lacking$term], lacking$variable,
          quote_text(lacking$cohort), ifelse(lacking$term == "fnr", "cases", "non-cases"))
}

times <- function(ratio) {
  sprintf("%.*f", 1L + (!is.na(ratio) & ratio < 1), ratio)
}

prevalence_sentences <- function(audit) {
  tests <- audit$prevalence
  unlist(lapply(which(tests$p.value < audit$alpha), function(k) {
    own <- audit$cohorts$variable == tests$variable[k] & !is.na(audit$cohorts$cases)
    ends <- show_share(range(audit$cohorts$cases[own] / audit$cohorts$n[own]))
    sprintf(
      paste("The share of cases differs by %s, from %s to %s (%s), so errors per head would",
            "differ even if the error rates were equal."),
      tests$variable[k], ends[1], ends[2], p_in_words(tests$p.value[k])
    )
  }))
}

predictive_sentence <- function(audit) {
  values <- audit$overall[4:5, ]
  shares <- sprintf("%s (%.1f to %.1f)", show_share(values$estimate), 100 * values$conf.low,
                    100 * values$conf.high)
  if (!is.null(audit$stated_prevalence) && !anyNA(values$estimate)) {
    sprintf("Where %s of people are cases, a positive result is right in %s, and a negative in %s.",
            percent_labels(audit$stated_prevalence), shares[1], shares[2])
  }
}
