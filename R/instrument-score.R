#' Score a questionnaire's answers
#'
#' Turns answers, as words or codes, into item scores, a total and a screening result.
#'
#' @param data A data frame or matrix with a row per person.
#' @param instrument One of the names below, or the result of [instrument()].
#' @param items Names or positions of the item columns, in the order of the form. Give all of the
#'   AQ-50's or Q-CHAT's to score the ten-item form out of them. `NULL` finds the one set of
#'   numbered columns that fits, such as `AQ1` to `AQ10`. Numbered columns that are listed as they
#'   stand in `data`, or alphabetically, go by their numbers.
#' @param codes What stands for each option in `data`, in the order of the options. For the AQ,
#'   `1:4` means that 1 is "definitely agree", and `4:1` that 4 is. Words work too, as for a
#'   translation. Needed for numbers without value labels, since files code them either way.
#' @param keyed `TRUE` if the answers are already turned so that on every item a later code earns
#'   more, `FALSE` if they are as on the form. `NULL` means `FALSE`, but codes that include 0 are so
#'   often keyed that you must say. For items already scored, pass `codes = 0:1, keyed = TRUE`.
#' @param missing A vector of codes that mean "no answer".
#' @param prefix String to put before the new columns' names, for data that have a `total` or a
#'   `positive` already.
#'
#' @section Instruments:
#' | Name | A point for | Positive |
#' |---|---|---|
#' | `"aq10"` | agreeing on items 1, 7, 8 and 10; disagreeing on the rest | 6 or more |
#' | `"aq10_adolescent"` | agreeing on 1, 5, 8 and 10; disagreeing on the rest | 6 or more |
#' | `"aq10_child"` | agreeing on 1, 5, 7 and 10; disagreeing on the rest | 6 or more |
#' | `"aq50"` | agreeing on 24 items, disagreeing on 26: see `instrument("aq50")` | 32 or more |
#' | `"qchat10"` | options C, D and E on items 1 to 9; A, B and C on item 10 | 3 or more |
#'
#' The AQ's options are "definitely agree", "slightly agree", "slightly disagree" and "definitely
#' disagree", in any case or spacing; "strongly" may stand for "definitely". A positive screen is
#' not a diagnosis.
#'
#' @return `data`, with the same rows. The instrument's item columns now hold points, and there are
#'   two more: `total`, which is `NA` when an answer is missing, and the logical `positive`, which
#'   is `NA` only when the missing answers could change it. An instrument with no cut-off gives no
#'   `positive`. The attribute `scored_items` names the items, and other functions take them when
#'   their `items` is `NULL`.
#' @seealso [describe_items()] for a table of the scores by group.
#' @examples
#' answers <- as.data.frame(rbind(
#'   rep(c("Definitely agree", "slightly disagree"), 5),
#'   c(NA, rep("definitely disagree", 9))
#' ))
#' score_items(answers, "aq10")
#'
#' # Numbers, where 1 is "definitely agree"
#' score_items(matrix(c(1, 4), 2, 10), "aq10", codes = 1:4)
#' @export
score_items <- function(data, instrument, items = NULL, codes = NULL, keyed = NULL, missing = NULL,
                        prefix = "") {
  call <- environment()
  names <- column_names(data, call)
  instrument <- as_instrument(if (!missing(instrument)) instrument, call)
  positions <- instrument_columns(items, names, instrument, call)
  added <- new_column_names(prefix, names, instrument, call)
  key <- coded_key(instrument, codes, keyed, call)
  missing <- read_missing(missing, call)$items
  if (length(missing) > 0 && any(answer_key(missing) %in% key$answers)) {
    abort("{.arg missing} must hold none of the answers {.val {unlist(key$options)}}.",
          "bad_argument")
  }
  rows <- seq_len(nrow(data))
  scans <- scan_columns(data, positions, names[positions], rows, NULL, missing, call)
  scans <- add_answer_keys(scans)
  scores <- lapply(seq_along(scans), function(j) {
    points <- key$points[j, match_answers(scans[[j]], key, call)]
    core_cell_levels(data, positions[j], rows, scans[[j]]$first, points)
  })
  totals <- stats::setNames(total_scores(scores, instrument), added)
  add_scores(data, positions, scores, totals, names[positions])
}

new_column_names <- function(prefix, names, instrument, call) {
  if (!is_string(prefix)) {
    abort("{.arg prefix} must be a string.", "bad_argument", call)
  }
  added <- paste0(prefix, c("total", if (!is.null(instrument$cutoff)) "positive"))
  if (any(added %in% names)) {
    abort(c(
      "{.arg data} already has {?a column/columns} named {.field {intersect(added, names)}}.",
      i = "Give the new columns other names with {.arg prefix}, such as {.code prefix = \"new_\"}."
    ), "duplicate_name", call)
  }
  added
}

