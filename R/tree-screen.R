# With `predictors = NULL`, columns that would teach a model the wrong thing are left out where
# their nature is plain, and refused by name where it is not.

# For messages that know the `name` of the columns at fault, and those already `excluded`.
exclude_hint <- "Leave {cli::qty(name)}{?it/them} out with
  {.code exclude = {as_typed(c(excluded, name), TRUE)}}."
settle_hint <- c(i = exclude_hint,
                 i = "Columns that are listed in {.arg predictors} are not screened.")
score_hint <- "If it is the rule's score, give it as {.arg rule}, with its {.arg cutoff}."

#' Why each column is no predictor, or ""
#' @param columns Named list of vectors.
#' @param all_names Character. The names of all columns in the data.
#' @noRd
unfit_reasons <- function(columns, all_names) {
  reasons <- character(length(columns))
  plain <- vapply(columns, is_plain_column, NA)
  reasons[!plain] <- "dates or lists"
  named <- is_named_like_id(names(columns))
  suspects <- which(plain & (named | vapply(columns, is_text, NA)))
  ids <- vapply(suspects, function(k) is_id(columns[[k]], named[k]), NA)
  reasons[suspects[ids]] <- "ids"
  reasons[names(columns) %in% scoring_results(all_names)] <- "results of scoring"
  reasons
}

is_named_like_id <- function(names) {
  words <- text_key(gsub("([a-z])([A-Z])", "\\1_\\2", names, perl = TRUE))
  grepl("(^|[ ._])(id|uid|uuid|identifier|mrn|nummer)($|[ ._])", words, perl = TRUE) | grepl(
    "^(subj|subject|participant|patient|person|record|case|row)[ ._]?(id|no|nr|num|number|code)?$",
    words, perl = TRUE
  )
}

# The name alone is not enough: "ID" also stands for intellectual disability.
is_id <- function(column, named) {
  cells <- unique(all_cells(column))
  if (named) {
    return(length(cells) > 20 || length(cells) > 2 && length(cells) == length(column))
  }
  length(cells) > max(length(column) / 2, 10) && !is.ordered(column) &&
    mean(is.na(parse_number(chartr(",", ".", text_key(utils::head(cells, 100)))))) > 0.5
}

