# Answers that are out of order show in the data, in any language: people who gave them stand, on
# the other items, where the order says that they should not.

#' Refuse an end code that is no answer, and answers in the wrong order
#' @param responses List from `read_responses()`.
#' @param items List of the summed items, with each category's code before reversal in `given`.
#' @param columns List of the scans of all the columns that `missing` applies to.
#' @param call Environment. The user's call.
#' @noRd
check_order <- function(responses, items, columns, call) {
  checked <- which(vapply(items, is_order_in_doubt, NA))
  if (length(checked) == 0) {
    return()
  }
  missing <- responses$coding$missing
  kept <- unique(unlist(lapply(items, function(x) original_scores(x)[is_kept(x)])))
  found <- blank_form_code(responses, items, kept) %||% find_disorder(responses, items, kept)
  if (!is.null(found$code)) {
    abort_end_code(found, items[checked], columns, missing, call)
  } else if (!is.null(found)) {
    abort_disorder(found, items[checked], missing, call)
  }
}

# With an ordered factor of numbers, the user has said what the answers are.
is_order_in_doubt <- function(item) {
  length(item$values) > 2 && !(is.ordered(item$column) && is.null(item$levels))
}

original_scores <- function(item) {
  item$given[match(item$scores, item$values)]
}

# A rare 0 that comes from people who gave nothing else marks forms that were left blank.
blank_form_code <- function(responses, items, kept) {
  zero <- vapply(items, zero_category, 0L)
  if (length(items) < 8 || anyNA(zero) || 0 %in% kept) {
    return(NULL)
  }
  zeros <- sum(vapply(seq_along(zero), function(j) sum(responses$tallies[[j]][, zero[j]]), 0))
  if (zeros > 0.02 * sum(responses$n) * length(items)) {
    return(NULL)
  }
  rows <- which(responses$codes[, 1] == as.raw(zero[1] - 1))
  for (j in seq_along(zero)) {
    rows <- rows[responses$codes[rows, j] == as.raw(zero[j] - 1)]
  }
  people <- sum(responses$counts[rows] %||% length(rows))
  if (people * length(items) >= zeros * if (people >= 5) 0.4 else 0.95) {
    list(code = 0, reason = "It is rare, and much of it comes from people who gave nothing else.")
  }
}

# The category of a lowest code of 0, or NA.
zero_category <- function(item) {
  if (is.null(item$levels) && all(item$given >= 0)) match(0, item$given) else NA_integer_
}

#' What is out of order: `NULL`, an end `code`, or the `order` that the data suggest
#' @param kept Numeric. Codes that the user vouches for.
#' @noRd
find_disorder <- function(responses, items, kept) {
  # Most data are plainly in order after a look at a few rows and blocks.
  tables <- cross_tables(responses, items, most_rows = 2000, most_blocks = 2)
  steps <- step_contrasts(tables, kept)
  alphabetical <- is_alphabetical(items)
  common <- unlist(lapply(tables, function(x) x$code[x$people >= 20]))
  plain <- all(steps$z > 3, unlist(lapply(items, `[[`, "given")) %in% common)
  if (!plain && (nrow(responses$codes) > 2000 || length(items) > 2 * block_size)) {
    tables <- cross_tables(responses, items, most_rows = 40000, most_blocks = Inf)
    steps <- step_contrasts(tables, kept)
  }
  if (is_disordered(tables, steps, kept, alphabetical)) {
    explain_disorder(tables, steps, kept, alphabetical)
  }
}

explain_disorder <- function(tables, steps, kept, alphabetical) {
  order <- suggested_order(tables)
  end <- if (!alphabetical) odd_end(tables, steps, kept)
  # A code that belongs at the other end, or somewhere else on each item, is a real answer.
  misplaced <- !is.null(end) && is_scrambled(tables, FALSE) &&
    (if (is.null(order)) end$share > 0.1 else end$code %in% order[c(1, length(order))])
  if (is.null(end) || misplaced) list(order = order) else end
}

#' Which steps run the wrong way?
#'
#' On items that measure nothing, chance gives a z below -4.5 once in 300,000 tests. Where the other
#' steps are plainly in order, a real end answer has a z well above 0, so less will do. Between
#' inner answers, large samples show small reversals that do no harm. So they do at a
#' rare end of a keyed scale, where careless answers gather. On real scales, those who gave such an
#' end lost under half of its neighbour's lead, and those who gave "no answer" about all of it.
#' An end that almost no one gave is more suspect, and a common one has no such excuse.
#' @param steps List from `step_contrasts()`.
#' @noRd
is_reversed <- function(steps) {
  expected <- steps$end & steps$items >= 3 & any(steps$z > 6)
  excused <- c(0.25, 0.5, 0)[findInterval(steps$share, c(0, 0.005, 0.1))]
  reversed <- function(z, lost) {
    steps$z < z & steps$size < ifelse(steps$end, -lost * steps$lead, -0.2)
  }
  reversed(-4.5, excused) | expected & reversed(-3, 0.65)
}

