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
    check_limit(sum(used), "groups", "groups", call, "Cross fewer columns, or merge groups.")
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

#' Refuse a column that is a measure, or that has too many groups
#' @param column List from `read_group_columns()`.
#' @param call Environment. The user's call.
#' @noRd
check_few_groups <- function(column, call) {
  size <- length(column$keys)
  if (size > response_limits[["groups"]] || size > 20 && is_measure(column$scan)) {
    abort_many_groups(column$scan, call)
  }
}

# Codes of sites and the like are whole, and count from 0 or 1, or leave gaps between large groups.
is_measure <- function(scan) {
  values <- parse_number(scan$cells[!scan$absent])
  if (anyNA(values) || is.factor(scan$column) || !is.null(attr(scan$column, "labels", TRUE))) {
    return(FALSE)
  }
  dense <- length(values) > max(30, diff(range(values)) / 2) && min(values) > 1
  any(values != round(values)) || dense || mean(scan$people[!scan$absent] < 5) > 0.25 ||
    is_named_like(scan$name, c("age", "iq", "score", "total", "bmi", "income", "months", "years"))
}

abort_many_groups <- function(scan, call) {
  count <- paste0(if (!scan$complete) "over ", sum(!scan$absent) - !scan$complete)
  if (is_measure(scan)) {
    abort(c(
      "Column {.field {scan$name}} looks like a continuous measure: it has {count} values.",
      i = "To form groups, cut it into bands, such as {.code {bands_code(scan, call)}}.",
      i = "If each value is a group, make the column a factor."
    ), c("continuous_group", "limit"), call)
  }
  large <- utils::head(order(-scan$people * !scan$absent), min(sum(scan$people >= 100), 20))
  abort(c(
    "Column {.field {scan$name}} has {count} different values; the limit is
     {response_limits[['groups']]} groups.",
    i = if (length(large) < 2) "Merge them into fewer." else "Merge them, or keep the largest:
      {.code {subset_code(rows_code(scan, large, call), call)}}."
  ), "limit", call)
}

# Thirds. Missing codes fall outside the bands.
bands_code <- function(scan, call) {
  values <- parse_number(column_cells(scan))
  values <- values[is.finite(values) & !is_coded_missing(values, scan$column, scan$missing)]
  values <- values[!values %in% far_codes(values)]
  thirds <- signif(stats::quantile(values, 1:2 / 3, names = FALSE), 3)
  breaks <- unique(sort(c(floor(min(values)), thirds, ceiling(max(values)))))
  column <- column_code(scan, call)
  numbers <- if (is.null(scan$keys)) column else sprintf("as.numeric(%s)", column)
  edit_code(sprintf("%s <- cut(%s, %s, include.lowest = TRUE)", column, numbers,
                    as_typed(format_number(breaks))), call)
}

# The condition that picks the rows with some of a scan's cells.
rows_code <- function(scan, cells, call) {
  paste(column_code(scan, call), "%in%", as_typed(scan$cells[cells], is.character(scan$cells)))
}
