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
  lapply(seq_along(positions), function(k) {
    check_column_type(data, positions[k], names[k], call)
    column <- pull_column(data, positions[k])
    cells <- distinct_group_cells(column, names[k], counts, call)
    coded <- is_coded_missing(cells$values, column, missing$group)
    if (!missing$settled) {
      declared <- is_coded_missing(cells$values, column, character())
      check_group_codes(cells$values[!declared], coded[!declared], names[k], call)
    }
    group_levels(cells, coded, column, names[k])
  })
}

distinct_group_cells <- function(column, name, counts, call) {
  bare <- if (inherits(column, "integer64")) plain_cells(column, TRUE) else unclass(column)
  attributes(bare) <- NULL
  distinct <- unique(bare)
  if (length(distinct) > 20 * response_limits[["groups"]]) {
    check_limit(length(distinct), "groups", "groups", call, many_groups_hint)
  }
  if (is.factor(column)) {
    distinct <- sort.int(distinct, na.last = TRUE)
  }
  index <- match(bare, distinct)
  list(
    values = if (is.factor(column)) levels(column)[distinct] else distinct,
    index = index, people = sum_by(index, length(distinct), counts)
  )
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
check_group_codes <- function(values, coded, name, call) {
  keys <- text_key(values)
  numbers <- parse_number(keys)
  others <- unique(numbers[!coded & !is.na(numbers)])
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
    typed <- as_typed(clean_text(values[stray][1]))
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
  rest <- codes[!usual]
  if (length(rest) < 2 || min(rest) > 1 || max(rest) - min(rest) != length(rest) - 1) {
    return(NULL)
  }
  codes[usual & (codes < 0 | !(max(rest) + 1) %in% codes | codes > max(rest) + 3)]
}

group_levels <- function(cells, coded, column, name) {
  codes <- replace(text_key(cells$values), coded | is.na(cells$values), NA)
  labels <- value_labels(cells$values, column)
  numbers <- parse_number(codes)
  unlabelled <- is.na(labels) | !nzchar(labels)
  labels[unlabelled] <- ifelse(is.na(numbers), as.character(cells$values), codes)[unlabelled]
  shown <- clean_text(labels)
  keys <- replace(text_key(shown), is.na(codes), NA)
  sorted <- if (is.factor(column)) seq_along(keys) else order(numbers, codes, method = "radix")
  levels <- setdiff(keys[sorted], NA)
  level <- match(keys, levels)
  spellings <- lapply(seq_along(levels), function(k) which(level == k))
  chosen <- vapply(spellings, function(at) commonest(shown[at], cells$people[at]), "")
  merged <- lengths(spellings) > 1
  list(
    name = name, labels = chosen, keys = levels, codes = codes[match(levels, keys)],
    index = level[cells$index],
    notes = unlist(Map(merge_note, list(labels), spellings, chosen, name)[merged])
  )
}

commonest <- function(spellings, people) {
  if (length(spellings) == 1) {
    return(spellings)
  }
  totals <- vapply(spellings, function(spelling) sum(people[spellings == spelling]), 0)
  spellings[order(-totals, spellings, method = "radix")[1]]
}

merge_note <- function(labels, at, chosen, name) {
  others <- setdiff(iconv(enc2utf8(labels[at]), "UTF-8", "UTF-8", sub = "byte"), chosen)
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
  index <- rep(1L, length(rows))
  levels <- matrix(0L, 1, 0)
  for (column in columns) {
    size <- length(column$keys)
    index <- (index - 1L) * size + column$index[rows]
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
