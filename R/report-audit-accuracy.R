# The sections of an audit's report on what a result is worth, and on a score.

# Inches, for a figure with a panel for each cohort.
panel_height <- function(audit) {
  panels <- sum(!is.na(audit$cohorts$cases))
  columns <- cohort_columns(panels)
  1.3 + ceiling(panels / columns) * min(6 / columns + 0.2, 2.6)
}

usefulness_section <- function(audit) {
  ratios <- likelihood_ratio_table(audit)
  rates <- all_rates(audit)
  of <- function(table, term) table[table$term == term, ]
  table <- new_table(
    Cohort = cohort_cells(of(ratios, "positive")),
    "LR+" = row_cells(of(ratios, "positive"), ratio_cells),
    "LR-" = row_cells(of(ratios, "negative"), ratio_cells),
    "PPV, %" = row_cells(of(rates, "ppv")), "NPV, %" = row_cells(of(rates, "npv"))
  )
  stated <- audit[["stated_prevalence"]]
  report_section(
    "What a result is worth",
    report_text(if (is.null(stated)) {
      "No prevalence was stated. Predictive values hold only at each cohort's own share of cases,
       and net benefit at the whole sample's. If cases and non-cases were recruited apart, they
       mean nothing. The likelihood ratios hold either way."
    } else {
      sprintf("Predictive values and net benefit are for people of whom %s are cases.",
              percent_labels(stated))
    }),
    report_table(table,
                 paste("Likelihood ratios (LR) and predictive values (PPV, NPV) of a positive",
                              "and of a negative result.", in_brackets(audit)), names(table)[-1]),
    if (all(audit$overall$n[1:2] > 0)) {
      audit_figure(audit, "net_benefit", paste(
        "Net benefit, with its band. The prediction is worth using at risks where it lies above",
        "both 0 and the line for referring all."
      ), 0.85 * panel_height(audit))
    }
  )
}

score_sections <- function(audit) {
  c(
    report_section("The score", auc_table(audit),
                   audit_figure(audit, "roc", "ROC curves.", panel_height(audit))),
    report_section(
      "Other cut-offs",
      cutoff_table(audit$pair, audit, "The sensitive and the specific cut-off, in each cohort."),
      audit_figure(audit, "cutoffs", "Error rates across cut-offs.", 0.85 * panel_height(audit)),
      cutoff_table(audit[["cohort_cutoffs"]], audit, sprintf(
        "Each cohort's own cut-off for a sensitivity of %s, with cross-validated rates.",
        percent_labels(audit$target)
      ))
    )
  )
}

auc_table <- function(audit) {
  areas <- audit[["auc"]]
  if (!is.null(areas)) {
    is_reference <- areas$cohort == areas$reference & seq_len(nrow(areas)) > 1
    table <- new_table(
      Cohort = cohort_cells(areas), AUC = row_cells(areas, format_area),
      Difference = ifelse(is_reference, "ref.", named_cells(areas, "difference", format_area)),
      "DeLong's p" = p_cells(areas$p.value), "Pooled p" = p_cells(areas$p.pooled)
    )
    report_table(table[seq_len(if (has_cohorts(audit)) 5 else 2)], paste(
      "Areas under the ROC curve.", in_brackets(audit), if (has_cohorts(audit)) {
        "The difference is reference minus cohort. DeLong's p-value is too small in a small cohort,
         and the one from pooled variances is not. Neither is adjusted for multiple testing."
      }
    ), names(table)[-1])
  }
}

cutoff_table <- function(rows, audit, caption) {
  if (any(!is.na(rows$cutoff))) {
    rows <- rows[!is.na(rows$cutoff), ]
    table <- new_table(
      Cohort = cohort_cells(rows), Kind = rows[["term"]], "Cut-off" = format_number(rows$cutoff),
      "Sensitivity, %" = named_cells(rows, "sensitivity"),
      "Specificity, %" = named_cells(rows, "specificity")
    )
    report_table(table, paste(caption, in_brackets(audit)), utils::tail(names(table), 3))
  }
}
