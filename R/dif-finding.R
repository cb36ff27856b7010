#' The finding of a fit
#' @param fit A `difkit_fit`.
#' @return A list of paragraphs and tables. With one focal group it is mostly words, and with more
#'   it is mostly tables. Each table has a `caption`, for reports.
#' @noRd
dif_finding <- function(fit) {
  if (lacks_general_trait(fit$design)) {
    return(apart_finding(fit$design))
  }
  if (!has_results(fit)) {
    return(list(paste("There is no finding.", status_note(fit))))
  }
  groups <- group_findings(fit)
  parts <- if (!has_groups(fit$design)) {
    NULL
  } else if (is.null(groups)) {
    list(flag_sentence(fit))
  } else if (nrow(groups) == 1) {
    finding_in_words(fit, groups)
  } else {
    finding_in_tables(fit, groups)
  }
  Filter(length, c(if (is_repeated(fit)) change_sentence(fit), parts, subscale_sentence(fit$design),
                   if (has_rival_links(fit)) rival_sentence,
                   if (has_covariates(fit$design)) covariate_finding(fit), diagnosis_finding(fit),
                   if ("biased" %in% groups[["verdict"]]) remedy_pointer))
}

#' All that the finding says of each focal group, as data
#' @param fit A `difkit_fit` that has results.
#' @return `NULL` if the fit has no test-level results, or else a row per focal group. `spread` is
#'   from `typical_shifts()`. `score`, `gap`, `rate` and `sensitivity` hold its rows of `dtf()` and
#'   `cutoff_bias()`, and `effects` those of `item_effects()`. The columns of `judge_group()` are
#'   there if there is a cut-off.
#' @noRd
group_findings <- function(fit) {
  if (is.null(fit$results$dtf)) {
    return(NULL)
  }
  draws <- if (is_equal_by_assumption(fit)) 0 else own_draws(fit)
  groups <- new_table(group = fit$design$groups[-1], n = fit$data$n[-1])
  groups$spread <- typical_shifts(fit)
  groups$score <- rows_of_term(fit$results$dtf, "sDTF")
  effects <- item_effects(fit, draws = draws)
  groups$effects <- unname(split(effects, factor(effects$group, groups$group)))
  if (is.null(fit$options$cutoff)) {
    return(groups)
  }
  # A fit from format 1 keeps its verdict, but holds nothing of the ratio.
  found <- list(table = fit$results$cutoff_bias, verdicts = fit$results$verdicts)
  if (is.null(found$verdicts)) found <- measure_cutoff(fit, own_rule(fit), draws)
  groups <- with_cutoff_findings(groups, found)
  groups$gap <- rows_of_term(fit$results$cutoff_bias, "referral_gap")
  groups$sensitivity <- rows_of_term(fit$results$cutoff_bias, "sensitivity_gap")
  groups$verdict <- groups$gap$verdict
  groups
}

# For each focal group, the SD of a nearly fair item's shift. Only the default link estimates it.
typical_shifts <- function(model) {
  if (has_posterior(model)) {
    draws <- do.call(rbind, lapply(model$posterior$pairs, `[[`, "spread"))
    draws[!fitted_groups(model), ] <- NA
    ends <- row_spread(draws)
    new_table(estimate = row_medians(draws), conf.low = ends$low, conf.high = ends$high)
  }
}

dif_title <- function(fit) {
  design <- fit$design
  groups <- sprintf("%s (n = %s)", quote_unless_word(design$groups), format_count(fit$data$n))
  in_table <- length(groups) > 2 && !is.null(fit$results$dtf)
  items <- paste0(sum(design$summed), " items", if (fit$data$simulated) ", on simulated data")
  if (!has_groups(design)) {
    return(sprintf("Bias by %s in %s (n = %s).", bias_sources(fit), items,
                   format_count(fit$data$n)))
  }
  adjusted <- note_on(variable_names(design), ", at the same %s") %||% ""
  if (is_repeated(fit)) {
    return(sprintf("Change over time in how %s answer %s: %s %s against %s%s.",
                   count_people(fit$data$people), items, fit$data$group_name,
                   join_words(groups[-1]), groups[1], adjusted))
  }
  sprintf(
    "Bias by %s in %s: %s against the reference, %s%s.", fit$data$group_name, items,
    if (in_table) count_of(length(groups) - 1, "group") else join_words(groups[-1]), groups[1],
    adjusted
  )
}

