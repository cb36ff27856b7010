#' Refuse columns that are not items, and set aside values that are not answers
#'
#' Ordered factors are exempt: with one, the user has said what the answers are.
#' @param items List of items with `values`, not yet reversed.
#' @return The items, for `check_strays()`.
#' @noRd
screen_items <- function(items, call) {
  open <- vapply(items, is_screened, NA)
  if (!any(open) || is_plain_scale(items[open])) {
    return(items)
  }
  screened <- items[open]
  check_measures(screened, call)
  values <- lapply(screened, `[[`, "values")
  screened <- lapply(seq_along(screened), function(j) {
    drop_values(screened[[j]], values_past_gaps(screened[[j]], values[-j]))
  })
  screened <- screen_distant_items(screened, call)
  items[open] <- lapply(screened, drop_values, negative_codes(screened))
  items
}

is_screened <- function(item) {
  length(item$values) > 0 && !is.ordered(item$column)
}

# Every item has the same run of whole numbers, none negative.
is_plain_scale <- function(items) {
  values <- unique(lapply(items, `[[`, "values"))
  length(values) == 1 && values[[1]][1] >= 0 && all(diff(values[[1]]) == 1)
}

drop_values <- function(item, values) {
  if (length(values) == 0) {
    return(item)
  }
  item <- mark_strays(item, item$scores %in% values & !is_kept(item))
  item$scores[item$absent] <- NA
  item$values <- item$values[item$values %in% item$scores]
  item
}

abort_not_an_item <- function(item, reason, call) {
  abort(c(
    "Column {.field {item$name}} does not look like an item: {reason}.", i = "{without(item)}",
    i = "If it is an item, make it an ordered factor."
  ), "not_an_item", call)
}

range_reason <- function(own, others) {
  sprintf("it runs from %g to %g, and the items from %g to %g",
          own[1], own[2], min(others), max(others))
}

# A column named like an id, age or total, which also runs beyond the other columns.
check_measures <- function(items, call) {
  ranges <- vapply(items, item_range, c(0, 0))
  names <- vapply(items, `[[`, "", "name")
  named <- is_named_like(names, measure_words)
  if (all(named)) {
    return()
  }
  others <- range(ranges[, !named])
  j <- which(named & (ranges[1, ] < others[1] | ranges[2, ] > others[2]))[1]
  if (!is.na(j)) {
    abort_not_an_item(items[[j]], range_reason(ranges[, j], others), call)
  }
}

# A column whose values lie apart from those of most items.
screen_distant_items <- function(items, call) {
  ranges <- vapply(items, item_range, c(0, 0))
  centre <- apply(ranges, 1, stats::quantile, probs = 0.5, type = 1, na.rm = TRUE)
  repeat {
    near <- ranges[1, ] <= centre[2] + 1 & ranges[2, ] >= centre[1] - 1
    reach <- range(centre, ranges[, which(near)])
    if (!isTRUE(any(reach != centre))) break
    centre <- reach
  }
  for (j in which(!near)) {
    if (!all(is_missing_number(items[[j]]$values))) {
      abort_not_an_item(items[[j]], range_reason(ranges[, j], reach), call)
    }
    items[[j]] <- drop_values(items[[j]], items[[j]]$values)
  }
  items
}

#' The values that a gap parts from an item's other answers
#' @param others List. The other items' values.
#' @noRd
values_past_gaps <- function(item, others) {
  values <- item$values
  if (all(diff(values) <= 1)) {
    return(NULL)
  }
  usual <- is_missing_number(values)
  step <- if (sum(!usual) < 2) 1 else max(min(diff(values[!usual])), 1)
  run <- cumsum(c(1, diff(values) > 1.5 * step))
  # The answers are the longest run, in which likely missing codes count for little.
  main <- range(values[run == which.max(rowsum(1 - 0.9 * (usual | values < 0), run))])
  Filter(function(value) {
    path <- if (value < main[1]) seq(main[1], value, -step) else seq(main[2], value, step)
    !is_unused_stretch(unique(c(path, value)), item, others)
  }, values[values < main[1] | values > main[2]])
}

#' Is a gap only a stretch of unused categories?
#'
#' It is when other items reach across it. A gap that none fills may be one category wide, before a
#' value that is common or after one that is rare.
#' @param path Numeric. The scores from the end of the item's answers to the value in doubt.
#' @noRd
is_unused_stretch <- function(path, item, others) {
  value <- path[length(path)]
  unused <- sum(!path %in% c(item$values, unlist(others)))
  if (is_missing_number(value) || value < 0) {
    return(is_code_an_answer(path, unused, item, others))
  }
  reached <- any(vapply(others, function(x) any(x >= value) && any(x <= value), NA))
  common <- people_at(item, value) >= 0.02 * people_at(item, item$values)
  unused <= any(reached, common, people_at(item, path[1]) < 5)
}

#' A usual missing code needs more to be an answer
#'
#' Either this item's answers thin out before it, or more items run up to it than end where this
#' one does, or the scale goes on to 10.
#' @param unused Integer. How many scores on the `path` no item has.
#' @noRd
is_code_an_answer <- function(path, unused, item, others) {
  value <- path[length(path)]
  last <- people_at(item, path[1])
  thin <- last < 8 || last < 0.05 * people_at(item, item$values) && people_at(item, value) <= last
  reaching <- vapply(others, function(x) all(utils::tail(path, 2) %in% x), NA)
  stopping <- vapply(others, function(x) path[1] %in% x & !any(path[2:3] %in% x), NA)
  to_ten <- value > 0 & 10 %in% c(item$values, if (thin) unlist(others))
  unused <= to_ten & any(to_ten, thin, length(path) == 3, sum(reaching) >= sum(stopping))
}

people_at <- function(item, scores) {
  sum(item$people[item$scores %in% scores])
}

# Negative answers belong to scales centred on 0. Elsewhere they are missing codes.
negative_codes <- function(items) {
  scores <- unique(unlist(lapply(items, `[[`, "values")))
  if (all(scores >= 0) || all(scores <= 0)) {
    return(NULL)
  }
  rare_third <- setequal(scores, -1:1) && share_outside(items, 0:1) < 0.15
  if (rare_third || sum(range(scores)) != 0) scores[scores < 0]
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
