#' Refuse columns that are not items and values that are not answers
#'
#' Ordered factors are exempt: with one, the user has said what the answers are.
#' @param items List of items with `values`, not yet reversed.
#' @return Notes on what is odd but may be right.
#' @noRd
screen_items <- function(items, call) {
  open <- vapply(items, function(item) length(item$values) > 0 && !is.ordered(item$column), NA)
  if (!any(open)) {
    return(NULL)
  }
  items <- items[open]
  ranges <- vapply(items, item_range, c(0, 0))
  values <- lapply(items, `[[`, "values")
  gapless <- ranges[2, ] - ranges[1, ] + 1 == lengths(values)
  if (all(gapless) && all(ranges == ranges[, 1]) && ranges[1, 1] >= 0) {
    return(NULL)
  }
  check_measures(items, ranges, call)
  for (j in which(!gapless)) {
    check_gaps(items[[j]], values[-j], call)
  }
  check_distant_items(items, ranges, call)
  c(screen_negatives(items, ranges, call), screen_lone_values(items, ranges))
}

abort_not_an_item <- function(name, reason, call) {
  abort(c(
    "Column {.field {name}} does not look like an item: {reason}.",
    i = "List the items in {.arg items}.",
    i = "If it is an item, make it an ordered factor."
  ), "not_an_item", call)
}

range_reason <- function(own, others) {
  sprintf("it runs from %g to %g, and the items from %g to %g",
          own[1], own[2], min(others), max(others))
}

# A column named like an id, age or total, which also runs beyond the other columns.
check_measures <- function(items, ranges, call) {
  names <- vapply(items, `[[`, "", "name")
  named <- is_named_like(names, measure_words)
  if (all(named)) {
    return()
  }
  others <- range(ranges[, !named])
  j <- which(named & (ranges[1, ] < others[1] | ranges[2, ] > others[2]))[1]
  if (!is.na(j)) {
    abort_not_an_item(names[j], range_reason(ranges[, j], others), call)
  }
}

# A column whose values lie apart from those of most items.
check_distant_items <- function(items, ranges, call) {
  centre <- apply(ranges, 1, stats::quantile, probs = 0.5, type = 1)
  repeat {
    near <- ranges[1, ] <= centre[2] + 1 & ranges[2, ] >= centre[1] - 1
    reach <- range(centre, ranges[, near])
    if (all(reach == centre)) break
    centre <- reach
  }
  for (j in which(!near)) {
    if (all(is_missing_number(items[[j]]$values))) {
      abort_stray(items[[j]], ranges[1, j], reach, call)
    }
    abort_not_an_item(items[[j]]$name, range_reason(ranges[, j], reach), call)
  }
}

#' Refuse a value that a gap parts from the item's other answers
#' @param others List. The other items' values.
#' @noRd
check_gaps <- function(item, others, call) {
  values <- item$values
  usual <- is_missing_number(values)
  step <- if (length(values) == 2 && any(usual)) 1 else min(diff(values))
  run <- cumsum(c(1, diff(values) > 1.5 * step))
  # The answers are the longest run, in which likely missing codes count for little.
  main <- range(values[run == which.max(rowsum(1 - 0.9 * (usual | values < 0), run))])
  for (value in values[values < main[1] | values > main[2]]) {
    path <- if (value < main[1]) seq(main[1], value, -step) else seq(main[2], value, step)
    if (!is_unused_stretch(unique(c(path, value)), item, others)) {
      abort_stray(item, value, main, call)
    }
  }
}

#' Is a gap only a stretch of unused categories?
#'
#' It is when other items fill it, though a usual missing code also needs more items that run up to
#' it than stop where this one does. A gap that no item fills may be one category wide, before a
#' value that is common.
#' @param path Numeric. The scores from the end of the item's answers to the value in doubt.
#' @noRd
is_unused_stretch <- function(path, item, others) {
  value <- path[length(path)]
  filled <- all(path %in% c(item$values, unlist(others)))
  if (is_missing_number(value) || value < 0) {
    reaching <- vapply(others, function(x) all(utils::tail(path, 2) %in% x), NA)
    stopping <- vapply(others, function(x) path[1] %in% x && !any(path[2:3] %in% x), NA)
    return(filled && (length(path) == 3 || sum(reaching) >= sum(stopping)))
  }
  share <- sum(item$people[item$scores %in% value]) / sum(item$people[!is.na(item$scores)])
  filled || sum(!path %in% item$values) == 1 && (share >= 0.02 || value %in% unlist(others))
}

abort_stray <- function(item, value, answers, call) {
  cells <- which(item$scores == value)
  abort_cell(item, cells[1], "stray_value", call, c(
    x = "It occurs {times}; the other answers run from {answers[1]} to {answers[2]}.",
    missing_hint,
    i = "If it is a slip or a row of totals, mend the data. If it is an answer, make the column an
         ordered factor."
  ), times = count_times(sum(item$people[cells])), answers = answers)
}

count_times <- function(n) {
  if (n == 1) "once" else paste(format_count(n), "times")
}

# Negative answers belong to scales centred on 0. Elsewhere they are missing codes.
screen_negatives <- function(items, ranges, call) {
  ends <- range(ranges)
  if (ends[1] >= 0 || ends[2] <= 0) {
    return(NULL)
  }
  scores <- unique(unlist(lapply(items, `[[`, "values")))
  rare_third <- setequal(scores, -1:1) && share_outside(items, 0:1) < 0.15
  if (rare_third || sum(ends) != 0) {
    abort_stray(items[[which.min(ranges[1, ])]], ends[1], range(scores[scores >= 0]), call)
  }
  sprintf("Read negative values as answers, on a scale from %g to %g.", ends[1], ends[2])
}

# A rare value beyond every other item's answers is a slip or a rare category: only the user knows.
screen_lone_values <- function(items, ranges) {
  if (length(items) < 3) {
    return(NULL)
  }
  notes <- lapply(unique(c(which.min(ranges[1, ]), which.max(ranges[2, ]))), function(j) {
    others <- range(ranges[, -j])
    share <- share_outside(items[j], others)
    if (share > 0 && share < 0.01) {
      values <- items[[j]]$values
      sprintf("Read the rare value %s in %s as an answer, though other items run from %g to %g.",
              join_words(values[values < others[1] | values > others[2]]), items[[j]]$name,
              others[1], others[2])
    }
  })
  unlist(notes)
}

# The sign of a lost decimal mark among answers: 1,0 and 2,0 have become 10 and 20.
check_decimal_marks <- function(data, items, call) {
  if (inherits(data, "spec_tbl_df")) {
    for (item in items) {
      if (lost_decimal_mark(data, item$name) && any(item$values >= 10)) {
        abort_lost_decimal_mark(item$name, call)
      }
    }
  }
}
