#' Score a questionnaire's answers
#'
#' Turns answers, as words or codes, into item scores, a total and a screening result.
#'
#' @param data A data frame or matrix with a row per person.
#' @param instrument One of the names below, or the result of [instrument()].
#' @param items Names or positions of the item columns, in the order of the form. Give all of the
#'   AQ-50's or Q-CHAT's to score the ten-item form out of them. `NULL` finds the one set of
#'   numbered columns that fits, such as `AQ1` to `AQ10`. Numbered columns that are listed as they
#'   stand in `data`, or alphabetically, go by their numbers; where that is unclear, you are asked.
#' @param codes What stands for each option in `data`, in the order of the options. For the AQ,
#'   `1:4` means that 1 is "definitely agree", and `4:1` that 4 is. Words work too, as for a
#'   translation. Needed for numbers without value labels, since files code them either way.
#' @param keyed `TRUE` if the answers are already turned so that on every item a later code earns
#'   more, `FALSE` if they are as on the form. `NULL` means `FALSE`, but codes that include 0 are so
#'   often keyed that you must say. For items already scored, pass `codes = 0:1, keyed = TRUE`.
#' @param missing A vector of codes that mean "no answer".
#' @param prefix String to put before the new columns' names, for data that have a `total` or a
#'   `positive` already.
#' @param subscale_totals Logical. Add a column for each subscale, such as `social_total`?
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
#' disagree", in any case or spacing; "strongly" may stand for "definitely". The AQ-50 has five
#' subscales, and the adult AQ-10 two items from each. A positive screen is not a diagnosis.
#'
#' @return `data`, with the same rows. The instrument's item columns now hold points, and there are
#'   two more: `total`, which is `NA` when an answer is missing, and the logical `positive`, which
#'   is `NA` only when the missing answers could change it. An instrument with no cut-off gives no
#'   `positive`. The attribute `scored_items` names the items, and other functions take them when
#'   their `items` is `NULL`. `scored_subscales` lists the items of each subscale, and
#'   `scored_subscale_cutoffs` has the subscales' cut-offs.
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
                        prefix = "", subscale_totals = FALSE) {
  call <- environment()
  table <- spread_matrices(data)
  names <- column_names(table, call)
  instrument <- as_instrument(if (!missing(instrument)) instrument, call)
  positions <- instrument_columns(items, names, instrument, call, table)
  check_flag(subscale_totals)
  summed <- if (subscale_totals) instrument$subscales
  added <- new_column_names(prefix, names, instrument, summed, call)
  key <- coded_key(instrument, codes, keyed, call)
  missing <- read_missing(missing, names, call)
  if (any(answer_key(missing$items) %in% key$answers)) {
    abort("{.arg missing} must hold none of the answers {.val {unlist(key$options)}}.",
          "bad_argument")
  }
  rows <- seq_len(nrow(table))
  scans <- scan_columns(table, positions, names[positions], rows, NULL, missing, "items", call)
  scans <- lapply(scans, match_answers, key, call)
  check_codes_known(scans, key, call)
  check_strays(scans, missing, call, "unknown_answer",
               paste0("The answers are ", join_words(vapply(key$shown, as_typed, ""), Inf), "."))
  scores <- lapply(seq_along(scans), function(j) {
    core_cell_levels(table, positions[j], rows, scans[[j]]$first, key$points[j, scans[[j]]$option])
  })
  totals <- c(total_scores(scores, instrument), lapply(summed, function(j) Reduce(`+`, scores[j])))
  add_scores(table, positions, scores, stats::setNames(totals, added),
             scoring_marks(instrument, names[positions]))
}

new_column_names <- function(prefix, names, instrument, subscales, call) {
  if (!is_string(prefix)) {
    abort("{.arg prefix} must be a string.", "bad_argument", call)
  }
  added <- paste0(prefix, c("total", if (!is.null(instrument$cutoff)) "positive",
                            sprintf("%s_total", names(subscales))))
  if (any(added %in% names)) {
    abort(c(
      "{.arg data} already has {?a column/columns} named {.field {intersect(added, names)}}.",
      i = "Give the new columns other names with {.arg prefix}, such as {.code prefix = \"new_\"}."
    ), "duplicate_name", call)
  }
  added
}

