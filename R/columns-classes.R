# Labels whose meaning is beyond doubt. Any other pair needs the `positive` argument.
positive_words <- c(
  "1", "yes", "y", "positive", "pos", "+", "case", "cases", "asd", "asc", "autism", "autistic",
  "spectrum", "autism spectrum", "autism spectrum disorder"
)
negative_words <- c("0", "no", "n", "negative", "neg", "-", "control", "controls", "td")

#' Read yes-or-no columns: an outcome, and perhaps a prediction of it
#' @param data A data frame or matrix.
#' @param positions Integer. The columns, named by their arguments.
#' @param names Character. All column names.
#' @param positive The user's argument.
#' @param missing List from `read_missing()`.
#' @return A list per column: its `name`; `is_positive`, a logical for each row; `meaning`, which
#'   says in words what counts as positive; `stated`, the positive label where no convention
#'   gives it; `notes`; and the `scan`, for `check_strays()`.
#' @noRd
read_classes <- function(data, positions, names, positive, missing, call) {
  for (arg in names(positions)) {
    first <- plain_cells(pull_column(data, positions[[arg]]), seq_len(min(nrow(data), 2000)))
    if (is.atomic(first) && length(unique(first)) > 20) {
      abort_many_classes(names[positions[[arg]]], arg, unique(first), call)
    }
  }
  columns <- read_group_columns(data, unname(positions), names[positions], missing, NULL, call)
  columns <- Map(sort_classes, columns, names(positions), list(missing), list(call))
  sides <- choose_positives(columns, positive, call)
  Map(function(column, side) {
    shown <- if (any(side)) column$labels[side] else paste("not", column$labels)
    list(name = column$name, is_positive = side[column$index], notes = column$notes,
         scan = column$scan,
         stated = if (!identical(side, column$usual)) column$labels[side],
         meaning = paste(column$name, "=", paste(shown, collapse = " or ")))
  }, stats::setNames(columns, names(positions)), sides)
}

class_key <- function(keys) {
  logical <- keys %in% c("true", "false")
  replace(keys, logical, as.integer(keys[logical] == "true"))
}

# Adds `usual`: which levels are positive by convention, or NULL if some level has no convention.
sort_classes <- function(column, arg, missing, call) {
  if (length(column$keys) == 0) {
    abort("Column {.field {column$name}} has no values.", "no_data", call)
  }
  column$keys <- class_key(column$keys)
  words <- gsub("[_ ]+", " ", column$keys)
  negative <- words %in% negative_words |
    grepl("^no", words) & sub("^no[nt]?[ .-]?", "", words) %in% positive_words
  if (all(negative | words %in% positive_words)) {
    column$usual <- !negative
  } else if (length(words) > 2) {
    plain <- negative | words %in% positive_words
    fix <- if (any(negative) && any(plain & !negative) && anyNA(parse_number(words))) {
      missing_code(missing, group = column$labels[!plain])
    }
    abort_many_classes(column$name, arg, column$labels, call, fix)
  }
  column
}

abort_many_classes <- function(name, arg, values, call, fix = NULL) {
  shown <- join_words(clean_text(if (is.numeric(values)) signif(values, 4) else values), 6)
  abort(c(
    "{.arg {arg}} must have two classes, but {.field {name}} has the values {shown}.",
    i = if (arg %in% c("predicted", "rule")) {
      "If it is a score or a probability, give its {.arg cutoff}."
    },
    i = if (is.null(fix)) "If a value means 'unknown', add it to {.arg missing}." else
      "If the others mean 'unknown', pass {.code {fix}}."
  ), "many_classes", call)
}

# For each column, which of its levels are positive.
choose_positives <- function(columns, positive, call) {
  sides <- stated_positives(columns, positive, call)
  stated <- !vapply(sides, is.null, NA)
  # Someone who calls 0 positive in one column may mean anything by TRUE in the other.
  overruled <- any(unlist(Map(function(column, side) column$usual != side,
                              columns[stated], sides[stated])))
  known <- unlist(Map(function(column, side) stats::setNames(side, column$keys),
                      columns[stated], sides[stated]))
  settled <- unlist(Map(function(column, side) {
    stats::setNames(as_typed(c(column$labels[side], positive)[[1]]), column$name)
  }, columns[stated], sides[stated]))
  sides[!stated] <- lapply(columns[!stated], function(column) {
    if (all(column$keys %in% names(known))) {
      return(unname(known[column$keys]))
    }
    if (is.null(column$usual) || overruled) {
      abort_unclear_class(column, settled, call)
    }
    column$usual
  })
  sides
}

# For each column, the levels that `positive` names, or NULL.
stated_positives <- function(columns, positive, call) {
  names <- vapply(columns, `[[`, "", "name")
  sides <- vector("list", length(columns))
  check_positive(positive, call)
  for (k in seq_along(positive)) {
    named <- !is.null(names(positive))
    at <- if (named) match_items(names(positive)[k], names, "positive", call, "column")
    key <- class_key(text_key(positive[[k]]))
    found <- lapply(columns[at %||% TRUE], has_level, key)
    holds <- vapply(found, any, NA)
    if (!any(holds) && !(named && length(found[[1]]) == 1)) {
      labels <- unique(unlist(lapply(columns[at %||% TRUE], `[[`, "labels")))
      abort("{.arg positive} is {.val {positive[[k]]}}, but the values are {.val {labels}}.",
            "unknown_name", call)
    }
    sides[at %||% which(holds)] <- found[named | holds]
  }
  sides
}

check_positive <- function(positive, call) {
  single <- vapply(as.list(positive), function(x) is.atomic(x) && length(x) == 1 && !is.na(x), NA)
  if (!all(single) || length(positive) > 1 && is.null(names(positive))) {
    abort("{.arg positive} must be one value, or a list of values named by their columns.",
          "bad_argument", call)
  }
}

# `settled` has the positive value of each column that the user has spoken for, as code.
abort_unclear_class <- function(column, settled, call) {
  choices <- vapply(column$labels, function(label) {
    own <- stats::setNames(as_typed(label), column$name)
    if (length(settled) > 0) list_code(c(settled, own)) else own
  }, "")
  abort(c(
    "It is unclear which value of {.field {column$name}} is positive:
     {.or {.val {column$labels}}}.",
    stats::setNames(sprintf(
      "If it is {.val {column$labels[%1$d]}}, pass {.code positive = {choices[%1$d]}}.",
      seq_along(choices)
    ), rep("i", length(choices)))
  ), "unclear_class", call)
}
