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
      i = if (grouped) "Merge small groups with others, or drop their rows.",
      i = if (length(responses$coding$groups$columns) == 1) "To leave them out, pass
        {.code missing = list(group = {as_typed(responses$groups[n < 20])})}."
    ), "small_group", call)
  }
  warn("Estimates are rough and tests are weak under 100 people a group: {sizes[n < 100]}.",
       "small_group")
  invisible(responses)
}
