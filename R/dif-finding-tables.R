#' The finding for several focal groups
#' @param fit A `difkit_fit`.
#' @param groups Data frame. From `group_findings()`.
#' @noRd
finding_in_tables <- function(fit, groups) {
  if (is_equal_by_assumption(fit)) {
    return(list(assumed_sentence, flag_sentence(fit)))
  }
  judged <- !is.null(groups$gap)
  c(
    if (judged) list(verdict_table(groups, fit$options$margin), verdict_legend(fit, groups)),
    list(score_table(groups, with_sizes = !judged), score_legend(fit, groups))
  )
}

# "3 (-5 to 11)"
estimate_cells <- function(rows, format) {
  intervals <- interval_cells(rows$conf.low, rows$conf.high, format)
  ifelse(is.na(rows$estimate), "",
         paste0(format(rows$estimate), sub("^(.+)$", " (\\1)", intervals)))
}

verdict_table <- function(groups, margin) {
  bounds <- percent_bounds(groups)
  table <- new_table(
    group = groups$group, n = groups[["n"]], positive = show_share(groups$rate),
    "gap per 1,000" = estimate_cells(groups$gap, per_thousand),
    "gap, as judged" = if (!is.null(margin)) {
      interval_cells(groups$gap.low, groups$gap.high, per_thousand)
    },
    bound = paste0(interval_cells(bounds$low, bounds$high, function(x) sprintf("%+.0f%%", x + 0)),
                   ifelse(groups$negatives, "*", "")),
    verdict = replace(groups$verdict, is.na(groups$verdict), "none")
  )
  structure(table, caption = "Each group's referrals, and the verdict on them.")
}

verdict_legend <- function(fit, groups) {
  unjudged <- is.na(groups$verdict)
  paste(c(
    sprintf("Positive: %s. Gap: how many more would screen positive if the items worked as they do
             for the reference.", describe_cutoff(fit)),
    bound_legend(groups), rule_legend(fit$options$margin),
    sprintf("Group %s has no verdict: %s.", quote_text(groups$group), groups$gap$note)[unjudged]
  ), collapse = " ")
}

bound_legend <- function(groups) {
  c("Bound: how many too few (-) or too many (+) are referred, as a 90% interval (95% if biased).",
    if (any(groups$negatives)) "With *, most are positive, and it counts the negatives instead.")
}

rule_legend <- function(margin) {
  rule <- if (is.null(margin)) {
    c("The verdict uses that interval", "-10% to +11%", "-20% to +25%")
  } else {
    c("The verdict uses the gap's interval at that level", describe_margin(margin),
      describe_margin(margin, large = TRUE))
  }
  sprintf("%s: equivalent within %s; else biased if it excludes 0; else no large bias within %s.",
          rule[1], rule[2], rule[3])
}

score_table <- function(groups, with_sizes) {
  sizeable <- vapply(groups$effects, function(effects) {
    effects <- sizeable_items(effects)
    named <- sprintf("%s (%s)", effects$item, ifelse(effects$signed > 0, "-", "+"))
    c(if (length(named) > 3) sprintf("%s, %d more", toString(named[1:2]), length(named) - 2),
      if (length(named) > 0) toString(named), "none")[1]
  }, "")
  table <- new_table(
    group = groups$group, n = if (with_sizes) groups$n,
    "total lower by" = estimate_cells(groups$score, format_fixed),
    "typical item" = if (!is.null(groups$spread)) estimate_cells(groups$spread, format_fixed),
    "items that matter" = sizeable
  )
  structure(table, caption = "Each group's total score and items.")
}

score_legend <- function(fit, groups) {
  paste(c(
    "Totals are compared at the same trait level, in points;",
    if (any(uncompared_items(fit$design))) "they hold only the items that both groups answered;",
    if (!is.null(groups$spread)) "the typical item's difference is in trait SDs;",
    "an item matters if its effect is more than negligible, and (-) means that the group scores
     lower on it.", flag_sentence(fit, FALSE),
    if (!is.null(groups$gap)) paste("The sensitivity gap of cutoff_bias()", sensitivity_caveat)
  ), collapse = " ")
}
