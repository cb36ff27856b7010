# Here a score has been turned so that higher is positive. Tables give cut-offs on its own scale.

#' A score with its cut-off, in the form of a column from `read_classes()`
#' @param column List from `read_numbers()`.
#' @param cutoff,direction The user's arguments.
#' @noRd
apply_cutoff <- function(column, cutoff, direction, call) {
  check_number(cutoff, call = call)
  name <- column$name
  ends <- finite_range(column$values)
  if (ends[1] > ends[2]) {
    abort("Column {.field {name}} has no finite values.", "no_data", call)
  }
  if (cutoff < ends[1] || cutoff > ends[2]) {
    abort("{.arg cutoff} is {cutoff}, but {.field {name}} runs from {signif(ends[1], 4)} to
           {signif(ends[2], 4)}.", "bad_argument", call)
  }
  score <- turn(column$values, direction)
  list(name = name, is_positive = score >= turn(cutoff, direction), score = score, cutoff = cutoff,
       direction = direction,
       meaning = paste(name, if (direction == "higher") ">=" else "<=", format_number(cutoff)))
}

check_direction_has_score <- function(direction, has_score, call) {
  if (direction == "lower" && !has_score) {
    abort("{.arg direction} is for a score. For classes, say which is {.arg positive}.",
          "bad_argument", call)
  }
}

# To the scale on which higher is positive, and back.
turn <- function(x, direction) {
  if (identical(direction, "lower")) 0 - x else x
}

# Whole scores are all tried. Others are rounded percentiles, so that no one's own score is kept.
candidate_cutoffs <- function(ascending, cutoff) {
  values <- ascending[core_run_ends(ascending)]
  if (!all(is.finite(values[c(1, length(values))]))) values <- values[is.finite(values)]
  if (length(values) > 200 || any(values != round(values))) {
    at <- function(shares) {
      place <- 1 + shares * (length(values) - 1)
      values[floor(place)] + place %% 1 * (values[ceiling(place)] - values[floor(place)])
    }
    values <- round(at(0:100 / 100), 2 - floor(log10(max(at(0.75) - at(0.25), 1e-12))))
  }
  sort(unique(c(values, cutoff)))
}

#' Sensitivity and specificity at each cut-off, at the pair that reaches the target, and at each
#' cohort's own cut-off
#' @param variables List from `with_cohort_cells()`. The first holds everyone.
#' @param people List from `audited_people()`.
#' @noRd
trace_cutoffs <- function(variables, people, target, alpha) {
  in_use <- turn(people$cutoff, people$direction)
  cutoffs <- candidate_cutoffs(people$score, in_use)
  people$step <- findInterval(people$score, cutoffs)
  shown <- turn(cutoffs, people$direction)
  cell <- people$step + 1L + (length(cutoffs) + 1L) * people$is_case
  reached <- lapply(variables, function(variable) {
    reach_counts(count_cells(cell, 2L * length(cutoffs) + 2L, variable, people$counts))
  })
  curves <- stack_tables(Map(cutoff_curve, variables, reached, list(shown)))
  pair <- choose_pair(curves[seq_along(cutoffs), ], match(in_use, cutoffs), target)
  own <- Map(equal_sensitivity, variables[-1], reached[-1], list(people), list(shown), target,
             alpha)
  list(cutoffs = curves, pair = pair_table(pair, shown, variables, people, alpha), target = target,
       cohort_cutoffs = if (length(own) > 0) stack_tables(own))
}

# By class: the people who reach no cut-off or more, the first or more, and so on, by cohort.
reach_counts <- function(cells) {
  steps <- nrow(cells) / 2
  lapply(c(non_cases = 0, cases = steps), function(start) {
    from_the_top(cells[start + seq_len(steps), , drop = FALSE])
  })
}

from_the_top <- function(counts) {
  down <- rev(seq_len(nrow(counts)))
  apply(counts[down, , drop = FALSE], 2, cumsum)[down, , drop = FALSE]
}

cutoff_curve <- function(variable, reached, cutoffs) {
  share <- function(x) {
    ratio_or_na(c(x[-1, variable$shown]), rep(x[1, variable$shown], each = length(cutoffs)))
  }
  new_table(
    variable = variable$name, cohort = rep(variable$labels[variable$shown], each = length(cutoffs)),
    cutoff = cutoffs, sensitivity = share(reached$cases), specificity = 1 - share(reached$non_cases)
  )
}

# Where several cut-offs reach both targets, the pair is one of them: that in use, or else the best.
choose_pair <- function(curve, in_use, target) {
  sensitive <- which(curve$sensitivity >= target - 1e-12)
  specific <- which(curve$specificity >= target - 1e-12)
  both <- intersect(sensitive, specific)
  if (length(both) > 0) {
    best <- both[which.max((curve$sensitivity + curve$specificity)[both])]
    sensitive <- specific <- if (in_use %in% both) in_use else best
  }
  c(sensitive = rev(sensitive)[1], specific = specific[1])
}

pair_table <- function(pair, cutoffs, variables, people, alpha) {
  verdicts <- lapply(pair, function(step) as.double(people$step >= max(step, 0, na.rm = TRUE)))
  stack_tables(lapply(variables, function(variable) {
    rows <- stack_tables(Map(function(verdict, step, term) {
      tally <- tally_errors(variable, verdict, people$counts)
      do.call(new_table, c(
        list(variable = variable$name, cohort = tally$labels, term = term, cutoff = cutoffs[step]),
        accuracy_columns(tally, !is.na(step), alpha)
      ))
    }, verdicts, pair, names(pair)))
    lapply(rows, `[`, order(rep(seq_len(nrow(rows) / 2), 2)))
  }))
}

# Sensitivity and specificity with their intervals, in the cohorts where they are `known`.
accuracy_columns <- function(tally, known, alpha) {
  right <- function(errors, n) lapply(clustered_rates(n - errors, n, alpha), replace, !known, NA)
  cases <- right(tally$missed, tally$cases)
  others <- right(tally$false_alarms, tally$non_cases)
  list(sensitivity = cases$estimate, specificity = others$estimate,
       sensitivity.low = cases$conf.low, sensitivity.high = cases$conf.high,
       specificity.low = others$conf.low, specificity.high = others$conf.high)
}

#' Each cohort's own cut-off for the target sensitivity, with rates from people who had no say in it
#' @param reached List from `reach_counts()`.
#' @param cutoffs Numeric. The candidates, as they are shown.
#' @noRd
equal_sensitivity <- function(variable, reached, people, cutoffs, target, alpha) {
  cases <- reached$cases
  step <- highest_step(cases, target * cases[1, ])
  held_out <- if (variable$clusters > 1) {
    steps_without_cluster(variable, cases, people, target)
  } else {
    # A case that would be missed is below the cut-off that the others give, so it takes none of
    # their hits away. Non-cases have no say at all.
    c(step, highest_step(cases, target * (cases[1, ] - 1)))[variable$cell]
  }
  tally <- tally_errors(variable, people$step >= held_out, people$counts)
  step <- step[variable$shown]
  known <- step > 0 & colSums(tally$cases) >= 2 * least_cohort & !is_lone(tally$cases)
  do.call(new_table, c(
    list(variable = variable$name, cohort = tally$labels,
         cutoff = cutoffs[ifelse(known, step, NA)]),
    accuracy_columns(tally, known, alpha)
  ))
}

# For each column, the last cut-off that the `needed` cases reach.
highest_step <- function(reached, needed) {
  colSums(reached[-1, , drop = FALSE] >= rep(needed - 1e-9, each = nrow(reached) - 1))
}

# Each person's cut-off, from the cases of their cohort in the other of up to 20 folds of clusters.
steps_without_cluster <- function(variable, reached, people, target) {
  folds <- min(variable$clusters, 20L)
  size <- length(variable$labels)
  part <- variable$index + size * ((people$cluster - 1L) %% folds)
  own <- core_moments(people$step + 1L + nrow(reached) * (part - 1L), length(reached) * folds,
                      people$is_case, as.double(people$counts))$sum
  others <- c(reached) - from_the_top(matrix(own, nrow(reached)))
  highest_step(others, target * others[1, ])[part]
}