# Records are often sorted by diagnosis, so that a serial number predicts it.
check_serial_numbers <- function(columns, excluded, call) {
  name <- names(columns)[vapply(columns, is_serial_number, NA)]
  if (length(name) > 0) {
    abort(c("{cli::qty(name)}Column{?s} {.field {name}} look{?s/} like {?a serial number/serial
             numbers}.", settle_hint), "id_column", call)
  }
}

# As a factor, dates would let a tree pick out the days on which cases were seen.
check_text_dates <- function(columns, excluded, call) {
  name <- names(columns)[vapply(columns, is_text_date, NA)]
  if (length(name) > 0) {
    abort(c("{cli::qty(name)}Column{?s} {.field {name}} hold{?s/} dates as text.", i = exclude_hint,
            i = "To use a date, turn it into a number, such as an age."), "text_date", call)
  }
}

is_text_date <- function(column) {
  if (!is_text(column) || !is_plain_column(column)) {
    return(FALSE)
  }
  keys <- text_key(utils::head(unique(all_cells(column)), 100))
  part <- "[0-9]{1,4}[-/. ]+([0-9]{1,2}|\\p{L}{3,9})[-/., ]+[0-9]{2,4}"
  pattern <- sprintf("^(%s|\\p{L}{3,9}[. ]+[0-9]{1,2},? [0-9]{4})([ t][0-9]{1,2}:.*)?$", part)
  isTRUE(mean(grepl(pattern, keys[!is_blank(keys)], perl = TRUE)) > 0.5)
}

is_serial_number <- function(column) {
  if (length(column) < 20 || anyDuplicated.default(.subset(column, 1:20))) {
    return(FALSE)
  }
  x <- all_cells(column)
  x <- if (is.character(x)) parse_number(clean_text(x)) else as.double(x)
  all(is.finite(x)) && all(x == round(x)) && !anyDuplicated(x) &&
    (diff(range(x)) < 2 * length(x) || !is.unsorted(x))
}

#' Refuse a predictor that is the outcome, or the rule, in another form
#' @param coded List for the core.
#' @param names Character. The predictors' names.
#' @param is_positive Logical. Each row's class.
#' @param role String. What `is_positive` is.
#' @param excluded Character. The columns that the user has left out.
#' @param call Environment. The user's call.
#' @noRd
check_leaks <- function(coded, names, is_positive, role, excluded, call) {
  sides <- list(which(is_positive), which(!is_positive))
  if (length(names) == 1 || min(lengths(sides)) < 3) {
    return()
  }
  is_score <- is_named_like(names, c("total", "score", "sum", "result"))
  # A few rows clear nearly every column.
  few <- lapply(sides, utils::head, 30)
  for (k in which(!vapply(coded$columns, function(x) any(x[few[[1]]] %in% x[few[[2]]]), NA))) {
    x <- coded$columns[[k]]
    telling <- min(lengths(sides)) >= 10 || marks_by_gaps(x, is_positive)
    if (telling && gives_away(x[sides[[1]]], x[sides[[2]]], coded$levels[k] > 0, is_score[k])) {
      abort_leak(names[k], role, is_score[k], excluded, call)
    }
  }
}

abort_leak <- function(name, role, is_score, excluded, call) {
  abort(c("Column {.field {name}} gives the {role} away: its values never overlap between the two
           classes.", i = if (role == "rule" && is_score) score_hint, settle_hint), "leak", call)
}

# Among a handful of people values may part by chance, but gaps hardly do.
marks_by_gaps <- function(x, is_positive) {
  all(is.na(x) == is_positive) || all(is.na(x) != is_positive)
}

# A measurement may separate the classes honestly. A code, a label or a total does not.
gives_away <- function(cases, others, is_factor, is_score) {
  cases <- unique(cases)
  others <- unique(others)
  apart <- is_score && isTRUE(min(cases) > max(others) || max(cases) < min(others))
  !any(cases %in% others) && (is_factor || min(length(cases), length(others)) == 1 || apart)
}

#' Name the predictors whose being missing gives the outcome away, and by default leave them out
#'
#' A test that only the cases took would teach a model who was tested.
#' @param learning List from `read_learning_data()`.
#' @param drop Logical. Did the user leave the choice of predictors to the package?
#' @noRd
screen_gaps <- function(learning, drop) {
  coded <- learning$coded
  shares <- mapply(missing_shares, coded$columns, learning$predictors, list(coded$is_case))
  leaks <- which(gaps_tell(shares[1, ], shares[2, ], sum(coded$is_case), sum(!coded$is_case)))
  if (length(leaks) == 0) {
    return(learning)
  }
  leaks <- leaks[order(-abs(shares[1, leaks] - shares[2, leaks]))]
  name <- predictor_names(learning$predictors)[leaks]
  drop <- drop && length(leaks) < length(coded$columns)
  note <- sprintf(
    paste("Being missing gives the outcome away in %s: %s is missing for %s of cases and %s of",
          "non-cases. %s"),
    join_words(name, Inf), if (length(name) > 1) name[1] else "it", show_share(shares[1, leaks[1]]),
    show_share(shares[2, leaks[1]]),
    if (drop) "Such columns are not used as predictors." else "The model may learn who was tested."
  )
  warn(c("{note}", i = if (drop) "To use one anyway, list it in {.arg predictors}."),
       "missing_leak")
  if (drop) {
    learning$coded <- keep_rows(coded, c("columns", "levels"), -leaks)
    learning <- keep_rows(learning, c("predictors", "columns"), -leaks)
  }
  replace(learning, "notes", list(c(learning$notes, note)))
}

# Among cases and among non-cases. In a factor, being missing is a level.
missing_shares <- function(x, predictor, is_case) {
  level <- if (predictor$kind == "factor") which(is.na(predictor$keys))
  if (length(level) == 0 && !anyNA(x)) {
    return(c(0, 0))
  }
  absent <- if (length(level) == 0) is.na(x) else x == level
  c(mean(absent[is_case]), mean(absent[!is_case]))
}

# The shares are 25 points apart, their odds differ ninefold, and chance cannot explain it.
gaps_tell <- function(of_cases, of_others, cases, others) {
  high <- pmax(of_cases, of_others)
  low <- pmin(of_cases, of_others)
  pooled <- (of_cases * cases + of_others * others) / (cases + others)
  high - low >= 0.25 & high * (1 - low) >= 9 * low * (1 - high) &
    (high - low)^2 > 4^2 * pooled * (1 - pooled) * (1 / cases + 1 / others)
}
