# Plain sentences on what the reader left out or recoded, for print().

left_out_notes <- function(left_out) {
  if (all(left_out == 0)) {
    return(character())
  }
  causes <- c(no_group = "no group", no_answers = "no answers", zero_weight = "a weight of 0",
              no_covariate = "a missing covariate")
  sprintf("Left out %s with %s.", count_people(left_out), causes[names(left_out)])[left_out > 0]
}

# droplevels() takes an unused level from one item alone, which shifts its scores.
short_levels_note <- function(items) {
  levels <- lapply(items, `[[`, "levels")
  longest <- levels[[which.max(lengths(levels))]]
  short <- vapply(levels, function(x) {
    length(x) > 0 && all(x %in% longest) && any(x != longest[seq_along(x)])
  }, NA)
  if (any(short)) {
    names <- join_words(vapply(items[short], `[[`, "", "name"))
    sprintf("The same answer scores less on %s than on other items, which have more levels.", names)
  }
}

missing_code_note <- function(items) {
  codes <- unlist(lapply(items, function(item) item$cells[item$coded]))
  if (length(codes) > 0) {
    answers <- sum(vapply(items, function(item) sum(item$people[item$coded]), 0))
    sprintf("Read %s %s coded %s as missing.", format_count(answers),
            if (answers == 1) "answer" else "answers",
            join_words(vapply(sort(unique(text_key(codes)), method = "radix"), as_typed, "")))
  }
}

#' Notes on values that are odd, but may be right
#' @param items List of the summed items, not yet reversed.
#' @noRd
odd_value_notes <- function(items) {
  items <- Filter(is_screened, items)
  if (length(items) == 0 || is_plain_scale(items)) {
    return(NULL)
  }
  ranges <- vapply(items, item_range, c(0, 0))
  halves <- vapply(Filter(has_halves, items), `[[`, "", "name")
  c(
    if (min(ranges) < 0 && max(ranges) > 0) {
      sprintf("Read negative values as answers, on a scale from %g to %g.", min(ranges),
              max(ranges))
    },
    note_on(halves, "Read half points as answers in %s."),
    if (length(items) >= 3) {
      unlist(lapply(unique(c(which.min(ranges[1, ]), which.max(ranges[2, ]))), function(j) {
        lone_value_note(items[[j]], range(ranges[, -j]))
      }))
    }
  )
}

has_halves <- function(item) {
  any(item$values != round(item$values))
}

# A rare value beyond every other item's answers is a slip or a rare category: only the user knows.
lone_value_note <- function(item, others) {
  share <- share_outside(list(item), others)
  if (share > 0 && share < 0.01) {
    sprintf("Read the rare value %s in %s as an answer, though other items run from %g to %g.",
            join_words(item$values[item$values < others[1] | item$values > others[2]]), item$name,
            others[1], others[2])
  }
}