#' An instrument's key in terms of what the data hold
#' @return A list: `options`, their spellings as `answers` with the `option` of each, `points` by
#'   item and option, and whether the user gave `codes`.
#' @noRd
coded_key <- function(instrument, codes, keyed, call) {
  if (!is.null(keyed)) {
    check_flag(keyed, call = call)
  }
  options <- instrument$options
  points <- instrument$points
  if (!is.null(codes)) {
    check_options(codes, "codes", call)
    options <- as.list(codes)
  }
  check_keyed(keyed, codes, points, call)
  if (isTRUE(keyed)) {
    points <- keyed_points(points, length(options))
  }
  if (length(options) != ncol(points)) {
    abort(c(
      "{.arg codes} must have one code for each option:
       {.val {vapply(instrument$options, `[`, '', 1)}}.",
      i = "For items that already hold points, list the points and pass {.code keyed = TRUE}."
    ), "bad_argument", call)
  }
  list(options = options, answers = answer_key(unlist(options)), points = points,
       option = rep(seq_along(options), lengths(options)), coded = !is.null(codes))
}

check_keyed <- function(keyed, codes, points, call) {
  if (isTRUE(keyed) && is.null(codes)) {
    abort("{.code keyed = TRUE} needs {.arg codes}, from fewest points to most.",
          "bad_argument", call)
  }
  turned <- which(points[, 1] > points[, ncol(points)])
  if (is.null(keyed) && 0 %in% unlist(codes) && length(turned) > 0) {
    abort(c(
      "Codes that include 0 may be keyed already, which changes
       {cli::qty(length(turned))}item{?s} {turned}.",
      i = "If a later code means more of the trait on every item, pass {.code keyed = TRUE}.",
      i = "If the codes follow the options on the form, pass {.code keyed = FALSE}."
    ), "unknown_order", call)
  }
}

# Each item's points in ascending order: one per option, or else one per distinct score.
keyed_points <- function(points, codes) {
  sorted <- lapply(asplit(points, 1), sort)
  distinct <- lapply(sorted, unique)
  do.call(rbind, if (all(lengths(distinct) == codes)) distinct else sorted)
}

# Items share their spellings, so each is tidied once.
add_answer_keys <- function(scans) {
  spellings <- unique(unlist(lapply(scans, function(scan) as.character(scan$cells))))
  keys <- answer_key(spellings)
  lapply(scans, \(scan) c(scan, list(keys = keys[match(as.character(scan$cells), spellings)])))
}

# The option that each distinct cell of an item stands for, or NA for no answer.
match_answers <- function(item, key, call) {
  keys <- item$keys
  found <- match(keys, key$answers)
  if (!is.null(attr(item$column, "labels", exact = TRUE))) {
    labelled <- match(answer_key(value_labels(item$cells, item$column)), key$answers)
    found[!is.na(labelled)] <- labelled[!is.na(labelled)]
  }
  blank <- item$coded | is.na(item$cells) | is.na(keys) | keys %in% c("na", "nan") & is.na(found)
  unknown <- which(is.na(found) & !blank)
  if (length(unknown) > 0) {
    check_header_row(item, call)
    abort_unknown_answer(item, unknown[1], key, all(is.na(found)), call)
  }
  check_scanned(item, call)
  replace(key$option[found], blank, NA)
}

abort_unknown_answer <- function(item, cell, key, none_known, call) {
  options <- vapply(key$options, function(spellings) as.character(spellings[1]), "")
  if (none_known && !key$coded && !is.na(text_to_number(text_key(item$cells[cell])))) {
    abort_cell(item, cell, "unknown_order", call, c(
      x = "Numbers can stand for the options in either direction.",
      i = "Pass {.code codes = 1:{length(options)}} if 1 is {.val {options[1]}}, or
           {.code codes = {length(options)}:1} if 1 is {.val {options[length(options)]}}.",
      i = "If the items are keyed or scored already, see {.arg keyed}."
    ), options = options)
  }
  abort_cell(item, cell, "unknown_answer", call, c(
    x = "The answers are {options}.", missing_hint,
    i = if (none_known) "If the data word the options differently, list them in {.arg codes}."
  ), options = vapply(options, as_typed, ""))
}

total_scores <- function(scores, instrument) {
  total <- Reduce(`+`, scores)
  if (is.null(instrument$cutoff)) {
    return(list(total))
  }
  positive <- total >= instrument$cutoff
  open <- which(is.na(total))
  if (length(open) == 0) {
    return(list(total, positive))
  }
  bound <- function(extreme) {
    fills <- apply(instrument$points, 1, extreme)
    Reduce(`+`, Map(function(x, fill) replace(x[open], is.na(x[open]), fill), scores, fills))
  }
  positive[open[bound(min) >= instrument$cutoff]] <- TRUE
  positive[open[bound(max) < instrument$cutoff]] <- FALSE
  list(total, positive)
}

add_scores <- function(data, positions, scores, totals, items) {
  # After a second instrument, neither's items are the obvious ones.
  scored <- if (is.null(attr(data, "scored_items", exact = TRUE))) items else NA_character_
  data <- as_scorable(data)
  # Assignment would rename other columns that share a name.
  names <- c(names(data), names(totals))
  data[c(positions, ncol(data) + seq_along(totals))] <- c(scores, totals)
  names(data) <- names
  attr(data, "scored_items") <- scored
  data
}

# The user's data, ready to take new columns. Simulated data stay marked.
as_scorable <- function(data) {
  as_simulated(if (is.matrix(data)) as.data.frame(data) else data, is_simulated(data))
}
