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
      i = "To leave those people out, add it to {.arg missing}: {.code missing = {typed}}.",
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
  labels <- as.character(scan$cells)
  labels[!is.na(numbers)] <- codes[!is.na(numbers)]
  keys <- codes
  if (!is.null(attr(scan$column, "labels", exact = TRUE))) {
    stated <- value_labels(scan$cells, scan$column)
    labelled <- !is.na(codes) & !is.na(text_key(stated))
    labels[labelled] <- stated[labelled]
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
    column$notes <- c(column$notes, merge_note(labels[at], column$labels[level], scan$name))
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

#' The groups that the kept rows form, reference first
#' @param columns List from `read_group_columns()`.
#' @param rows Integer. The kept rows.
#' @return A list: `index`, each kept row's group; `labels`; and `columns`, which gives the `keys`
#'   and `codes` of each group in each column.
#' @noRd
form_groups <- function(columns, rows, reference, call) {
  index <- if (length(columns) == 0) rep(1L, length(rows))
  levels <- matrix(0L, 1, 0)
  for (column in columns) {
    size <- length(column$keys)
    level <- if (length(rows) < length(column$index)) column$index[rows] else column$index
    index <- if (nrow(levels) > 1) (index - 1L) * size + level else level
    used <- tabulate(index, nrow(levels) * size) > 0
    check_limit(sum(used), "groups", "groups", call, many_groups_hint)
    at <- which(used) - 1L
    levels <- cbind(levels[at %/% size + 1L, , drop = FALSE], at %% size + 1L)
    if (!all(used)) index <- cumsum(used)[index]
  }
  groups <- describe_groups(columns, levels)
  first <- match_reference(reference, groups, call)
  if (first > 1) {
    order <- c(first, seq_len(nrow(levels))[-first])
    groups <- describe_groups(columns, levels[order, , drop = FALSE])
    index <- match(seq_along(order), order)[index]
  }
  c(groups, list(index = index))
}

describe_groups <- function(columns, levels) {
  columns <- lapply(seq_along(columns), function(k) {
    c(columns[[k]]["name"], lapply(columns[[k]][c("labels", "keys", "codes")], `[`, levels[, k]))
  })
  labels <- do.call(paste, c(lapply(columns, `[[`, "labels"), sep = " / "))
  list(labels = if (length(columns) > 0) make.unique(labels) else "all", columns = columns)
}

# Which groups have this level in one column? A label goes before a code that reads the same.
has_level <- function(column, key) {
  if (key %in% column$keys) column$keys %in% key else column$codes %in% key
}

match_reference <- function(reference, groups, call) {
  if (is.null(reference)) {
    return(1L)
  }
  if (length(groups$columns) == 0) {
    abort("{.arg reference} needs a {.arg group}.", "bad_argument", call)
  }
  if (!is.atomic(reference) || !length(reference) %in% c(1, length(groups$columns)) ||
        anyNA(reference)) {
    abort("{.arg reference} must be one of the groups: {.val {groups$labels}}.",
          "bad_argument", call)
  }
  keys <- text_key(reference)
  found <- if (length(keys) == length(groups$columns)) {
    Reduce(`&`, Map(has_level, groups$columns, keys))
  } else {
    text_key(groups$labels) %in% keys
  }
  if (!any(found)) {
    asked <- paste(clean_text(reference), collapse = " / ")
    abort(c(
      "There is no group {.val {asked}} with answers, which {.arg reference} asks for.",
      i = "The closest is {.val {closest_name(asked, groups$labels)}};
           the groups are {.val {groups$labels}}."
    ), "unknown_name", call)
  }
  which(found)[1]
}

#' Refuse groups too small to fit, and warn of small ones
#' @param responses List from `read_responses()`.
#' @param call Environment. The user's call.
#' @noRd
check_group_sizes <- function(responses, call = parent.frame()) {
  n <- responses$n
  if (all(n >= 100)) {
    return(invisible(responses))
  }
  grouped <- !is.null(responses$group_name)
  who <- if (grouped) paste("group", quote_text(responses$groups)) else "the sample"
  sizes <- paste(who, "has", count_people(n))
  if (any(n < 20)) {
    abort(c(
      "Too few people to fit a model, which needs 20 a group: {sizes[n < 20]}.",
      i = if (grouped) "Merge groups, or leave one out with
        {.code missing = list(group = {as_typed(responses$groups[n < 20])})}."
    ), "small_group", call)
  }
  warn("Estimates are rough and tests are weak under 100 people a group: {sizes[n < 100]}.",
       "small_group")
  invisible(responses)
}
