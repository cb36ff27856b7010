check_several_groups <- function(groups, names, call) {
  if (length(names) > 0 && length(groups$labels) == 1) {
    abort(c(
      "Everyone with answers is in one group of {.field {names}}: {.val {groups$labels}}.",
      i = "{.arg group} must name a column with at least two groups."
    ), "one_group", call)
  }
}

#' Refuse a group of one or two people beside proper ones
#' @param responses List from `read_responses()`.
#' @param columns List from `read_group_columns()`.
#' @param call Environment. The user's call.
#' @noRd
check_mistyped_groups <- function(responses, columns, call) {
  n <- responses$n
  if (length(columns) != 1 || min(n) > 2 || max(n) < 20) {
    return()
  }
  missing <- responses$coding$missing
  labels <- responses$groups
  rare <- n <= 2 & !text_key(labels) %in% missing$keep
  if (any(rare)) {
    row <- responses$rows[match(which(rare)[1], responses$group)]
    sizes <- paste(quote_text(labels[rare]), "has", count_people(n[rare]))
    abort(c(
      "In {.field {columns[[1]]$name}}, {join_words(sizes)}, which may be a typing slip.",
      i = "{.val {labels[rare][1]}} is first in row {row}; the closest group is
           {.val {closest_name(labels[rare][1], labels[n > 2])}}.",
      i = "Mend the data or, to leave them out, pass
           {.code {missing_code(missing, group = labels[rare])}}.",
      i = "If they are groups, pass {.code {missing_code(missing, keep = labels[rare])}}."
    ), c("mistyped_group", "small_group"), call)
  }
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
      "Too few people to fit a model, which needs 20 a group: {join_words(sizes[n < 20])}.",
      i = if (grouped) "Merge small groups with others, or drop their rows.",
      i = if (length(responses$coding$groups$columns) == 1) "To leave them out, pass
        {.code {missing_code(responses$coding$missing, group = responses$groups[n < 20])}}."
    ), "small_group", call)
  }
  warn("Estimates are rough and tests are weak under 100 people a group: {sizes[n < 100]}.",
       "small_group")
  invisible(responses)
}

#' Refuse groups whose codes are offset in every item, as 0 to 4 against 1 to 5
#' @param responses List from `read_responses()`.
#' @param items List of the summed items, from `read_answers()`.
#' @param columns List from `read_group_columns()`.
#' @param call Environment. The user's call.
#' @noRd
check_offsets <- function(responses, items, columns, call) {
  tallies <- do.call(cbind, responses$tallies[seq_along(items)])
  if (all(tallies > 0)) {
    return()
  }
  codes <- unlist(lapply(items, `[[`, "given"))
  people <- rowsum(t(tallies), codes)
  codes <- sort(unique(codes))
  ends <- apply(people > 0, 2, function(used) c(which(used)[1], rev(which(used))[1]))
  # A group that merely lies far from another thins out before its answers stop.
  firm <- apply(rbind(people, ends), 2, function(x) {
    at_ends <- x[x[length(x) - 1:0]]
    isTRUE(sum(x[seq_along(codes)] > 0) > 1 && min(at_ends) >= 10 && max(at_ends) >= 50)
  })
  low <- which(firm)[which.min(ends[1, firm])]
  high <- which(firm & ends[1, ] > ends[1, low] & ends[2, ] > ends[2, low])
  ranges <- matrix(codes[ends], 2)
  if (length(high) > 0 && !all(range(codes) %in% label_number(responses$coding$missing$keep))) {
    abort_offset(responses, items, columns, ranges, low, high[1], call)
  }
}

abort_offset <- function(responses, items, columns, ranges, low, high, call) {
  # Small groups that never go below the higher start share the offset.
  moved <- which(ranges[1, ] >= ranges[1, high] & ranges[2, ] > ranges[2, low])
  moved <- responses$groups[moved]
  editable <- length(columns) == 1 && all(vapply(items, function(x) is.numeric(x$cells), NA))
  abort(c(
    "The codes seem offset: over all items, {.val {responses$groups[low]}} answers from
     {ranges[1, low]} to {ranges[2, low]}, and {.val {moved}} from {ranges[1, high]} to
     {ranges[2, high]}.",
    i = if (!editable) "Give every group the same codes." else "To give them the same codes, run
      {.code {shift_code(columns[[1]], moved, items, ranges[1, high] - ranges[1, low], call)}}.",
    i = "If the codes do mean the same, pass
         {.code {missing_code(responses$coding$missing, keep = range(ranges, na.rm = TRUE))}}."
  ), "offset_codes", call)
}

#' Code that lowers some groups' answers, but not their missing codes
#' @param column List from `read_group_columns()`.
#' @param groups Character. Their labels.
#' @param shift Number.
#' @noRd
shift_code <- function(column, groups, items, shift, call) {
  rows <- rows_code(column$scan, which(column$labels[column$scan$level] %in% groups), call)
  cells <- sprintf("%s[%s, %s]", data_name(call), rows, positions_code(item_positions(items)))
  codes <- unique(unlist(lapply(items, function(item) item$cells[item$coded])))
  lowered <- if (length(codes) == 0) paste(cells, "-", shift) else
    sprintf("lapply(%s, function(x) x - %s * !x %%in%% %s)", cells, shift, as_typed(codes))
  edit_code(paste(cells, "<-", lowered), call)
}
