#' The report of an audit
#' @param audit A `difkit_audit`.
#' @return A list with a `title` and `blocks`.
#' @noRd
audit_report <- function(audit) {
  by <- if (has_cohorts(audit)) paste(" by", join_words(unique(audit$cohorts$variable)))
  list(
    title = paste0("Errors of a prediction", by, simulated_tag(audit$simulated)),
    blocks = c(
      simulated_warning(audit$simulated),
      report_section("Finding", report_text(c(audit_subject(audit), audit$finding))),
      report_section("Who was analysed", audited_blocks(audit), left_out_blocks(audit)),
      report_section("Assumption checks", audit_checks(audit)),
      report_section("Error rates", if (has_cohorts(audit)) cohort_error_blocks(audit),
                     overall_table(audit)),
      if (has_cohorts(audit)) {
        report_section("Errors per head", error_share_table(audit),
                       audit_figure(audit, "shares", "Errors as shares of the whole cohort."))
      },
      usefulness_section(audit), if (!is.null(audit$pair)) score_sections(audit),
      methods_sections(audit_methods(audit))
    )
  )
}

audit_figure <- function(audit, type, caption, height = 1.8 + 0.3 * nrow(audit$cohorts)) {
  report_figure(autoplot.difkit_audit(audit, type), caption, height)
}

cohort_error_blocks <- function(audit) {
  c(
    overall_test_table(audit), error_table(audit, "fnr", "Missed cases, out of all cases."),
    error_table(audit, "fpr", "False alarms, out of all non-cases."),
    audit_figure(audit, "rates", "Each cohort's error rates."),
    if (!is.null(audit[["curves"]])) {
      audit_figure(audit, "curves", "Error rates along each continuous cohort.", 3.6)
    }
  )
}

overall_test_table <- function(audit) {
  tests <- audit[["overall_tests"]]
  if (!is.null(tests)) {
    tests <- tests[!is.na(tests$p.value), ]
    report_table(new_table(
      Variable = tests$variable, Of = tested_words(tests$term), p = p_cells(tests$p.value),
      "Adjusted p" = if (audit$p_adjust != "none") p_cells(tests$p.adjusted), Test = tests$method
    ), "Tests across all of a variable's cohorts.", c("p", "Adjusted p"))
  }
}

# "16.1 (13.0 to 19.9)". A result that was saved without the interval has the estimate alone.
row_cells <- function(rows, format = percent_cells) {
  estimate_cells(rows, format)
}

# The same for a column whose interval is in `name.low` and `name.high`.
named_cells <- function(rows, name, format = percent_cells) {
  row_cells(list(estimate = rows[[name]], conf.low = rows[[paste0(name, ".low")]],
                 conf.high = rows[[paste0(name, ".high")]]), format)
}

ratio_cells <- function(ratio) {
  ifelse(is.infinite(ratio), "infinity", fixed_cells(ratio, 2))
}

in_brackets <- function(result) {
  sprintf("In brackets are %ss.", interval_name(result))
}

audit_subject <- function(audit) {
  sprintf("This is an audit of a prediction (%s) against the outcome (%s).",
          audit$meanings[["predicted"]], audit$meanings[["outcome"]])
}

cohort_cells <- function(table) {
  ifelse(table$variable == "overall" & table$cohort == "Everyone", table$cohort,
         paste0(table$variable, ": ", table$cohort))
}

percent_cells <- function(share) {
  fixed_cells(100 * share, 1)
}

shown_count <- function(n) {
  ifelse(is.na(n), "", format_count(n))
}

audited_blocks <- function(audit) {
  cohorts <- audit$cohorts
  shown <- !is.na(cohorts$cases)
  shares <- audit[["case_shares"]] %||% wilson(cohorts$cases[shown], cohorts$n[shown], audit$alpha)
  table <- new_table(
    Cohort = cohort_cells(cohorts), People = format_count(cohorts$n),
    Cases = shown_count(cohorts$cases), "Non-cases" = shown_count(cohorts$non_cases),
    "Cases, %" = replace(character(nrow(cohorts)), shown, row_cells(shares))
  )
  c(
    report_text(paste0("The audit covers ", count_people(audit$n), ".",
                       if (audit$n_left_out == 0) " No one lacked an outcome or a prediction.")),
    report_text(audit$notes, "bullets"),
    report_table(table, paste("The cohorts.", in_brackets(audit)), names(table)[-1])
  )
}

