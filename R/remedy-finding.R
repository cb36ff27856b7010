# The remedies in words. Each function gives a list of paragraphs and tables, as `dif_finding()`
# does, for print and for the report.

remedy_pointer <- paste(
  "What can be done: fair_cutoff() gives a group its own cut-off, score_crosswalk() converts its",
  "totals, and fair_short_form() finds fairer items under one rule for all."
)

remedy_title <- function(what, context) {
  paste0(what, " by ", context$data$group_name,
         note_on(context$covariates, ", at the same %s"),
         if (context$data$simulated) ", on simulated data", ".")
}

gap_legend <- "Gap: how many more would screen positive if the items worked as they do for the
  reference"

advice_legends <- c(
  "no need" = "the bias is too small to matter",
  "no better total" = "no other whole number does better",
  "cannot tell" = "the data cannot tell whether another cut-off would be fairer"
)

cutoffs_finding <- function(x) {
  context <- attr(x, "context")
  x <- x[!is.na(x$cutoff), ]
  opening <- paste(remedy_title("Fair cut-offs", context), sprintf(
    "For the reference, %s, %s is positive.", quote_unless_word(context$groups[1]),
    describe_rule(context$rule)
  ))
  if (nrow(x) == 1) {
    return(list(opening, paste(cutoff_sentences(x, context), collapse = " ")))
  }
  kept <- advice_legends[names(advice_legends) %in% x$advice]
  table <- new_table(
    group = x$group, "cut-off" = format_number(x$cutoff), advice = x$advice,
    "gap before" = per_thousand(x$gap_before), "gap left" = estimate_cells(x, per_thousand),
    verdict = x$verdict
  )
  list(opening, structure(table, caption = "Each group's cut-off, and the gap that is left."),
       paste(c(paste0(gap_legend, ", with its cut-off, per 1,000. The verdict is on the gap that is
                      left."),
               sprintf("With \"%s\", %s.", names(kept), kept)), collapse = " "))
}

cutoff_sentences <- function(row, context) {
  who <- context$respondents[[row$group]]
  rule <- describe_rule(replace(context$rule, "cutoff", row$cutoff))
  changed <- row$advice == "change"
  c(
    if (changed) sprintf("For %s, use %s.", who, rule) else
      sprintf("For %s, keep that cut-off: %s.", who, advice_legends[[row$advice]]),
    sprintf("%s of them %s positive.", show_share(row$positive_rate),
            if (changed) "then screen" else "screen"),
    sprintf("Of every 1,000, %s would screen positive if the items and the cut-off were the
             reference's.", in_direction(row, per_thousand, c("more", "fewer"))),
    if (changed) {
      sprintf("Before, it was %s %s.", per_thousand(abs(row$gap_before)),
              if (row$gap_before > 0) "more" else "fewer")
    },
    sprintf("Verdict on the gap that is left: %s.", row$verdict),
    if (row$verdict == "biased") "See fair_short_form() for another remedy."
  )
}

crosswalk_finding <- function(x) {
  context <- attr(x, "context")
  totals <- unique(x$total)
  x$estimate <- x$equivalent
  cells <- estimate_cells(x, function(total) format_fixed(total, 1))
  columns <- lapply(split(seq_len(nrow(x)), as_levels(x$group)), function(rows) {
    cells[rows][match(totals, x$total[rows])]
  })
  names(columns) <- quote_unless_word(names(columns))
  tables <- lapply(split(columns, (seq_along(columns) - 1) %/% 3), function(some) {
    structure(list2DF(c(list(total = format_number(totals)), some)),
              caption = "Each total's equivalent in the reference group, with its 95% interval.")
  })
  c(list(paste(remedy_title("Equivalent totals", context), sprintf(
    "Find a person's total, and read under their group the total that stands for as much of the
     trait among %s, with its 95%% interval.", context$respondents[[1]]
  ))), unname(tables))
}

verdicts_worst_first <- c("biased", "inconclusive", "no large bias", "equivalent")

# For each size, the row of the group with the worst verdict, and then the largest gap.
worst_groups <- function(forms) {
  forms <- forms[order(forms$size, match(forms$verdict, verdicts_worst_first),
                       -abs(forms$estimate)), ]
  without_row_names(forms[!duplicated(forms$size), ])
}

short_form_finding <- function(x) {
  chosen <- x$forms[x$forms$chosen, ]
  is_whole <- length(x$items) == length(x$all_items)
  list(
    paste(remedy_title("A fair short form", x$context),
          if (is_whole) whole_form_sentence(chosen) else short_form_sentences(x, chosen[1, ])),
    if (!is_whole) form_gap_table(x$whole, chosen),
    form_size_table(x),
    paste(c(
      paste0(gap_legend, ", per 1,000",
             if (nrow(chosen) > 1) "; by length, for the group with the worst verdict", "."),
      "Positive: the reference's share. Agreement: the same result as on the whole test.",
      if (anyNA(x$forms$conf.low)) "A form of anchors alone has no gap by assumption.",
      if (x$subscales > 0) "Every form has an item from each subscale.",
      if (!x$exhaustive) "There were too many forms to try them all.",
      "The gaps allow for the items having been chosen on these data; reliability and agreement do
       not. Only new data can confirm a form, and only its content shows what it still covers."
    ), collapse = " ")
  )
}

whole_form_sentence <- function(rows) {
  paste(
    sprintf("It keeps all %d items%s.", rows$size[1],
            if ("biased" %in% rows$verdict) "" else ", since no group's verdict is \"biased\""),
    "For a shorter form, pass its size."
  )
}

short_form_sentences <- function(x, row) {
  whole <- x$whole[1, ]
  sentences <- c(
    sprintf("Keep %d of the %d items: %s. For everyone, %s is positive.", row$size, whole$size,
            if (2 * row$size <= whole$size) join_words(x$items, Inf) else
              paste("all but", join_words(setdiff(x$all_items, x$items), Inf)),
            describe_rule(x[c("cutoff", "direction")])),
    sprintf("Of %s, %s then screen positive, against %s, and the reliability is %s, against %s.",
            x$context$respondents[[1]], show_share(row$reference_rate),
            show_share(whole$reference_rate), format_fixed(row$reliability),
            format_fixed(whole$reliability)),
    if (!is.na(row$agreement)) {
      sprintf("%s of all people get the same result.", show_share(row$agreement))
    },
    if ("biased" %in% x$forms$verdict[x$forms$chosen]) {
      "It is still biased. Another size, a larger loss, or fewer rules on its items may do better."
    }
  )
  paste(sentences, collapse = " ")
}

form_gap_table <- function(whole, chosen) {
  structure(new_table(
    group = chosen$group, "gap before" = estimate_cells(whole, per_thousand),
    "verdict before" = whole$verdict, "gap left" = estimate_cells(chosen, per_thousand),
    verdict = chosen$verdict
  ), caption = "Each group's referral gap on the whole test, and on the short form.")
}

most_size_rows <- 12

form_size_table <- function(x) {
  rows <- worst_groups(x$forms)
  spaced <- round(seq(1, nrow(rows), length.out = most_size_rows))
  rows <- rows[rev(sort(union(spaced, which(rows$chosen)))), ]
  structure(new_table(
    items = paste0(rows$size, ifelse(rows$chosen, "*", "")), "cut-off" = format_number(rows$cutoff),
    positive = show_share(rows$reference_rate), reliability = format_fixed(rows$reliability),
    agreement = show_share(rows$agreement), gap = estimate_cells(rows, per_thousand),
    verdict = rows$verdict
  ), caption = "The fairest form of each length. A star marks the one that was chosen.")
}
