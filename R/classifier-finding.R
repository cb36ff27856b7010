#' A comparison's result in plain sentences
#' @param comparison List of a comparison's tables.
#' @param left_out Character. From `left_out_sentences()`.
#' @noRd
comparison_finding <- function(comparison, left_out) {
  verdicts <- comparison$verdicts
  c(
    vapply(seq_len(nrow(verdicts)), function(k) verdict_sentence(verdicts[k, ], comparison), ""),
    if (rule_is_reversed(comparison)) "The rule is worse than chance. Is it reversed?",
    error_trade_sentences(comparison), moved_cutoff_sentence(comparison),
    within_sentences(comparison[["within"]], comparison$alpha),
    if (!is.null(comparison$bootstrap)) bootstrap_sentence(comparison$bootstrap$difference),
    left_out
  )
}

# A cut-off that is tuned on a reversed score calls everyone the same, and so hides it.
rule_is_reversed <- function(comparison) {
  comparison$skill$conf.high[1] < 0 || isTRUE(comparison$score$reversed)
}

classifier_phrase <- function(classifiers) {
  ifelse(classifiers == "score", "score at its best cut-off", classifiers)
}

verdict_sentence <- function(row, comparison) {
  subject <- classifier_phrase(row$classifier)
  if (row$classifier == "score" && !is.na(comparison$score$cutoff)) {
    subject <- sprintf("%s (%s)", subject, tuned_rule(comparison$score))
  }
  if (row$verdict == "no clear skill") {
    return(sprintf("The %s does not tell cases from non-cases clearly better than chance.",
                   subject))
  }
  against <- classifier_phrase(row$against)
  sprintf(
    "The %s is %s than the %s (%+.1f points, %s interval %+.1f to %+.1f, adjusted %s).", subject,
    sub("no clear difference", "not clearly more or less accurate", row$verdict), against,
    0 - 100 * row$difference, percent_labels(1 - comparison$alpha), -100 * row$difference.high,
    -100 * row$difference.low, p_in_words(row$p.adjusted)
  )
}

tuned_rule <- function(score) {
  paste(score$name, if (score$direction == "higher") ">=" else "<=", format_number(score$cutoff))
}

# Where the score is a rival, the learners are set against it, since it has moved the cut-off too.
error_trade_sentences <- function(comparison) {
  rates <- comparison$rates
  if (!has_rival(comparison)) {
    return(trade_sentences(rates, "rule", comparison$alpha))
  }
  c(trade_sentences(rates[rates$classifier == "score", ], "rule", comparison$alpha),
    trade_sentences(comparison$against_score, "score", comparison$alpha))
}

clear_trades <- function(rates, alpha) {
  rates[which(rates$term != "accuracy" & rates$p.adjusted < alpha), ]
}

trade_phrases <- function(found) {
  sprintf(ifelse(found$term == "fnr", "misses %s cases", "raises %s false alarms"),
          ifelse(found$difference > 0, "fewer", "more"))
}

trade_sentences <- function(rates, against, alpha) {
  found <- clear_trades(rates, alpha)
  if (nrow(found) > 0) {
    sprintf("The %s %s than the %s (adjusted %s).", classifier_phrase(found$classifier),
            trade_phrases(found), classifier_phrase(against), p_in_words(found$p.adjusted))
  }
}

# Without the rule's score, a gain that costs more of one error cannot be told from a new cut-off.
moved_cutoff_sentence <- function(comparison) {
  rates <- comparison$rates
  winners <- comparison$verdicts$classifier[comparison$verdicts$verdict == "more accurate"]
  trading <- intersect(winners, rates$classifier[which(rates$term != "accuracy" &
                                                         rates$difference < 0)])
  if (is.null(comparison[["score"]])) {
    note_on(trading, paste("The gain of the %s trades one error for the other, as another cut-off",
                           "would. To tell the two apart, give the rule's score and its cut-off."))
  }
}

within_sentences <- function(within, alpha) {
  if (is.null(within)) {
    return(NULL)
  }
  found <- clear_trades(within, alpha)
  if (nrow(found) == 0) {
    return("Within no cohort does an error rate differ clearly from the rule's.")
  }
  found <- found[order(-abs(found$difference)), ]
  alike <- split(found, as_levels(paste(found$variable, quote_text(found$cohort),
                                        found$term, found$difference > 0)))
  c(vapply(unname(utils::head(alike, 6)), within_sentence, ""), if (length(alike) > 6) {
    sprintf("Within cohorts, error rates differ in %s too.",
            count_of(length(alike) - 6, "other way"))
  })
}

# Of the classifiers that differ from the rule in one way in one cohort.
within_sentence <- function(rows) {
  first <- rows[1, ]
  form <- if (first$term == "fnr") "misses %s of cases" else "has false alarms in %s of non-cases"
  sprintf(
    "In %s %s, the rule %s. That %s with %s, %sadjusted %s.", first$variable,
    quote_text(first$cohort), sprintf(form, show_share(max(first$estimate + first$difference, 0))),
    if (first$difference > 0) "falls" else "rises",
    join_words(sprintf("the %s (%s)", classifier_phrase(rows$classifier),
                       show_share(rows$estimate))),
    if (nrow(rows) > 1) "largest " else "", p_in_words(max(rows$p.adjusted))
  )
}

bootstrap_sentence <- function(differences) {
  sprintf(
    "Over %s bootstraps the forest's gain is %+.2f points (SD %s); it is no gain in %s of them.",
    format_count(length(differences)), 0 - 100 * mean(differences),
    show_figure("%.2f", 100 * stats::sd(differences)), show_share(mean(differences >= 0))
  )
}
