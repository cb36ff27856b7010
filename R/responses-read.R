#' The one reader of item responses
#'
#' @inheritParams difkit_data
#' @param call Environment. The user's call.
#' @param anchors The user's anchors. Names of columns outside `items` are read after the items.
#' @return A list.
#' * `summed`: for each item, is it in the total? Anchors from outside the test are not.
#' * `items`: names. `values`: each item's ascending scores. `codes`: a raw matrix, kept rows by
#'   items, of 0-based places in `values`, with 255 for no answer.
#' * `group`: each kept row's place in `groups`, the labels, reference first. `group_name`.
#' * `weights` (mean 1 over people) and `counts`: one per kept row, or `NULL`.
#' * `n`: people per group. `tallies`: for each item, people by group and category.
#' * `rows`: the kept rows among the input's `n_rows`. `left_out`: people, by cause.
#' * `notes`, `simulated`, and `coding` for `read_new_responses()`.
#' @noRd
read_responses <- function(data, group = NULL, items = NULL, reference = NULL, weights = NULL,
                           counts = NULL, reverse = NULL, missing = NULL, call = parent.frame(),
                           anchors = NULL) {
  roles <- read_roles(data, group, items, weights, counts, anchors, call)
  missing <- read_missing(missing, call)
  people <- roles$counts$values
  columns <- read_group_columns(data, roles$group, roles$group_names, missing, people, call)
  grouped <- grouped_rows(columns, nrow(data))
  weighted <- drop_zero_amounts(drop_zero_amounts(grouped, roles$weights), roles$counts)
  answers <- read_answers(data, roles, weighted, reverse, missing$items, call)
  rows <- answers$rows
  left_out <- count_left_out(list(seq_len(nrow(data)), grouped, weighted, rows), people)
  check_anyone_left(rows, left_out, call)
  groups <- form_groups(columns, rows, reference, call)
  check_several_groups(groups, roles$group_names, call)
  counts <- kept_amounts(roles$counts, rows, call)
  size <- length(groups$labels)
  list(
    items = roles$item_names, summed = roles$summed, codes = answers$codes, values = answers$values,
    group = groups$index, groups = groups$labels,
    group_name = if (length(columns) > 0) paste(roles$group_names, collapse = " / "),
    weights = scale_weights(kept_amounts(roles$weights, rows, call), counts), counts = counts,
    n = sum_by(groups$index, size, counts),
    tallies = core_tally_codes(answers$codes, lengths(answers$values), groups$index, size,
                               as.double(counts)),
    rows = rows, n_rows = nrow(data), left_out = left_out,
    notes = c(left_out_notes(left_out), unlist(lapply(columns, `[[`, "notes")), answers$notes),
    simulated = is_simulated(data),
    coding = list(
      items = roles$item_names, values = answers$values, levels = answers$levels,
      scales = answers$scales, missing = missing, groups = groups[c("labels", "columns")]
    )
  )
}

# Which column is what.
read_roles <- function(data, group, items, weights, counts, anchors, call) {
  names <- column_names(data, call)
  if (length(group) == nrow(data) && length(group) > 1 && anyDuplicated(group)) {
    abort("{.arg group} must name a column of {.arg data}, not hold its values.",
          "bad_argument", call)
  }
  group <- match_items(group %||% integer(), names, "group", call, "column")
  weights <- read_amounts(weights, "weights", data, names, call)
  counts <- read_amounts(counts, "counts", data, names, call)
  taken <- list(group = group, weights = weights$column, counts = counts$column)
  taken <- stats::setNames(as.integer(unlist(taken)), rep(names(taken), lengths(taken)))
  scored <- if (is.null(items)) scored_items(data, names)
  filler <- if (is.null(items %||% scored)) filler_columns(data, names)
  positions <- select_items(items %||% scored, names, c(taken, filler), call)
  if (is.null(items) && is.null(scored)) {
    check_default_items(names[positions], call)
  }
  read <- c(positions, outside_anchors(anchors, names, positions, taken, call))
  list(items = read, item_names = names[read], summed = read %in% positions, group = group,
       group_names = names[group], weights = weights, counts = counts)
}

# Positions of the columns that link the groups without being items of the test.
outside_anchors <- function(anchors, names, items, taken, call) {
  if (!is.character(anchors)) {
    return(NULL)
  }
  wanted <- intersect(setdiff(clean_text(anchors), names[items]), names)
  outside <- match_names(wanted, names, "anchors", call, "column")
  check_distinct_roles(c(taken, stats::setNames(outside, rep("anchors", length(outside)))), names,
                       call)
  outside
}

# Separators at the end of a file's lines leave empty columns, named by the program that read it.
filler_columns <- function(data, names) {
  unnamed <- grepl("^(X|X[.][0-9]+|[.]{3}[0-9]+|V[0-9]+)$", names, perl = TRUE)
  if (mean(unnamed) < 0.5) {
    Filter(function(j) all(is.na(pull_column(data, j))), which(unnamed))
  }
}

# The items that score_items() has marked, while they are all there.
scored_items <- function(data, names) {
  scored <- attr(data, "scored_items", exact = TRUE)
  if (all(scored %in% names)) scored
}

read_answers <- function(data, roles, rows, reverse, missing, call) {
  names <- roles$item_names
  items <- scan_columns(data, roles$items, names, rows, roles$counts$values, missing, call)
  items <- lapply(items, function(item) {
    list_values(score_cells(item, word_levels(item, call), call), call)
  })
  check_decimal_marks(data, items, call)
  # An anchor from outside the test has a scale of its own.
  sets <- c(list(items[roles$summed]), lapply(items[!roles$summed], list))
  notes <- c(missing_code_note(items), short_levels_note(items),
             unlist(lapply(sets, screen_items, call)))
  scales <- reverse_scales(reverse, items, names, roles$items, call)
  items <- Map(reverse_item, items, scales)
  encoded <- encode_items(data, roles$items, rows, items)
  check_totals(items, encoded$codes, call)
  c(encoded, list(
    values = lapply(items, `[[`, "values"), levels = lapply(items, `[[`, "levels"),
    scales = scales, notes = c(notes, reverse_notes(scales, names))
  ))
}

# `stages` lists the rows at the start and after each cause.
count_left_out <- function(stages, counts) {
  people <- if (is.null(counts)) lengths(stages) + 0 else vapply(stages, \(at) sum(counts[at]), 0)
  lost <- people[-4] - people[-1]
  c(no_group = lost[1], no_answers = lost[3], zero_weight = lost[2])
}

check_anyone_left <- function(rows, left_out, call) {
  if (length(rows) == 0) {
    abort(c("No one is left to analyse.", left_out_notes(left_out)), "no_data", call)
  }
}

check_several_groups <- function(groups, names, call) {
  if (length(names) > 0 && length(groups$labels) == 1) {
    abort(c(
      "Everyone with answers is in one group of {.field {names}}: {.val {groups$labels}}.",
      i = "{.arg group} must name a column with at least two groups."
    ), "one_group", call)
  }
}
