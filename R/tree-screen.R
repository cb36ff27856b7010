# With `predictors = NULL`, columns that would teach a model the wrong thing are left out where
# their nature is plain, and refused by name where it is not.

# For messages that know the `name` of the columns at fault, and those already `excluded`.
exclude_hint <- "Leave {cli::qty(name)}{?it/them} out with
  {.code exclude = {as_typed(c(excluded, name), TRUE)}}."
settle_hint <- c(i = exclude_hint,
                 i = "Columns that are listed in {.arg predictors} are not screened.")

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
      name <- names[k]
      abort(c("Column {.field {name}} gives the {role} away: its values never overlap between the
               two classes.", settle_hint), "leak", call)
    }
  }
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
