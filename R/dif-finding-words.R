#' The finding for one focal group
#' @param fit A `difkit_fit`.
#' @param group Data frame. Its one row of `group_findings()`.
#' @noRd
finding_in_words <- function(fit, group) {
  effects <- group$effects[[1]]
  totals <- if (is_equal_by_assumption(fit)) {
    list(assumed_sentence)
  } else {
    list(
      if (!is.null(group$gap)) paste(verdict_sentences(fit, group), collapse = " "),
      paste(c(score_sentence(fit, group), sensitivity_sentence(group)), collapse = " ")
    )
  }
  items <- c(spread_sentence(group$spread), flag_sentence(fit, FALSE), size_sentence(effects))
  c(totals, list(paste(items, collapse = " "), effect_overview(fit, effects)))
}

assumed_sentence <- paste(
  "Every item is an anchor, so the groups' total scores are equal by assumption. That is no",
  "evidence that the test is fair, and its effect on referrals is inconclusive. The default",
  "link gives an interval."
)

verdict_sentences <- function(fit, group) {
  if (is.na(group$verdict)) {
    return(sprintf("There is no verdict on the total: %s.", group$gap$note))
  }
  focal <- respondents(fit, group$group)
  c(
    sprintf("Verdict: %s. %s of %s screen positive (%s).", group$verdict, show_share(group$rate),
            focal, describe_cutoff(fit)),
    sprintf("Of every 1,000 %s, %s would screen positive if the items worked as they do for %s.",
            focal, in_direction(group$gap, per_thousand, c("more", "fewer")),
            respondents(fit, fit$design$groups[1])),
    if (!is.na(group$ratio.low)) {
      c(bound_sentence(group), interval_sentence(group, fit$options$margin))
    }
  )
}

# As directed(), and also for an estimate that has no interval.
in_direction <- function(row, format, words, unit = "") {
  if (!is.na(row$conf.low)) {
    return(directed(row, format, words, unit))
  }
  sprintf("%s%s %s (no interval)", format(abs(row$estimate)), unit, words[1 + (row$estimate < 0)])
}

percent_bounds <- function(groups) {
  list(low = round(100 * (groups$ratio.low - 1)), high = round(100 * (groups$ratio.high - 1)))
}

bound_sentence <- function(group) {
  ends <- unlist(percent_bounds(group))
  size <- paste0(format_count(abs(ends)), "%")
  bound <- if (ends[1] < 0 && ends[2] > 0) {
    sprintf("at most %s too few, or %s too many,", size[1], size[2])
  } else if (ends[1] < 0) {
    sprintf("%s to %s too few", size[2], size[1])
  } else {
    sprintf("%s to %s too many", size[1], size[2])
  }
  if (group$negatives) {
    sprintf("Most are positive, so the negatives count: %s screen negative.", bound)
  } else {
    sprintf("So %s are referred.", bound)
  }
}

# The interval that the verdict used, and the rule that it met.
interval_sentence <- function(group, margin) {
  digits <- 2 + any(round(c(group$ratio.low, group$ratio.high), 2) == 1)
  interval <- if (is.null(margin)) {
    sprintf("The ratio of %s to those due has the %s%% interval %s to %s",
            if (group$negatives) "negatives" else "referrals", 100 * group$level,
            format_fixed(group$ratio.low, digits), format_fixed(group$ratio.high, digits))
  } else {
    sprintf("The gap has the %s%% interval %s to %s in 1,000", 100 * group$level,
            per_thousand(group$gap.low), per_thousand(group$gap.high))
  }
  rule <- switch(group$verdict,
    equivalent = paste("within the margin of", describe_margin(margin)),
    biased = paste("which excludes", if (is.null(margin)) 1 else 0),
    "no large bias" = paste("within the wider margin of", describe_margin(margin, large = TRUE)),
    inconclusive = "so the data neither show a gap nor rule out one that matters"
  )
  paste0(interval, ", ", rule, ".")
}

score_sentence <- function(fit, group) {
  compared <- sum(fit$design$summed) - sum(uncompared_items(fit$design))
  sprintf(
    "At the same trait level, %s score %s%s%s, on average.", respondents(fit, group$group),
    in_direction(group$score, format_fixed, c("lower", "higher"), " points"),
    if (is.null(group$rate) || is.na(group$rate)) {
      paste(" than", respondents(fit, fit$design$groups[1]))
    } else {
      ""
    },
    if (compared < sum(fit$design$summed)) {
      sprintf(" on the %s that both answered", count_of(compared, "item"))
    } else {
      ""
    }
  )
}

sensitivity_sentence <- function(group) {
  if (!is.null(group$sensitivity) && !is.na(group$sensitivity$estimate)) {
    paste(
      "Of every 1,000 whose trait level warrants it,",
      in_direction(group$sensitivity, per_thousand, c("more", "fewer")),
      "would screen positive; this sensitivity gap", sensitivity_caveat
    )
  }
}

spread_sentence <- function(spread) {
  if (!is.null(spread)) {
    sprintf("The typical item differs by %s trait SDs.", estimate_cells(spread, format_fixed))
  }
}

size_sentence <- function(effects) {
  items <- sizeable_items(effects)$item
  if (length(items) == 0) {
    return("No item is shown to have more than a negligible effect.")
  }
  sprintf("The effect is more than negligible in %s.", join_words(items))
}

most_item_rows <- 10

# The items that are flagged or have a size, the largest first.
effect_overview <- function(fit, effects) {
  effects$p.adjusted <- fit$results$tests$p.adjusted
  effects <- effects[effects$flagged %in% TRUE | has_size(effects$size), ]
  effects <- utils::head(effects[order(!has_size(effects$size), -abs(effects$standardised)), ],
                         most_item_rows)
  if (nrow(effects) > 0) {
    table <- new_table(
      item = effects$item, p.adjusted = effects$p.adjusted,
      score = difference_cells(effects), size = effects$size,
      type = ifelse(effects$type %in% "none",
                    format(item_standing(effects$anchor, effects$flagged)),
                    effects$type)
    )
    names(table)[3] <- paste(quote_unless_word(effects$group[1]), "scores")
    structure(table, caption = "The items that differ most, at the same trait level.")
  }
}

difference_cells <- function(effects) {
  effects$estimate <- effects$signed
  vapply(seq_len(nrow(effects)), function(k) {
    in_direction(effects[k, ], format_fixed, c("lower", "higher"))
  }, "")
}
