# Answers that are words, or numbers with labels: their order, and which end counts.

#' Refuse items that hold nothing but words in no stated order
#' @param items List of items from `score_cells()`.
#' @param call Environment. The user's call.
#' @noRd
check_word_order <- function(items, call) {
  words <- lapply(items, function(item) {
    if (has_strays(item) && is.null(item$levels) && all(is.na(item$numbers))) {
      clean_text(item$cells[item$stray & !is_missing_mark(item$keys)])
    }
  })
  wordy <- items[lengths(words) > 0]
  if (length(wordy) == 0) {
    return()
  }
  item <- wordy[[1]]
  words <- unlist(words)
  words <- words[!duplicated(text_key(words))]
  words <- words[order(text_key(words), method = "radix")]
  known <- matching_instrument(words, length(wordy))
  abort_cell(item, which(item$stray & !is_missing_mark(item$keys))[1], "unknown_order", call, c(
    x = "The order of word answers is unknown.",
    i = if (is.null(known)) "Score them with {.fn score_items}, or make them ordered factors." else
      "To score them as the {known$name}, run {.code {scoring}}. See {.fn score_items} for others.",
    i = if (length(words) <= 12) "For ordered factors, put these words in order, lowest first, and
      run {.code {ordering}}.",
    i = if (length(wordy) < length(items)) "{hint}"
  ), known = known, ordering = ordering_code(wordy, c(levels(item$column), words), call),
  hint = items_hint(setdiff(item$peers, item_positions(wordy))),
  scoring = sprintf("%1$s <- score_items(%1$s, \"%2$s\", %3$s)", data_name(call), known$key,
                    positions_code(item_positions(wordy))))
}

# Code that makes the items ordered factors. Other spellings of a word must not become NA.
ordering_code <- function(items, words, call) {
  cells <- unique(unlist(lapply(items, function(item) item$cells[!is.na(item$cells)])))
  cells <- cells[order(match(text_key(cells), text_key(words)))]
  lapply_code(item_positions(items), paste("ordered, levels =", as_typed(cells, TRUE)), call)
}

#' The word for each of an item's `values`, or `NULL` if it has none. Unlabelled values are `NA`.
#' @param item A list from `list_values()`.
#' @noRd
answer_words <- function(item) {
  cells <- item$cells[match(item$values, item$scores)]
  if (!is.null(item$levels)) {
    return(clean_text(cells))
  }
  if (!is.null(attr(item$column, "labels", exact = TRUE))) {
    words <- clean_text(value_labels(cells, item$column))
    if (any(!is.na(words) & is.na(label_number(words)))) words
  }
}

# These only spare a question: labels that are not listed here are asked about.
assenting_words <- c("yes", "y", "true", "ja", "oui", "si", "s\u00ed", "sim", "tak", "agree",
                     "present", "correct", "right", "positive")

#' Ask which of two labelled answers counts, as files often have Yes = 1 and No = 2
#' @param items List of the summed items, not yet reversed.
#' @param scales List from `reverse_scales()`.
#' @param reverse The user's argument. A list states the direction of every item.
#' @noRd
check_direction <- function(items, scales, reverse, call) {
  doubtful <- vapply(items, is_direction_doubtful, NA)
  reversed <- lengths(scales)[seq_along(items)] > 0
  if (!any(doubtful) || is.list(reverse) || mean(reversed[doubtful]) >= 0.5) {
    return()
  }
  item <- items[[which(doubtful & !reversed)[1]]]
  words <- answer_words(item)
  as_coded <- if (any(lengths(scales) > 0)) scales_code(scales) else "list()"
  abort(c(
    "It is unclear which answer counts toward the total: in {.field {item$name}},
     {.val {words[1]}} is {item$values[1]} and {.val {words[2]}} is {item$values[2]}.",
    i = "To count {.val {words[1]}}, pass
         {.code reverse = {as_typed(names(scales)[which(xor(doubtful, reversed))], TRUE)}}.",
    i = "To count {.val {words[2]}}, pass {.code reverse = {as_coded}}."
  ), "unclear_direction", call)
}

is_direction_doubtful <- function(item) {
  words <- if (length(item$values) == 2 && is.object(item$column)) answer_words(item)
  if (is.null(words) || anyNA(words)) {
    return(FALSE)
  }
  assents <- text_key(words) %in% assenting_words
  from_one <- is.null(item$levels) && item$values[1] == 1 &&
    !any(c(0, 3) %in% attr(item$column, "labels", exact = TRUE))
  !assents[2] && (assents[1] || from_one)
}

#' Notes on what each word scores, after any reversal
#' @param items List of the summed items.
#' @noRd
word_notes <- function(items) {
  words <- lapply(items, function(item) if (is.object(item$column)) answer_words(item))
  worded <- lengths(words) > 0
  if (!any(worded)) {
    return(NULL)
  }
  names <- vapply(items[worded], `[[`, "", "name")
  scales <- Map(function(item, words) stats::setNames(item$values, words)[!is.na(words)],
                items[worded], words[worded])
  home <- vapply(scales, widest_scale, 0L, scales)
  tops <- quote_text(vapply(scales, function(scale) names(scale)[length(scale)], ""))
  if (length(unique(home)) > 3) {
    return(sprintf("The answers that count most are %s.", join_words(paste(tops, "on", names), 6)))
  }
  vapply(unique(home), function(k) {
    where <- if (all(worded) && all(home == k)) "Answers" else
      paste0("On ", join_words(names[home == k], 4), ", answers")
    sprintf("%s score %s, so %s counts most toward the total.", where,
            toString(paste(quote_text(names(scales[[k]])), "=", scales[[k]])), tops[k])
  }, "")
}

# An item on which some answer went unused shares the note of one that has them all.
widest_scale <- function(scale, scales) {
  holds <- vapply(scales, function(other) identical(other[names(scale)], scale), NA)
  which.max(holds * lengths(scales))
}
