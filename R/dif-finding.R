#' The finding of a fit, in plain sentences
#' @param fit A `difkit_fit`.
#' @return Character: a paragraph for each focal group, and one on the items.
#' @noRd
dif_finding <- function(fit) {
  if (!is_usable(fit)) {
    return(paste("There is no finding.", status_note(fit)))
  }
  c(test_level_finding(fit), item_finding(fit), rival_finding(fit))
}

dif_title <- function(fit) {
  groups <- sprintf("%s (n = %s)", fit$design$groups, format_count(fit$data$n))
  sprintf(
    "Bias by %s in %d items%s: %s against the reference, %s.", fit$data$group_name,
    length(fit$design$items), if (fit$simulated) ", on simulated data" else "",
    join_words(groups[-1]), groups[1]
  )
}

# "female respondents", or 'respondents with sex "2"' where the label cannot stand alone.
respondents <- function(fit, group) {
  is_word <- grepl("^[[:alpha:]][[:alpha:] -]{2,}$", group) &
    !tolower(group) %in% c("yes", "true", "false", "other", "none")
  name <- fit$data$group_name
  ifelse(is_word, paste(group, "respondents"),
         paste("respondents", if (name == "group") "in" else "with", name, quote_text(group)))
}

test_level_finding <- function(fit) {
  if (is.null(fit[["dtf"]])) {
    return(NULL)
  }
  if (is_equal_by_assumption(fit)) {
    return(paste(
      "Every item is an anchor, so the groups' total scores are equal by assumption. That is no",
      "evidence that the test is fair, and its effect on referrals is inconclusive. The default",
      "choice of anchors gives an interval."
    ))
  }
  if (ncol(fit$draws) == 0) {
    return(paste(
      "The effect on total scores and referrals is inconclusive: a group has too few people, for",
      "this many items, to allow for the choice of anchors. Naming anchors that you trust, or",
      "analysing fewer items, gives an interval."
    ))
  }
  findings <- vapply(fit$design$groups[-1], function(group) {
    row <- function(table, term) table[table$group == group & table$term == term, ]
    paste(c(
      if (!is.null(fit$cutoff_bias)) referral_sentence(fit, row(fit$cutoff_bias, "referral_gap")),
      score_sentence(fit, row(fit$dtf, "sDTF"))
    ), collapse = " ")
  }, "", USE.NAMES = FALSE)
  c(findings, if (all(fit$is_anchor)) {
    "No item stood out, so the estimates are 0. The intervals show how much bias may be unseen."
  })
}

# "12 (4 to 20) more", or "3 more (5 fewer to 11 more)" when the interval holds both directions.
directed <- function(row, format, words, unit = "") {
  values <- c(row$estimate, row$conf.low, row$conf.high)
  size <- format(abs(values))
  values[size == format(0)] <- 0
  word <- words[1 + (replace(values, values == 0, sum(values)) < 0)]
  if (row$estimate == 0) {
    word[1] <- paste(words, collapse = " or ")
  }
  if (values[2] < 0 && values[3] > 0) {
    sprintf("%s%s %s (%s %s to %s %s)", size[1], unit, word[1], size[2], word[2], size[3], word[3])
  } else {
    ends <- size[1 + order(abs(values[2:3]))]
    sprintf("%s (%s to %s)%s %s", size[1], ends[1], ends[2], unit, word[1])
  }
}

referral_sentence <- function(fit, row) {
  per_thousand <- function(share) format_fixed(1000 * share, 0)
  margin <- paste(per_thousand(fit$options$margin), "in 1,000")
  verdict <- switch(row$verdict,
    equivalent = paste("its 90% interval is within the margin of", margin),
    biased = "the bias changes who is referred",
    inconclusive = paste("the data neither show a gap nor rule out one of", margin)
  )
  sprintf(
    paste("Of every 1,000 %s, %s would screen positive (%s) if the items worked as they do for",
          "%s. Verdict: %s; %s."),
    respondents(fit, row$group), directed(row, per_thousand, c("more", "fewer")),
    describe_cutoff(fit), respondents(fit, fit$design$groups[1]), row$verdict, verdict
  )
}

