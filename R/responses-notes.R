# Plain sentences on what the reader left out or recoded, for print().

left_out_notes <- function(left_out) {
  if (all(left_out == 0)) {
    return(character())
  }
  causes <- c("no group", "no answers", "a weight of 0")
  sprintf("Left out %s with %s.", count_people(left_out), causes)[left_out > 0]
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