is_disordered <- function(tables, steps, kept, alphabetical) {
  vouched <- all(unlist(lapply(tables, `[[`, "code")) %in% kept)
  any(is_reversed(steps) | alphabetical & steps$z < -3) ||
    !vouched && is_scrambled(tables, alphabetical)
}

# One end is to blame if few gave it and the rest are in order without it.
odd_end <- function(tables, steps, kept) {
  worst <- which(steps$end & is_reversed(steps) & steps$share < 0.35)
  worst <- worst[which.min(steps$z[worst])]
  if (length(worst) == 0) {
    return(NULL)
  }
  code <- steps$code[worst]
  rest <- lapply(tables, function(table) subset_table(table, table$code != code))
  inner <- step_contrasts(rest, kept)
  if (!any(is_reversed(inner) & !inner$end) && !is_scrambled(rest, FALSE)) {
    list(code = code, share = steps$share[worst], reason = sprintf(
      "On the other items, people who gave it are less extreme than those who gave the answer next
       to it (z = %.1f).", steps$z[worst]
    ))
  }
}

# ordered() sorts words that are given no levels, by a locale's rules or by their bytes.
is_alphabetical <- function(items) {
  words <- unique(lapply(items, function(item) if (length(item$levels) > 2) item$levels))
  words <- Filter(length, words)
  length(words) > 0 && all(vapply(words, function(x) {
    identical(x, sort(x, method = "radix")) && mean(nchar(x) > 2 & !grepl("^[0-9]", x)) > 0.5
  }, NA))
}

abort_end_code <- function(found, items, columns, missing, call) {
  for (item in items) {
    k <- match(item$name, vapply(columns, `[[`, "", "name"))
    is_end <- found$code %in% range(item$given)
    columns[[k]] <- mark_strays(item, original_scores(item) %in% found$code & is_end)
  }
  faulty <- Filter(has_strays, columns)
  item <- faulty[[1]]
  cell <- which(item$stray)[1]
  abort_cell(item, cell, c("out_of_order", "stray_value"), call, c(
    x = "That answer is out of order, in {count} item{?s}. {reason}",
    i = "If it means 'no answer' or 'do not know', pass {.code {as_missing}}.",
    i = "If it belongs elsewhere in the order, recode it. If it is in its place, pass
         {.code {as_answer}}."
  ), count = length(faulty), reason = found$reason,
  as_missing = missing_code_for(columns, missing),
  as_answer = missing_code(missing, keep = code_keys(item$cells[cell])))
}

abort_disorder <- function(found, items, missing, call) {
  cells <- unlist(lapply(items, function(item) item$cells[!item$absent]))
  scores <- unlist(lapply(items, function(item) original_scores(item)[!item$absent]))
  cells <- cells[order(scores)]
  scores <- sort(scores)
  suggested <- clean_text(cells[match(found$order, scores)])
  # The data give no direction. Of the two that are offered, the likelier goes first.
  if (any(grepl("^(n[oe]|nie)|disagree", text_key(utils::tail(suggested, 1))))) {
    suggested <- rev(suggested)
  }
  worded <- length(suggested) > 0 && length(unique(lapply(items, `[[`, "levels"))) == 1 &&
    !is.null(items[[1]]$levels)
  abort(c(
    "The answers of {.field {items[[1]]$name}} and the other items are out of order. They are scored
     as {as_typed(clean_text(cells[!duplicated(scores)]))}, but the people who gave them do not line
     up that way.",
    i = if (worded) "If the lowest is {.val {suggested[1]}}, run
      {.code {ordering_code(items, suggested, call)}}.",
    i = if (worded) "If the lowest is {.val {rev(suggested)[1]}}, run
      {.code {ordering_code(items, rev(suggested), call)}}.",
    i = if (!worded && length(suggested) > 0) "Recode them. The data suggest the order
      {as_typed(suggested)}, or its reverse.",
    i = if (length(suggested) == 0) "The order differs between items. If they are multiple choice,
      score them first with {.fn score_items}, by a key from {.fn instrument}.",
    i = "If the order is right, pass {.code {missing_code(missing, keep = code_keys(cells))}}."
  ), c("out_of_order", "unknown_order"), call)
}
