#' Each row's level in each group column
#' @param data A data frame or matrix.
#' @param positions Integer. The group columns; none puts everyone in one group.
#' @param names Character. Their names.
#' @param missing List from `read_missing()`.
#' @param counts Numeric or `NULL`. People in each row.
#' @return A list per column: `name`; for each level its `labels`, `keys` and `codes` (the keys of
#'   the cells beneath haven's labels); `index`, each row's level or `NA`; `notes`; and the `scan`,
#'   for `check_strays()`, with the `level` of each cell.
#' @noRd
read_group_columns <- function(data, positions, names, missing, counts, call) {
  rows <- seq_len(nrow(data))
  scans <- scan_columns(data, positions, names, rows, counts, missing, "group", call)
  lapply(scans, function(scan) {
    if (!scan$complete) {
      abort_many_groups(scan, call)
    }
    codes <- scan$keys %||% text_key(scan$cells)
    numbers <- label_number(codes)
    if (!missing$settled) {
      check_coded_groups(scan, codes, numbers, missing, call)
      scan <- mark_strays(scan, is_stray_group(scan, codes, numbers))
    }
    column <- group_levels(scan, replace(codes, scan$absent, NA), numbers)
    column$scan <- c(scan, list(level = column$index))
    column$index <- core_cell_levels(data, scan$position, rows, scan$first, column$index)
    column
  })
}

scans_of <- function(columns) {
  unname(lapply(columns, `[[`, "scan"))
}

# Rows that agree in `group` and in all `values` get the same number: the first one's place.
number_combinations <- function(group, values) {
  Reduce(function(strata, x) {
    pairs <- strata + as.double(max(strata)) * (match(x, x) - 1)
    match(pairs, pairs)
  }, values, group)
}

# The sum of `amounts`, or the number of rows, at each index from 1 to `size`.
sum_by <- function(index, size, amounts = NULL) {
  sums <- as.double(tabulate(index, size))
  if (!is.null(amounts)) {
    sums[sums > 0] <- rowsum(amounts, index)
  }
  sums
}

# A code that the user gave for all columns at once may be a group in this one.
check_coded_groups <- function(scan, keys, numbers, missing, call) {
  if (isTRUE(missing$by_role) || !any(scan$coded)) {
    return()
  }
  others <- numbers[!scan$absent & !is.na(numbers)]
  adjacent <- keys[scan$coded & keys %in% missing$group & (numbers + 1) %in% c(others, others + 2)]
  if (length(adjacent) > 0) {
    both <- c(missing, by_role = TRUE)
    apart <- replace(both, "group", list(setdiff(both$group, adjacent)))
    abort(c(
      "{as_typed(adjacent)} is in {.arg missing}, but in {.field {scan$name}} it may be a group.",
      i = "If it is a group, pass {.code {missing_code(apart)}}.",
      i = "If not, pass {.code {missing_code(both)}}."
    ), "ambiguous_group", call)
  }
}

is_stray_group <- function(scan, keys, numbers) {
  open <- !scan$absent
  # A usual code among words is no group, and "-" is one only beside "+".
  among_words <- sum(open & !is.na(numbers)) == 1 && sum(open) > 2
  marks <- is_plainly_missing(keys) | keys %in% "-" & !"+" %in% keys |
    among_words & numbers %in% measure_codes
  codes <- c(stray_codes(numbers[open & !is.na(numbers)]), if (has_rare_zero(scan, numbers)) 0)
  # Beside "EU" or "US", a written "NA" may be a place.
  place <- keys %in% "na" & !scan$coded & any(grepl("^[A-Z]{2}$", scan$cells[open], perl = TRUE))
  (open & (marks | numbers %in% codes) | place) & !is_kept(scan)
}

# Beside groups 1, 2, ..., a 0 that hardly anyone has is the code for an unanswered question.
has_rare_zero <- function(scan, numbers) {
  zero <- numbers %in% 0
  others <- scan$people[!zero & !scan$absent]
  !is.object(scan$column) && all(1:2 %in% numbers) &&
    sum(scan$people[zero]) < min(0.02 * sum(others), 0.25 * mean(others))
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
