#' The report of an audit
#' @param audit A `difkit_audit`.
#' @return A list with a `title` and `blocks`.
#' @noRd
audit_report <- function(audit) {
  figure <- function(type, caption, height = 1.8 + 0.3 * nrow(audit$cohorts)) {
    report_figure(autoplot.difkit_audit(audit, type), caption, height)
  }
  list(
    title = paste0("Errors of a prediction by ", join_words(unique(audit$cohorts$variable)),
                   simulated_tag(audit$simulated)),
    blocks = c(
      simulated_warning(audit$simulated),
      report_section("Finding", report_text(c(audit_subject(audit), audit$finding))),
      report_section("Who was analysed", audited_blocks(audit)),
      report_section("Assumption checks", audit_checks(audit)),
      report_section(
        "Error rates", error_table(audit, "fnr", "Missed cases, out of all cases."),
        error_table(audit, "fpr", "False alarms, out of all non-cases."),
        figure("rates", "Each cohort's error rates."), overall_table(audit)
      ),
      report_section("Errors per head", error_share_table(audit),
                     figure("shares", "Errors as shares of the whole cohort.")),
      if (!is.null(audit$pair)) {
        report_section("Other cut-offs", cutoff_pair_table(audit),
                       figure("cutoffs", "Error rates across cut-offs.",
                              1.5 + 2 * nrow(audit$prevalence)))
      },
      methods_sections(audit_methods(audit))
    )
  )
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
  table <- new_table(
    Cohort = cohort_cells(cohorts), People = format_count(cohorts$n),
    Cases = shown_count(cohorts$cases), "Non-cases" = shown_count(cohorts$non_cases),
    "Cases, %" = percent_cells(cohorts$cases / cohorts$n)
  )
  c(
    report_text(paste0("The audit covers ", count_people(audit$n), ".",
                       if (audit$n_left_out == 0) " No one lacked an outcome or a prediction.")),
    report_text(audit$notes, "bullets"), report_table(table, "The cohorts.", names(table)[-1])
  )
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
      "Prevalence. Where the share of cases differs between cohorts, compare their error rates, not
       their accuracy or their errors per head. The table below tests it.",
      "Not checked. The audit takes the outcome to be right in every cohort, and people to be
       independent. These data cannot show either."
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
    "Rate, %" = percent_cells(rates$estimate),
    interval = interval_cells(rates$conf.low, rates$conf.high, percent_cells),
    Ratio = ifelse(is_reference, "ref.", show_figure("%.2f", rates$ratio)),
    p = p_cells(rates$p.value),
    "Adjusted p" = if (audit$p_adjust != "none") p_cells(rates$p.adjusted)
  )
  names(table)[4] <- interval_name(audit)
  report_table(table, paste(caption, "The ratio is to the reference cohort."), names(table)[-1])
}

overall_table <- function(audit) {
  rates <- audit$overall
  labels <- c(error_names, accuracy = "Accuracy", ppv = "Positive predictive value",
              npv = "Negative predictive value")
  table <- new_table(
    Measure = labels[rates$term], "Rate, %" = percent_cells(rates$estimate),
    interval = interval_cells(rates$conf.low, rates$conf.high, percent_cells)
  )
  names(table)[3] <- interval_name(audit)
  report_table(table, "All cohorts together.", names(table)[-1])
}

error_share_table <- function(audit) {
  shares <- audit$shares[order(audit$shares$term != "missed"), ]
  table <- new_table(
    Cohort = cohort_cells(shares), Error = ifelse(shares$term == "missed", "Missed", "False alarm"),
    "Share, %" = percent_cells(shares$estimate), Gap = percent_cells(shares$difference),
    "From prevalence" = percent_cells(shares$prevalence_part),
    "From the rate" = percent_cells(shares$rate_part)
  )
  report_table(table, paste(
    "Errors as shares of the whole cohort. The gap is reference minus cohort, in percentage",
    "points. Only the part from the rate is the prediction's doing."
  ), names(table)[-(1:2)])
}

cutoff_pair_table <- function(audit) {
  pair <- audit$pair[!is.na(audit$pair$cutoff), ]
  table <- new_table(
    Cohort = cohort_cells(pair), Kind = pair$term, "Cut-off" = format_number(pair$cutoff),
    "Sensitivity, %" = percent_cells(pair$sensitivity),
    "Specificity, %" = percent_cells(pair$specificity)
  )
  report_table(table, "The sensitive and the specific cut-off, in each cohort.", names(table)[3:5])
}

audit_methods <- function(audit) {
  used <- match(audit$prevalence$method, prevalence_methods$method, nomatch = 0)
  tests <- unique(prevalence_methods$test[used])
  c(
    if (!is.null(audit$cutoff)) {
      sprintf("A score of %s or more counted as positive.", format_number(audit$cutoff))
    },
    sprintf(
      "In each cohort, the share of cases that were missed and the share of non-cases that were
       called positive were estimated with %s score intervals [wilson], and compared with the
       reference cohort's by Fisher's exact test.", percent_labels(1 - audit$alpha)
    ),
    sprintf("The p-values of these %d comparisons were %s, and judged at %s.",
            sum(!is.na(audit$rates$flagged)), adjustment_phrase(audit$p_adjust),
            format_number(audit$alpha)),
    "Errors were also expressed as shares of the whole cohort [wolff], and each gap between shares
     was split into a part due to prevalence and a part due to the error rate.",
    if (length(tests) > 0) {
      sprintf("Cohort was tested against the outcome by %s.", paste(tests, collapse = " or "))
    },
    if (!is.null(audit$pair)) {
      sprintf(
        "The sensitive cut-off is the highest with a sensitivity of at least %1$s, and the specific
         one the lowest with a specificity of at least %1$s. Both were chosen on these same people,
         so they will do a little less well on others.", percent_labels(audit$target)
      )
    }
  )
}
