#' An audit's result in plain sentences
#' @param audit List of an audit's tables.
#' @noRd
audit_finding <- function(audit) {
  c(
    overall_sentence(audit), contrast_sentences(audit$rates, audit$p_adjust),
    uncompared_sentences(audit$rates),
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

# Where the reference lacks cases or non-cases, finding no difference means nothing.
uncompared_sentences <- function(rates) {
  lacking <- rates[rates$term %in% c("fnr", "fpr") & rates$cohort == rates$reference &
                     rates$n == 0, ]
  sprintf("%s could not be compared by %s, as the reference %s has no %s.",
          ifelse(lacking$term == "fnr", "Missed cases", "False alarms"), lacking$variable,
          quote_text(lacking$cohort), ifelse(lacking$term == "fnr", "cases", "non-cases"))
}

times <- function(ratio) {
  sprintf(ifelse(!is.na(ratio) & ratio < 1, "%.2f", "%.1f"), ratio)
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

cohort_notes <- function(variables, people, counts) {
  named <- paste(counts$variable, quote_text(counts$cohort))
  small <- is.na(counts$cases)
  lacking <- "There are no %s in %%s, so the rate of %s is unknown there."
  c(
    unlist(lapply(variables, variable_notes, people$counts)),
    note_on(sprintf("%s (%s)", named, count_people(counts$n))[small],
            "Only the size is shown of a cohort under five: %s."),
    if (!is.null(people$withheld)) {
      sprintf("Left out %s in such cohorts, whose errors the totals would reveal.",
              count_people(people$withheld))
    },
    note_on(named[which(counts$cases == 0)], sprintf(lacking, "cases", "missed cases")),
    note_on(named[which(counts$non_cases == 0)], sprintf(lacking, "non-cases", "false alarms"))
  )
}

variable_notes <- function(variable, counts) {
  unknown <- sum(counts[is.na(variable$index)] %||% is.na(variable$index))
  c(variable$notes, if (unknown > 0) {
    sprintf("The cohorts of %s leave out %s with no value.", variable$name, count_people(unknown))
  }, if (length(variable$labels) == 1) sprintf("%s has only one cohort.", variable$name))
}
