#' Each row's level in each group column
#' @param data A data frame or matrix.
#' @param positions Integer. The group columns; none puts everyone in one group.
#' @param names Character. Their names.
#' @param missing List from `read_missing()`.
#' @param counts Numeric or `NULL`. People in each row.
#' @return A list per column: `name`; for each level its `labels`, `keys` and `codes` (the keys of
#'   the cells beneath haven's labels); `index`, each row's level or `NA`; and `notes`.
#' @noRd
read_group_columns <- function(data, positions, names, missing, counts, call) {
  rows <- seq_len(nrow(data))
  scans <- scan_columns(data, positions, names, rows, counts, missing$group, call)
  lapply(seq_along(scans), function(k) {
    scan <- scans[[k]]
    if (!scan$complete) {
      abort(c("Column {.field {scan$name}} has over {length(scan$first) - 1} different values;
               the limit is {response_limits[['groups']]} groups.", i = many_groups_hint),
            "limit", call)
    }
    codes <- text_key(scan$cells)
    codes[is.na(scan$cells) | is_coded_missing(scan$cells, scan$column, character())] <- NA
    numbers <- parse_number(codes)
    if (!missing$settled) {
      check_group_codes(scan, codes, numbers, call)
    }
    codes[scan$coded] <- NA
    column <- group_levels(scan, codes, numbers)
    column$index <- core_cell_levels(data, positions[k], rows, scan$first, column$index)
    column
  })
}

many_groups_hint <- "If {.arg group} is a measure such as age, {.fn cut} it into bands."

# The sum of `amounts`, or the number of rows, at each index from 1 to `size`.
sum_by <- function(index, size, amounts = NULL) {
  sums <- as.double(tabulate(index, size))
  if (!is.null(amounts)) {
    sums[sums > 0] <- rowsum(amounts, index)
  }
  sums
}

# Refuses a group that looks like a missing code, and a missing code that looks like a group.
check_group_codes <- function(scan, keys, numbers, call) {
  name <- scan$name
  coded <- scan$coded
  others <- numbers[!coded & !is.na(numbers)]
  adjacent <- coded & (numbers + 1) %in% c(others, others + 2)
  if (any(adjacent)) {
    typed <- keys[adjacent][1]
    abort(c(
      "{typed} is in {.arg missing}, but in {.field {name}} it may be a group.",
      i = "If it is a group, pass {.code missing = list(items = {typed})}.",
      i = "If not, pass {.code missing = list(items = {typed}, group = {typed})}."
    ), "ambiguous_group", call)
  }
  stray <- !coded & (is_missing_mark(keys) & !"+" %in% keys | numbers %in% stray_codes(others))
  if (any(stray)) {
    typed <- as_typed(clean_text(scan$cells[stray][1]))
    abort(c(
      "Group column {.field {name}} has the value {typed}, which looks like a missing code.",
      i = "To leave those people out, pass {.code missing = {typed}}.",
      i = "If it is a group, pass {.code missing = list(group = NULL)}."
    ), "stray_value", call)
  }
}

# The usual missing codes, where they stand apart from groups numbered 0, 1, ... or 1, 2, ...
stray_codes <- function(codes) {
  usual <- codes < 0 | is_missing_number(codes)
  rest <- unique(codes[!usual])
  if (length(rest) < 2 || min(rest) > 1 || max(rest) - min(rest) != length(rest) - 1) {
    return(NULL)
  }
  codes[usual & (codes < 0 | !(max(rest) + 1) %in% codes | codes > max(rest) + 3)]
}

# Here `index` is the level of each distinct cell.
group_levels <- function(scan, codes, numbers) {
  labels <- written <- as.character(scan$cells)
  labels[!is.na(numbers)] <- codes[!is.na(numbers)]
  keys <- codes
  if (!is.null(attr(scan$column, "labels", exact = TRUE))) {
    stated <- value_labels(scan$cells, scan$column)
    labelled <- !is.na(codes) & !is.na(text_key(stated))
    labels[labelled] <- written[labelled] <- stated[labelled]
    keys[labelled] <- text_key(stated[labelled])
  }
  rank <- if (is.factor(scan$column)) match(scan$cells, levels(scan$column)) else numbers
  sorted <- order(rank, codes, method = "radix")
  heads <- sorted[!is.na(keys[sorted]) & !duplicated(keys[sorted])]
  index <- match(keys, keys[heads])
  shown <- clean_text(labels)
  column <- list(name = scan$name, labels = shown[heads], keys = keys[heads], codes = codes[heads],
                 index = index)
  for (level in which(tabulate(index, length(heads)) > 1)) {
    at <- which(index == level)
    column$labels[level] <- commonest(shown[at], scan$people[at])
    column$notes <- c(column$notes, merge_note(written[at], column$labels[level], scan$name))
  }
  column
}

commonest <- function(spellings, people) {
  totals <- vapply(spellings, function(spelling) sum(people[spellings == spelling]), 0)
  spellings[order(-totals, spellings, method = "radix")[1]]
}

merge_note <- function(labels, chosen, name) {
  others <- setdiff(valid_text(labels), chosen)
  if (length(others) > 0) {
    others <- join_words(quote_text(sort(others, method = "radix")))
    sprintf("In %s, read %s as %s.", name, others, quote_text(chosen))
  }
}

# The rows that have a level in every group column.
grouped_rows <- function(columns, n_rows) {
  rows <- seq_len(n_rows)
  for (column in columns) {
    if (anyNA(column$index)) {
      rows <- rows[!is.na(column$index[rows])]
    }
  }
  rows
}
