#' A score with its cut-off, in the form of a column from `read_classes()`
#' @param column List from `read_numbers()`.
#' @param cutoff The user's argument.
#' @noRd
apply_cutoff <- function(column, cutoff, call) {
  check_number(cutoff, call = call)
  name <- column$name
  score <- column$values
  seen <- score[is.finite(score)]
  if (length(seen) == 0) {
    abort("Column {.field {name}} has no finite values.", "no_data", call)
  }
  if (cutoff < min(seen) || cutoff > max(seen)) {
    abort("{.arg cutoff} is {cutoff}, but {.field {name}} runs from {signif(min(seen), 4)} to
           {signif(max(seen), 4)}.", "bad_argument", call)
  }
  list(name = name, is_positive = score >= cutoff, score = score, cutoff = cutoff,
       meaning = paste(name, ">=", format_number(cutoff)))
}

# Whole scores are all tried. Others are rounded percentiles, so that no one's own score is kept.
candidate_cutoffs <- function(score, cutoff) {
  values <- sort(unique(score[is.finite(score)]))
  if (length(values) > 200 || any(values != round(values))) {
    spread <- max(stats::IQR(values), 1e-12)
    values <- round(stats::quantile(values, 0:100 / 100, names = FALSE), 2 - floor(log10(spread)))
  }
  sort(unique(c(values, cutoff)))
}

#' Sensitivity and specificity at each cut-off, and at the pair that reaches the target
#' @param variables List from `read_cohorts()`. The first holds everyone.
#' @param people List from `audited_people()`.
#' @noRd
trace_cutoffs <- function(variables, people, target) {
  cutoffs <- candidate_cutoffs(people$score, people$cutoff)
  steps <- length(cutoffs) + 1L
  cell <- findInterval(people$score, cutoffs) + 1L + steps * people$is_case
  curves <- stack_tables(lapply(variables, function(variable) {
    cells <- count_cells(cell, 2L * steps, variable, people$counts)[, variable$shown, drop = FALSE]
    new_table(
      variable = variable$name,
      cohort = rep(variable$labels[variable$shown], each = length(cutoffs)),
      cutoff = cutoffs, sensitivity = 1 - share_below(cells[-seq_len(steps), , drop = FALSE]),
      specificity = share_below(cells[seq_len(steps), , drop = FALSE])
    )
  }))
  list(cutoffs = curves, pair = cutoff_pair(curves, cutoffs, target), target = target)
}

# For each cut-off and cohort, the share of people who score below it.
share_below <- function(counts) {
  steps <- nrow(counts)
  below <- apply(counts, 2, cumsum)
  ratio_or_na(c(below[-steps, ]), rep(below[steps, ], each = steps - 1))
}

cutoff_pair <- function(curves, cutoffs, target) {
  everyone <- seq_along(cutoffs)
  reaches <- function(rate) which(rate[everyone] >= target - 1e-12)
  steps <- c(sensitive = rev(reaches(curves$sensitivity))[1],
             specific = reaches(curves$specificity)[1])
  starts <- rep(seq(0, nrow(curves) - 1, length(cutoffs)), each = 2)
  rows <- starts + steps
  new_table(
    variable = curves$variable[starts + 1], cohort = curves$cohort[starts + 1], term = names(steps),
    cutoff = curves$cutoff[rows], sensitivity = curves$sensitivity[rows],
    specificity = curves$specificity[rows]
  )
}
