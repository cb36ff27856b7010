#' An audit's result in plain sentences
#' @param audit List of an audit's tables.
#' @noRd
audit_finding <- function(audit) {
  c(
    overall_sentence(audit), contrast_sentences(audit$rates, audit$p_adjust),
    prevalence_sentences(audit), if (!is.null(audit$pair)) pair_sentence(audit$pair, audit$target)
  )
}

overall_sentence <- function(audit) {
  rates <- audit$overall
  counted <- sprintf(
    c("misses %s of %s cases (%s)", "raises a false alarm in %s of %s non-cases (%s)"),
    format_count(rates$events[1:2]), format_count(rates$n[1:2]), show_share(rates$estimate[1:2])
  )
  sprintf(
    "%s prediction is right for %s of %s: it %s.",
    if (audit$simulated) "In these simulated data, the" else "The", show_share(rates$estimate[3]),
    count_people(audit$n), join_words(counted[rates$n[1:2] > 0])
  )
}

contrast_sentences <- function(rates, p_adjust) {
  tested <- sum(!is.na(rates$flagged))
  if (tested == 0) {
    return("No error rate could be compared between cohorts.")
  }
  found <- rates[which(rates$flagged), ]
  if (nrow(found) == 0) {
    return(paste("No cohort's rate of missed cases or of false alarms differs clearly from its",
                 "reference's. That does not show that they are equal: see the intervals."))
  }
  sentences <- sprintf(
    "%s are %s in %s %s %s in %s (%s against %s, %s%s).",
    ifelse(found$term == "fnr", "Missed cases", "False alarms"),
    ifelse(is.na(found$ratio), "more likely", sprintf("%s times as likely", times(found$ratio))),
    found$variable, quote_text(found$cohort), ifelse(is.na(found$ratio), "than", "as"),
    quote_text(found$reference), show_share(found$estimate),
    show_share(pmax(found$estimate + found$difference, 0)),
    if (p_adjust == "none") "" else "adjusted ", p_in_words(found$p.adjusted)
  )
  c(sentences, if (nrow(found) < tested) "No other error rate differs clearly.")
}

times <- function(ratio) {
  sprintf(ifelse(!is.na(ratio) & ratio < 1, "%.2f", "%.1f"), ratio)
}

prevalence_sentences <- function(audit) {
  tests <- audit$prevalence
  unlist(lapply(which(tests$p.value < audit$alpha), function(k) {
    own <- audit$cohorts$variable == tests$variable[k]
    ends <- show_share(range(audit$cohorts$cases[own] / audit$cohorts$n[own]))
    sprintf(
      paste("The share of cases differs by %s, from %s to %s (%s), so errors per head would",
            "differ even if the error rates were equal."),
      tests$variable[k], ends[1], ends[2], p_in_words(tests$p.value[k])
    )
  }))
}

pair_sentence <- function(pair, target) {
  cutoffs <- format_number(pair$cutoff[1:2])
  reached <- !is.na(pair$cutoff[1:2])
  if (all(reached) && pair$cutoff[2] <= pair$cutoff[1]) {
    return(sprintf("One cut-off is enough: at %s, sensitivity and specificity both reach %s.",
                   cutoffs[1], show_share(target)))
  }
  ifelse(
    reached,
    sprintf("A %s cut-off of %s has sensitivity %s and specificity %s.", pair$term[1:2], cutoffs,
            show_share(pair$sensitivity[1:2]), show_share(pair$specificity[1:2])),
    sprintf("No cut-off has a %s of %s.", c("sensitivity", "specificity"), show_share(target))
  )
}

cohort_notes <- function(variables, audit) {
  cohorts <- audit$cohorts
  named <- paste(cohorts$variable, quote_text(cohorts$cohort))
  lacking <- function(empty, who, rate) {
    if (any(empty)) {
      sprintf("There are no %s in %s, so the rate of %s is unknown there.",
              who, join_words(named[empty]), rate)
    }
  }
  c(
    unlist(lapply(variables, function(variable) {
      unknown <- audit$n - sum(cohorts$n[cohorts$variable == variable$name])
      c(variable$notes, if (unknown > 0) {
        sprintf("The cohorts of %s leave out %s with no value.", variable$name,
                count_people(unknown))
      }, if (length(variable$labels) == 1) sprintf("%s has only one cohort.", variable$name))
    })),
    lacking(cohorts$cases == 0, "cases", "missed cases"),
    lacking(cohorts$non_cases == 0, "non-cases", "false alarms")
  )
}
