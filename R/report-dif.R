#' The report of a DIF fit
#' @param fit A `difkit_fit`.
#' @return A list with a `title` and `blocks`.
#' @noRd
dif_report <- function(fit) {
  fit <- read_model(fit)
  checks <- assumption_checks(fit)
  usable <- has_results(fit) && !lacks_general_trait(fit$design)
  notes <- setdiff(fit_notes(fit), left_out_notes(fit$data$left_out))
  list(
    title = paste0("Item and test bias ", if (is_repeated(fit)) "over time, ", "by ",
                   bias_sources(fit), simulated_tag(fit$data$simulated)),
    blocks = c(
      simulated_warning(fit$data$simulated),
      report_section("Finding", finding_blocks(fit), report_text(caution(checks))),
      report_section("Who was analysed", people_blocks(fit)),
      report_section("Notes", report_text(notes, "bullets")),
      report_section("Assumption checks", check_blocks(checks)),
      if (usable && has_groups(fit$design)) result_sections(fit),
      if (usable && has_covariates(fit$design)) covariate_section(fit),
      methods_sections(dif_methods(fit, checks)),
      if (usable) report_section("Item parameters", parameter_table(fit))
    )
  )
}

finding_blocks <- function(fit) {
  part_blocks(c(dif_title(fit), dif_finding(fit)))
}

part_blocks <- function(parts) {
  do.call(c, lapply(Filter(length, parts), function(part) {
    if (is.list(part)) report_table(part, attr(part, "caption")) else report_text(part)
  }))
}

result_sections <- function(fit) {
  # The fit's own draws, even if there are none, so that the tables agree with the finding.
  draws <- own_draws(fit)
  figure <- function(type, caption) {
    report_figure(autoplot.difkit_model(fit, type, draws = draws), caption,
                  figure_height(fit, type))
  }
  c(
    report_section(
      "Referrals", screening_table(fit), cutoff_effect_table(fit, draws),
      if (any(judged_groups(fit))) figure("referral", "The referral gap at every possible cut-off.")
    ),
    remedy_section(fit),
    report_section("The link", if (has_posterior(fit)) {
      figure("link", "What each item alone says of the groups' difference, and what follows.")
    }),
    report_section(
      "The total score", functioning_table(fit, draws),
      figure("test", "Each group's expected total score."),
      figure("dtf", "The difference in expected total score between groups.")
    ),
    report_section("The subscales", subscale_blocks(fit, draws)),
    report_section(
      "The items", item_test_table(fit), effect_table(fit, draws),
      figure("effects", "The difference between groups on each item."),
      figure("items", "Each item's expected score, by group.")
    ),
    report_section("The trait", figure("density", "Each group's fitted trait distribution."))
  )
}

subscale_blocks <- function(fit, draws) {
  design <- fit$design
  if (length(design$subscales) > 0) {
    items <- vapply(design$subscales, function(set) toString(design$items[set]), "")
    c(report_table(new_table(Subscale = names(items), Items = items),
                   "The items of each subscale."),
      report_figure(autoplot.difkit_subscale_bias(subscale_bias(fit, draws = draws)),
                    "The difference in each subscale's expected total.", 4.5))
  }
}

# Inches: room for the axes and the caption, and for each row of panels.
figure_height <- function(fit, type) {
  rows <- function(count) ceiling(count / panel_columns(count))
  items <- length(fit$design$items)
  groups <- length(fit$design$groups)
  paired <- type %in% c("dtf", "referral") || groups > most_line_styles
  switch(type,
    items = 1.6 + 1.4 * rows(min(items, 24)),
    effects = 2 + rows(groups - 1) * (0.3 + 0.2 * items),
    covariates = 2 + 1.8 * rows(groups),
    link = 3 + 0.28 * min(items, 24),
    max(4, if (paired) 1.6 + 1.4 * rows(groups - 1))
  )
}

people_blocks <- function(fit) {
  groups <- group_parameters(fit)
  left_out <- left_out_notes(fit$data$left_out)
  answers <- sum(groups$n) * length(fit$design$items)
  skipped <- answers - sum(unlist(fit$design$tallies))
  c(
    report_text(paste(c(
      sprintf("The analysis covers %s.", paste0(
        count_people(stats::nobs(fit)),
        if (is_repeated(fit)) sprintf(", who answered %s times in all", format_count(sum(groups$n)))
      )),
      if (length(left_out) > 0) left_out else "No one was left out.",
      if (skipped > 0) {
        sprintf("Of their %s answers, %s %s missing; each person's other answers count.",
                format_count(answers), format_count(skipped), if (skipped == 1) "is" else "are")
      }
    ), collapse = " ")),
    report_table(
      new_table(Group = groups$group, People = format_count(groups$n),
                "Trait mean" = if (has_results(fit)) groups$mean,
                "95% interval" = if (has_results(fit)) {
                  interval_cells(groups$mean.conf.low, groups$mean.conf.high, format_fixed)
                },
                "Trait SD" = if (has_results(fit)) groups$sd),
      "The groups. The first is the reference, whose trait sets the scale.",
      c("People", "95% interval")
    )
  )
}