#' An instrument's key in terms of what the data hold
#' @return A list: `options`, `shown` in their first spelling; all spellings as `answers`, with the
#'   `option` of each; `points` by item and option; and whether the user gave `codes`.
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
       option = rep(seq_along(options), lengths(options)), coded = !is.null(codes),
       shown = vapply(options, function(spellings) as.character(spellings[1]), ""))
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

# Adds the `option` that each distinct cell of an item stands for, or NA for no answer.
match_answers <- function(item, key, call) {
  found <- match(answer_key(item$cells), key$answers)
  if (!is.null(attr(item$column, "labels", exact = TRUE))) {
    labelled <- match(answer_key(value_labels(item$cells, item$column)), key$answers)
    found[!is.na(labelled)] <- labelled[!is.na(labelled)]
  }
  unknown <- is.na(found) & !item$absent
  if (any(unknown)) {
    check_repeated_header(item, call)
    check_fractions(add_numbers(item, call), call)
  }
  check_scanned(item, call)
  c(mark_strays(item, unknown), list(option = replace(key$option[found], item$coded, NA)))
}

# Where no cell is an option, the fault is in `codes`, and calling them missing would lose them all.
check_codes_known <- function(items, key, call) {
  unknown <- function(item) which(item$stray & !is_missing_mark(item$keys %||% ""))
  item <- Find(function(item) length(unknown(item)) > 0 && all(is.na(item$option)), items)
  if (is.null(item)) {
    return()
  }
  cell <- unknown(item)[1]
  if (!key$coded && !is.na(text_to_number(text_key(item$cells[cell])))) {
    numbers <- text_to_number(text_key(unlist(lapply(items, function(x) x$cells[x$stray]))))
    abort_cell(item, cell, "unknown_order", call, codes_advice(numbers, key), options = key$shown)
  }
  abort_cell(item, cell, "unknown_answer", call, c(
    x = "The answers are {options}.",
    i = "If the data code or word the options differently, list them in {.arg codes}."
  ), options = vapply(key$shown, as_typed, ""))
}

# `numbers` are those in the data, which may count from 0 or from 1, or be points already.
codes_advice <- function(numbers, key) {
  size <- length(key$shown)
  points <- sort(unique(c(key$points)))
  ends <- c(1, size) - (0 %in% numbers && !size %in% numbers)
  pass <- sprintf("If %d is {.val {options[%d]}}, pass {.code codes = %d:%d}.", ends[1],
                  c(1, size), ends, rev(ends))
  scored <- length(points) < size && all(numbers[!is_missing_number(numbers)] %in% c(points, NA))
  c(
    x = "Numbers can stand for the options in either direction.",
    i = if (scored) sprintf("If they are points already, pass {.code codes = %s, keyed = TRUE}.",
                            as_typed(points)),
    i = pass[1], i = pass[2],
    i = if (!scored) "If the items are keyed or scored already, see {.arg keyed}."
  )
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

# The attributes that tell later steps about the key. `items` are the names of its columns.
scoring_marks <- function(instrument, items) {
  subscales <- lapply(instrument$subscales, function(j) items[j])
  list(scored_items = items, scored_subscales = if (length(subscales) > 0) subscales,
       scored_subscale_cutoffs = instrument$subscale_cutoffs)
}

add_scores <- function(data, positions, scores, totals, marks) {
  # After a second instrument, neither's items are the obvious ones.
  if (!is.null(attr(data, "scored_items", exact = TRUE))) {
    marks[] <- list(NULL)
    marks$scored_items <- NA_character_
  }
  data <- as_scorable(data)
  # Assignment would rename other columns that share a name.
  names <- c(names(data), names(totals))
  data[c(positions, ncol(data) + seq_along(totals))] <- c(scores, totals)
  names(data) <- names
  for (name in names(marks)) {
    attr(data, name) <- marks[[name]]
  }
  attr(data, "parts") <- NULL
  data
}

# The user's data, ready to take new columns. Simulated data stay marked.
as_scorable <- function(data) {
  as_simulated(if (is.matrix(data)) as.data.frame(data) else data, is_simulated(data))
}
