# The phrases that findings, figures and reports share.

stands_alone <- function(label) {
  grepl("^[[:alpha:]][[:alpha:] -]{2,}$", label) &
    !tolower(label) %in% c("yes", "true", "false", "other", "none")
}

# "female respondents", or 'respondents with sex "2"' where the label cannot stand alone.
respondents <- function(fit, group) {
  name <- fit$data$group_name
  if (is_repeated(fit)) {
    return(paste("respondents at", name, quote_text(group)))
  }
  ifelse(stands_alone(group), paste(group, "respondents"),
         paste("respondents", if (name == "group") "in" else "with", name, quote_text(group)))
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

adjustment_name <- function(method) {
  names <- c(holm = "Holm", hochberg = "Hochberg", hommel = "Hommel", bonferroni = "Bonferroni",
             BH = "FDR", fdr = "FDR", BY = "Benjamini-Yekutieli")
  if (method == "none") "unadjusted p" else paste0(names[[method]], "-adjusted p")
}

per_thousand <- function(share) {
  format_fixed(1000 * share, 0)
}

# "a total of 6 or more"
describe_rule <- function(rule) {
  paste("a total of", rule$cutoff, if (identical(rule$direction, "lower")) "or less" else "or more")
}

# The range is given when totals do not start at 0, where a published cut-off may mean another sum.
describe_cutoff <- function(fit) {
  ends <- total_range(fit$design)
  paste0(describe_rule(fit$options),
         if (ends[1] != 0) sprintf(", on a scale from %s to %s", ends[1], ends[2]))
}

# The range that a verdict of "equivalent" needs, or with `large`, that of "no large bias".
describe_margin <- function(margin, large = FALSE) {
  if (is.null(margin)) {
    least <- ratio_margins[[1 + large]]
    sprintf("%s to %s", format_fixed(least), format_fixed(1 / least))
  } else {
    sprintf("%s in 1,000 either way", format_number(1000 * margin * (1 + large)))
  }
}

rival_sentence <- paste(
  "The data cannot tell which items are the fair ones: different sets put a group at different",
  "levels. The intervals allow for that, but the item tests hold for one set only. The items'",
  "content must decide: see plot(fit, \"link\")."
)

# The finding where no general trait holds the items together.
apart_finding <- function(design) {
  sets <- design$subscales
  rest <- setdiff(seq_along(design$items), unlist(sets))
  if (length(rest) > 0) sets$`the rest` <- rest
  items <- vapply(sets, function(set) toString(design$items[set]), "")
  c(
    list(sprintf(
      "There is no verdict on the total: %s. They fall into %d sets, and items of different sets
       correlate only %.0f%% as much as those of one set do. So \"the same trait level\" has no
       meaning, for the total or for an item. Analyse each set alone, by giving it as `items`.",
      no_general_note, sum(lengths(sets) > 1), 100 * design$about_subscales$cohesion
    )),
    as.list(sprintf("%s: %s.", names(sets), items))
  )
}
