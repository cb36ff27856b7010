#' Score a questionnaire's answers
#'
#' Turns answers, as words or codes, into item scores, a total and a screening result.
#'
#' @param data A data frame or matrix with a row per person.
#' @param instrument One of the names below, or the result of [instrument()].
#' @param items Names or positions of the item columns, in the order of the form. Give all of a
#'   long form's, such as the AQ-50's, to score its short form. `NULL` finds the one set of
#'   numbered columns that fits, such as `AQ1` to `AQ10`. Numbered columns that are listed as they
#'   stand in `data`, or alphabetically, go by their numbers; where that is unclear, you are asked.
#' @param codes What stands for each option in `data`, in the order of the key's options. For
#'   the AQ, `1:4` means that 1 is "definitely agree", and `4:1` that 4 is. Words work too, as for a
#'   translation. Needed for numbers without value labels, since files code them either way. An item
#'   with fewer options takes the first codes or, if the codes are the key's points, its own points.
#' @param keyed `TRUE` if the answers are already turned so that on every item a later code earns
#'   more, `FALSE` if they are as on the form. `NULL` means `FALSE`, but codes that include 0 are so
#'   often keyed that you must say. For items already scored, pass `codes = 0:1, keyed = TRUE`.
#' @param missing A vector of codes that mean "no answer".
#' @param prefix String to put before the new columns' names, for data that have a `total` or a
#'   `positive` already.
#' @param subscale_totals Logical. Add a column for each subscale, such as `social_total`?
#' @param group Name or position of the column that holds the groups, if the cut-off differs by
#'   group.
#' @param cutoff `NULL` for the key's own. Or a number, or numbers named by the labels in `group`,
#'   such as those that [fair_cutoff()] found.
#'
#' @section Instruments:
#' `instrument("phq9")` prints a key with its options, subscales and source. Words match in any case
#' or spacing. A positive screen is not a diagnosis, and some forms need a licence.
#'
#' | Name | Items, total | Positive | Notes |
#' |---|---|---|---|
#' | `"aq10"` | 10, 0-10 | 6 or more | five subscales of two items |
#' | `"aq10_adolescent"`, `"aq10_child"` | 10, 0-10 | 6 or more | |
#' | `"aq50"` | 50, 0-50 | 32 or more | five subscales |
#' | `"qchat10"` | 10, 0-10 | 3 or more | options as words, or A to E |
#' | `"mchat_r"` | 20, 0-20 | 3 or more | 3 to 7 call for the follow-up interview |
#' | `"raads14"` | 14, 0-42 | 14 or more | three subscales |
#' | `"catq"` | 25, 25-175 | none | three subscales |
#' | `"asrs_a"` | 6, 0-6 | 4 or more | part A of version 1.1 |
#' | `"sdq"`, `"sdq_teacher"` | 25, 0-40 | 17, 16 or more | the total omits the prosocial items |
#' | `"phq9"` | 9, 0-27 | 10 or more | without the question on impairment |
#' | `"phq2"` | 2, 0-6 | 3 or more | |
#' | `"gad7"` | 7, 0-21 | 10 or more | |
#' | `"epds"` | 10, 0-30 | 13 or more | options A to D. 10 or more is "possible" |
#' | `"cesd"` | 20, 0-60 | 16 or more | |
#' | `"gds15"` | 15, 0-15 | 6 or more | |
#' | `"dass21"` | 21, 0-63 | by subscale | not doubled. Cut-offs are where "mild" starts |
#' | `"k6"` | 6, 0-24 | 13 or more | |
#' | `"k10"` | 10, 10-50 | none agreed | the Australian points, 1 to 5 |
#' | `"pcl5"` | 20, 0-80 | 33 or more | the symptom clusters B to E |
#' | `"who5"` | 5, 0-25 | 12 or less | not multiplied by four |
#' | `"audit"` | 10, 0-40 | 8 or more | options A to E; A to C on items 9 and 10 |
#' | `"audit_c"` | 3, 0-12 | male 4, female 3 or more | options A to E; needs `group` |
#'
#' The 2012 forms of the adolescent and child AQ-10 print "more than 6", and the Q-CHAT-10's "more
#' than 3". The keys follow the paper, in which 6 and 3 are themselves positive. For the forms'
#' rules, pass `cutoff = 7` or `cutoff = 4`.
#'
#' Forms of the K6, K10, WHO-5 and RAADS-14 may print the most frequent answer first. The keys list
#' the options from the fewest points up, and those of the M-CHAT-R and GDS-15 as "no", "yes".
#'
#' @return `data`, with the same rows. The instrument's item columns now hold points, and there are
#'   two more: `total`, which is `NA` when an answer is missing, and the logical `positive`, which
#'   is `NA` only when the missing answers or group could change it. An instrument with no cut-off
#'   gives no `positive`. The attribute `scored_items` names the items of the total, and other
#'   functions take them when their `items` is `NULL`. `scored_subscales` lists those of each
#'   subscale, and `scored_subscale_cutoffs` has the subscales' cut-offs. [fit_dif()] takes the
#'   key's cut-off and direction from `scored_rule`.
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
                        prefix = "", subscale_totals = FALSE, group = NULL, cutoff = NULL) {
  call <- environment()
  table <- spread_matrices(data)
  names <- column_names(table, call)
  instrument <- as_instrument(if (!missing(instrument)) instrument, call)
  if (!is.null(cutoff)) {
    instrument$cutoff <- cutoff
    check_key_cutoff(instrument, call)
  }
  positions <- instrument_columns(items, names, instrument, call, table)
  check_flag(subscale_totals)
  subscales <- if (subscale_totals) instrument$subscales
  added <- new_column_names(prefix, names, instrument, subscales, call)
  keys <- coded_keys(instrument, codes, keyed, call)
  missing <- read_missing(missing, names, call)
  scores <- score_columns(table, positions, names[positions], keys, missing, call)
  cutoffs <- row_cutoffs(instrument, group, table, names, missing, call)
  sum_of <- function(items) Reduce(`+`, scores[items])
  total <- sum_of(summed_items(instrument))
  positive <- if (!is.null(instrument$cutoff)) screen_totals(scores, total, cutoffs, instrument)
  totals <- c(list(total), if (!is.null(positive)) list(positive), lapply(subscales, sum_of))
  add_scores(table, positions, scores, stats::setNames(totals, added),
             scoring_marks(instrument, names[positions], cutoffs$group))
}

# For each item, the points in each row.
score_columns <- function(data, positions, names, keys, missing, call) {
  check_missing_codes(missing, keys, call)
  rows <- seq_len(nrow(data))
  scans <- scan_columns(data, positions, names, rows, NULL, missing, "items", call)
  scans <- Map(match_answers, scans, keys, list(call))
  check_answers_known(scans, keys, missing, call)
  unname(Map(function(scan, key, position) {
    core_cell_levels(data, position, rows, scan$first, key$points[scan$option])
  }, scans, keys, positions))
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

# The attributes that tell later steps about the key. `items` are the names of its columns.
scoring_marks <- function(key, items, group) {
  summed <- Filter(function(j) !any(j %in% key$unsummed), key$subscales)
  cutoffs <- key$subscale_cutoffs[names(key$subscale_cutoffs) %in% names(summed)]
  list(
    scored_items = items[summed_items(key)],
    scored_subscales = if (length(summed) > 0) lapply(summed, function(j) items[j]),
    scored_subscale_cutoffs = if (length(cutoffs) > 0) cutoffs,
    scored_rule = list(cutoff = key$cutoff, direction = key_direction(key), group = group,
                       points = sort(unique(c(key$points))))
  )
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