#' Estimates with their intervals and p-values, where there are any
#' @param fit A `difkit_fit`.
#' @param table Data frame, as from `dtf()`.
#' @param labels Character. What each of a group's rows is.
#' @param scale,digits Numeric, one for each row or for all.
#' @param caption String.
#' @noRd
estimate_table <- function(fit, table, labels, scale, digits, caption) {
  show <- function(x) fixed_cells(scale * x, digits)
  drawn <- has_intervals(table)
  report_table(new_table(
    Group = table$group, Measure = labels, Estimate = show(table$estimate),
    "95% interval" = if (drawn) interval_cells(table$conf.low, table$conf.high, show),
    p = if (drawn && (has_posterior(fit) || !chooses_anchors(fit))) p_cells(table$p.value)
  ), caption, c("Estimate", "95% interval", "p"))
}

cutoff_effect_table <- function(fit, draws) {
  if (is.null(fit$options$cutoff)) {
    return(report_text("No cut-off was given, so there is no verdict on referrals."))
  }
  table <- cutoff_bias(fit, draws = draws)
  labels <- c(
    theta_reference = "Trait level at the cut-off, reference",
    theta_focal = "Trait level at the cut-off, this group",
    sDTF_at_reference = "Difference in total, at the reference's level",
    sDTF_at_focal = "Difference in total, at this group's level",
    referral_gap = "Referral gap, per 1,000", sensitivity_gap = "Sensitivity gap, per 1,000",
    specificity_gap = "Specificity gap, per 1,000", positive_rate = "Screen positive, per 1,000",
    referral_ratio = "Referral ratio"
  )
  is_share <- grepl("_(gap|rate)$", table$term)
  caption <- paste0(
    "At the cut-off (", describe_cutoff(fit), "). Differences are reference minus this group. A ",
    "gap is what this group would gain if the items worked as they do for the reference. The ",
    "sensitivity gap, like the specificity gap, ", sensitivity_caveat,
    paste(sprintf(" A row is empty where %s.", unique(table$note[is.na(table$estimate)])),
          collapse = "")
  )
  estimate_table(fit, table, labels[table$term], ifelse(is_share, 1000, 1), 2 * !is_share, caption)
}

functioning_table <- function(fit, draws) {
  table <- dtf(fit, draws = draws)
  labels <- c(sDTF = "Mean difference (sDTF)", uDTF = "Mean absolute difference (uDTF)")
  estimate_table(fit, table, labels[table$term], 1, 2, paste(
    "Differential test functioning, in points of the total score. A positive sDTF means that the",
    "group scores lower than the reference at the same trait level."
  ))
}

item_test_table <- function(fit) {
  tests <- fit$results$tests
  results <- c("anchor", "", "DIF", "anchor, yet DIF", "not tested")
  adjusted <- fit$options$p_adjust != "none"
  report_table(new_table(
    Item = tests$item, "Chi-square" = tests$statistic, df = tests$df, p = p_cells(tests$p.value),
    "Adjusted p" = if (adjusted) p_cells(tests$p.adjusted), "BIC difference" = tests$delta_bic,
    Result = results[item_standing(tests$anchor, tests$flagged)]
  ), paste(
    "Likelihood-ratio tests of differential item functioning (DIF). A BIC difference above 10 is",
    "very strong evidence of DIF."
  ), c("p", "Adjusted p"))
}

effect_table <- function(fit, draws) {
  effects <- item_effects(fit, draws = draws)
  assumed <- effects$anchor & !has_posterior(fit)
  effects <- effects[effects$flagged %in% TRUE & !assumed | has_size(effects$size), ]
  report_table(new_table(
    Item = effects$item, Group = effects$group, Type = effects$type,
    Signed = format_fixed(effects$signed),
    "95% interval" = if (has_intervals(effects)) {
      interval_cells(effects$conf.low, effects$conf.high, format_fixed)
    },
    Unsigned = format_fixed(effects$unsigned), ESSD = format_fixed(effects$standardised),
    Size = effects$size
  ), paste(
    "Mean differences in expected score, where an item is flagged or has a size. A positive one",
    "means that the group scores lower than the reference. ESSD is the signed difference in",
    "standard deviations."
  ), c("Signed", "95% interval", "Unsigned", "ESSD"))
}

parameter_table <- function(fit) {
  table <- wide_parameters(fit, with_errors = TRUE)
  names(table) <- sub("^item$", "Item", sub("^group$", "Group", names(table)))
  report_table(table, paste(
    "Slopes (a) and difficulties (b), on the reference group's scale, with standard errors.",
    if (fit$design$guessing) "The chance of guessing is g.",
    if (has_factors(fit$design)) "The slope on a subscale's factor is s.",
    note_on(variable_names(fit$design), "They are those at the mean of %s."),
    if (any(fit$design$categories > 2)) "A threshold is headed by the answer that passes it."
  ), setdiff(names(table), c("Item", "Group")))
}