# For an audit or a comparison.
left_out_blocks <- function(result) {
  rows <- result[["left_out"]]
  if (!is.null(rows)) {
    of <- function(lost, n) paste(format_count(lost), "of", format_count(n))
    table <- new_table(
      Cohort = cohort_cells(rows), Cases = of(rows$cases_left_out, rows$cases),
      "Non-cases" = of(rows$non_cases_left_out, rows$non_cases),
      "With no outcome" = if (any(rows$no_outcome > 0)) format_count(rows$no_outcome)
    )
    report_table(table, "Who was left out.", names(table)[-1])
  }
}

audit_checks <- function(audit) {
  cohorts <- audit$cohorts
  fewest <- pmin(cohorts$cases, cohorts$non_cases, cohorts$n, na.rm = TRUE)
  small <- cohort_cells(cohorts)[fewest < 30]
  tests <- audit$prevalence
  c(
    report_text(c(
      if (length(small) > 0) {
        sprintf("Size. There are fewer than 30 cases or non-cases in %s, so only a large difference
                 could show there.", join_words(quote_text(small)))
      } else {
        "Size. Every cohort has at least 30 cases and 30 non-cases."
      },
      if (has_cohorts(audit)) {
        "Prevalence. Where the share of cases differs between cohorts, compare their error rates,
         not their accuracy or their errors per head. The table below tests it."
      },
      sprintf("Not checked. The audit takes the outcome to be right in every cohort, and %s to be
               independent. These data cannot show either.",
              if (is.null(audit[["clusters"]])) "people" else "clusters")
    ), "bullets"),
    report_table(new_table(
      Variable = tests$variable, "Chi-square" = tests$statistic, df = tests$df,
      p = p_cells(tests$p.value), Test = tests$method
    ), "Does the share of cases differ between cohorts?", "p")
  )
}

interval_name <- function(audit) {
  paste(percent_labels(1 - audit$alpha), "interval")
}

error_table <- function(audit, term, caption) {
  rates <- audit$rates[audit$rates$term == term, ]
  is_reference <- rates$cohort == rates$reference
  table <- new_table(
    Cohort = cohort_cells(rates),
    Count = paste(format_count(rates$events), "of", format_count(rates$n)),
    "Rate, %" = row_cells(rates),
    "Adjusted, %" = if (!is.null(rates[["adjusted"]])) named_cells(rates, "adjusted"),
    Ratio = ifelse(is_reference, "ref.", named_cells(rates, "ratio", ratio_cells)),
    p = if (is.null(rates[["adjusted"]]) || audit$p_adjust == "none") p_cells(rates$p.value),
    "Adjusted p" = if (audit$p_adjust != "none") p_cells(rates$p.adjusted)
  )
  adjusted <- note_on(audit[["covariates"]], ", at the same %s") %||% ""
  report_table(table, sprintf("%s The ratio is to the reference cohort%s. %s", caption, adjusted,
                              in_brackets(audit)), names(table)[-1])
}

overall_table <- function(audit) {
  rates <- audit$overall[1:3, ]
  table <- new_table(Measure = c(error_names, "Accuracy"), "Rate, %" = row_cells(rates))
  report_table(table, paste("Everyone together.", in_brackets(audit)), names(table)[-1])
}

error_share_table <- function(audit) {
  shares <- audit$shares[order(audit$shares$term != "missed"), ]
  table <- new_table(
    Cohort = cohort_cells(shares), Error = ifelse(shares$term == "missed", "Missed", "False alarm"),
    "Share, %" = row_cells(shares), Gap = percent_cells(shares$difference),
    "From prevalence" = percent_cells(shares$prevalence_part),
    "From the rate" = percent_cells(shares$rate_part)
  )
  report_table(table, paste(
    "Errors as shares of the whole cohort. The gap is reference minus cohort, in percentage",
    "points. Only the part from the rate is the prediction's doing.", in_brackets(audit)
  ), names(table)[-(1:2)])
}
