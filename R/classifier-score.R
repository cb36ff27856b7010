# The rule's score. A learner that beats the rule may only have moved its cut-off, so the score with
# a cut-off that is tuned in the same folds is a rival of its own.

fewest_score_values <- 5

#' The `rule` column as a score, or `NULL` if it holds classes
#' @return A list as from `apply_cutoff()`, with its `scan`. Without a `cutoff`, `is_positive` says
#'   only who has a score.
#' @noRd
read_rule_score <- function(data, rule, cutoff, direction, missing, call) {
  names <- column_names(data, call)
  position <- match_column(rule, names, "rule", call)
  name <- names[position]
  missing <- read_missing(missing, names, call)
  column <- pull_column(data, position)
  if (is.null(cutoff) && !is_score(whole_column(column, name, missing, call, distinct = TRUE))) {
    return(check_direction_has_score(direction, FALSE, call))
  }
  scan <- read_numbers(column, name, missing, call)
  if (!is.null(cutoff)) {
    if (has_strays(scan)) check_strays(list(scan), missing, call)
    return(c(apply_cutoff(scan, cutoff, direction, call), list(scan = scan)))
  }
  list(name = name, is_positive = scan$values == scan$values, score = turn(scan$values, direction),
       direction = direction, scan = scan, meaning = paste(name, "at a cross-validated cut-off"))
}

is_score <- function(cells) {
  sum(!cells$absent) >= fewest_score_values && (is.null(cells$keys) || holds_numbers(cells))
}

#' The score of the kept rows: the one that was given, or a predictor that the rule is a cut-off on
#' @param learning List from `read_learning_data()`.
#' @return `NULL`, or a list: its `name`, `direction` and turned `values`, and whether the rule
#'   `has_cutoff`.
#' @noRd
rule_score <- function(learning) {
  rule <- learning$classes$rule
  if (!is.null(rule[["score"]])) {
    return(list(name = rule$name, direction = rule$direction, values = rule$score[learning$rows],
                has_cutoff = !is.null(rule[["cutoff"]])))
  }
  verdict <- rule$is_positive[learning$rows]
  for (k in which(learning$coded$levels == 0 & min(sum(verdict), sum(!verdict)) >= 10)) {
    x <- learning$coded$columns[[k]]
    apart <- c(higher = min(x[verdict]) > max(x[!verdict]),
               lower = max(x[verdict]) < min(x[!verdict]))
    if (any(apart, na.rm = TRUE) && length(unique(x)) > 2) {
      direction <- names(which(apart))
      return(list(name = learning$predictors[[k]]$name, direction = direction,
                  values = turn(x, direction), has_cutoff = TRUE))
    }
  }
  NULL
}

#' The most accurate cut-off: the middle one of those that tie, halfway between two scores
#' @param score Numeric, ascending.
#' @param is_case Logical.
#' @noRd
best_cutoff <- function(score, is_case) {
  last <- core_run_ends(score)
  gain <- c(0, cumsum(1 - 2 * is_case)[last])
  best <- which(gain == max(gain))
  best <- best[(length(best) + 1) %/% 2]
  values <- score[last]
  if (best == 1) {
    return(-Inf)
  }
  if (best > length(values)) {
    return(Inf)
  }
  if (is.finite(values[best - 1])) mean(values[best - 0:1]) else values[best]
}

# Each person's verdict, at the cut-off that is best in the other folds.
cross_cutoffs <- function(fold, score, is_case) {
  sorted <- order(score)
  cutoffs <- vapply(seq_len(max(fold)), function(k) {
    train <- sorted[fold[sorted] != k]
    best_cutoff(score[train], is_case[train])
  }, 0)
  score >= cutoffs[fold]
}

# What a comparison keeps of the score, with the cut-off that is best on everyone.
describe_score <- function(score, is_case) {
  if (!is.null(score)) {
    sorted <- order(score$values)
    cutoff <- best_cutoff(score$values[sorted], is_case[sorted])
    cutoff <- if (all(score$values == round(score$values))) ceiling(cutoff) else signif(cutoff, 4)
    c(score[c("name", "direction", "has_cutoff")],
      list(reversed = rank_sum_z(score$values, is_case) < -3,
           cutoff = if (is.finite(cutoff)) turn(cutoff, score$direction) else NA_real_))
  }
}

# About standard normal if the score says nothing of the outcome.
rank_sum_z <- function(score, is_case) {
  ranks <- rank(score)
  sum(ranks[is_case] - mean(ranks)) / sqrt(length(ranks)^3 * mean(is_case) * mean(!is_case) / 12)
}