# The range is given when totals do not start at 0, where a published cut-off may mean another sum.
describe_cutoff <- function(fit) {
  design <- fit$design
  lowest <- sum(design$lowest)
  highest <- lowest + design$unit * sum(vapply(design$points, max, 0, 0))
  paste0("a total of ", fit$options$cutoff, " or more",
         if (lowest != 0) sprintf(", on a scale from %s to %s", lowest, highest))
}

score_sentence <- function(fit, row) {
  sprintf(
    "At the same trait level, %s score %s%s, on average.", respondents(fit, row$group),
    directed(row, format_fixed, c("lower", "higher"), " points"),
    if (is.null(fit$cutoff_bias)) paste(" than", respondents(fit, fit$design$groups[1])) else ""
  )
}

item_finding <- function(fit) {
  tests <- fit$tests
  tested <- sum(!is.na(tests$statistic))
  flagged <- tests$item[which(tests$flagged)]
  practical <- tests$item[which(tests$practical)]
  rule <- sprintf("%s < %s", adjustment_name(fit$options$p_adjust), fit$options$alpha)
  if (length(flagged) == 0) {
    return(sprintf("None of the %d items tested is shown to work differently (%s).", tested, rule))
  }
  paste0(
    sprintf("%d of the %d items tested work%s differently between groups (%s): %s.",
            length(flagged), tested, if (length(flagged) == 1) "s" else "", rule,
            join_words(flagged, 12)),
    if (length(practical) > 0) {
      sprintf(" The evidence is very strong (BIC difference above 10) for %s.",
              if (length(flagged) > 1 && setequal(practical, flagged)) "each" else
                join_words(practical, 12))
    }
  )
}

adjustment_name <- function(method) {
  names <- c(holm = "Holm", hochberg = "Hochberg", hommel = "Hommel", bonferroni = "Bonferroni",
             BH = "FDR", fdr = "FDR", BY = "Benjamini-Yekutieli")
  if (method == "none") "unadjusted p" else paste0(names[[method]], "-adjusted p")
}

rival_finding <- function(fit) {
  rivals <- fit[["rivals"]]
  if (is.null(rivals)) {
    return(NULL)
  }
  conclusions <- vapply(split(rivals, rivals$set), function(rows) {
    gaps <- if (!is.null(rows$referral_gap)) {
      paste0(", referral gap ", toString(format_fixed(1000 * rows$referral_gap, 0)), " in 1,000")
    }
    paste0(
      "With anchors ", rows$anchors[1], ": flagged ", sub("^$", "none", rows$flagged[1]), "; sDTF ",
      toString(format_fixed(rows$sDTF)), gaps, "."
    )
  }, "", USE.NAMES = FALSE)
  c(paste(
    "The data cannot tell which items are the fair ones: rival sets of anchors fit about equally",
    "well. The intervals allow for that, but the item tests hold only for the first set. The",
    "items' content must decide."
  ), conclusions)
}

#' Every sentence that a reader of the fit should see besides the finding
#' @param fit A `difkit_fit`.
#' @noRd
fit_notes <- function(fit) {
  tests <- fit$tests
  failed <- is.na(tests$statistic) & is.na(fit$design$obstacle) & is_usable(fit)
  c(
    model_notes(fit), if (!is.null(fit$selection)) selection_note(fit$selection),
    sprintf("%s has no test: %s.", tests$item[failed], tests$note[failed])
  )
}

describe_method <- function(fit) {
  anchors <- if (is.null(fit$selection)) {
    paste0("Anchors (as given): ", list_anchors(fit$anchors, fit$design$items), ".")
  } else {
    describe_selection(fit$selection)
  }
  paste(c(
    sprintf("Model: %s, %s trait density%s.", model_name(fit$design), fit$design$density,
            if (is_weighted(fit)) ", sampling weights" else ""),
    anchors,
    if (length(fit[["draws"]]) > 0) {
      how <- if (reselects(fit)) "allow for the choice of anchors" else "take the anchors as known"
      paste0("Intervals are 95%, and ", how, ".")
    }
  ), collapse = " ")
}