# For the same people at several times.
change_sentence <- function(fit) {
  means <- group_parameters(fit)[-1, ]
  rows <- new_table(estimate = means$mean, conf.low = means$mean.conf.low,
                    conf.high = means$mean.conf.high)
  changes <- vapply(seq_len(nrow(rows)), function(k) {
    in_direction(rows[k, ], format_fixed, c("higher", "lower"), " SDs")
  }, "")
  times <- paste("at", fit$data$group_name, quote_text(fit$design$groups))
  sprintf("The trait itself is %s than %s. What follows is any change over time in the scores
           beyond that.", join_words(paste(changes, times[-1])), times[1])
}

bias_sources <- function(fit) {
  join_words(c(fit$data$group_name, variable_names(fit$design)))
}

# How a test and the anchors together describe an item.
item_standings <- c("anchor", "not flagged", "flagged", "anchor, yet flagged", "not tested")

item_standing <- function(anchor, flagged) {
  standing <- ifelse(flagged, 3 + anchor, 2 - anchor)
  factor(item_standings[ifelse(is.na(flagged), 5, standing)], item_standings)
}

quote_unless_word <- function(labels) {
  ifelse(grepl("[[:alpha:]]{2}", labels), labels, quote_text(labels))
}

flag_rule <- function(fit) {
  sprintf("%s < %s", adjustment_name(fit$options$p_adjust), fit$options$alpha)
}

# What the likelihood-ratio tests say.
flag_sentence <- function(fit, named = TRUE) {
  tests <- fit$results$tests
  tested <- sum(!is.na(tests$statistic))
  flagged <- tests$item[which(tests$flagged)]
  rule <- flag_rule(fit)
  if (tested == 0) {
    return("No item could be tested.")
  }
  if (length(flagged) == 0) {
    return(sprintf("None of the %d items tested is shown to work differently (%s).", tested, rule))
  }
  sprintf("%d of the %d items tested work%s differently %s (%s)%s.", length(flagged),
          tested, if (length(flagged) == 1) "s" else "",
          if (is_repeated(fit)) "over time" else "between groups", rule,
          if (named) paste0(": ", join_words(flagged, 12)) else "")
}

# The items whose effect has a size, the largest first.
sizeable_items <- function(effects) {
  effects <- effects[has_size(effects$size), ]
  effects[order(-abs(effects$standardised)), ]
}

sensitivity_caveat <- "concerns the trait that the items measure, not a diagnosis."

#' Every sentence that a reader of the fit should see besides the finding
#' @param fit A `difkit_fit`.
#' @noRd
fit_notes <- function(fit) {
  tests <- fit$results$tests
  failed <- is.na(tests$statistic) & is.na(fit$design$obstacle) & fit$design$summed &
    is_usable(fit) &
    !lacks_general_trait(fit$design)
  c(
    model_notes(fit), if (!is.null(fit$selection)) selection_note(fit$selection),
    sprintf("%s has no test: %s.", tests$item[failed], tests$note[failed]), chain_notes(fit)
  )
}

chain_notes <- function(fit) {
  groups <- quote_text(fit$design$groups)
  partners <- partners_of(fit)
  chained <- which(partners != 1)
  sprintf("Group %s is linked to the reference through %s.", groups[chained],
          groups[partners[chained]])
}

describe_method <- function(fit) {
  link <- if (has_posterior(fit)) {
    "The link takes no item to be exactly fair, but more than half to be nearly so."
  } else if (is.null(fit$selection)) {
    paste0("Anchors (as given): ", list_anchors(fit$anchors, fit$design$items), ".")
  } else {
    describe_selection(fit$selection, fit$design)
  }
  paste(c(
    sprintf("Model: %s, %s trait density%s.", model_name(fit$design), fit$design$density,
            describe_sampling(fit)),
    link,
    if (own_draws(fit) > 0) {
      how <- if (chooses_anchors(fit)) "allow for error in the link" else "take the anchors as fair"
      sprintf("Intervals are 95%% unless stated, and %s.", how)
    }
  ), collapse = " ")
}
