#' The one reader of item responses
#'
#' @inheritParams difkit_data
#' @param call Environment. The user's call.
#' @param anchors The user's anchors. Names of columns outside `items` are read after the items.
#' @param covariates,diagnosis As in `fit_dif()`.
#' @return A list.
#' * `summed`: for each item, is it in the total? Anchors from outside the test are not.
#' * `items`: names. `values`: each item's ascending scores. `codes`: a raw matrix, kept rows by
#'   items, of 0-based places in `values`, with 255 for no answer.
#' * `group`: each kept row's place in `groups`, the labels, reference first. `group_name`.
#' * `weights` (mean 1 over people) and `counts`: one per kept row, or `NULL`.
#' * `survey`: the clusters and strata, from `read_survey()`, or `NULL`.
#' * `covariates`, from `keep_covariates()`, and their `formula`, from `find_covariates()`.
#' * `n`: people per group. `tallies`: for each item, people by group and category.
#' * `rows`: the kept rows among the input's `n_rows`. `left_out`: people, by cause.
#' * `diagnosis`, from `read_diagnosis()`, for all of the input's rows.
#' * `notes`, `simulated`, and `coding` for `read_new_responses()`.
#' @noRd
read_responses <- function(data, group = NULL, items = NULL, reference = NULL, weights = NULL,
                           counts = NULL, reverse = NULL, missing = NULL, call = parent.frame(),
                           anchors = NULL, covariates = NULL, clusters = NULL, strata = NULL,
                           diagnosis = NULL) {
  drawn <- list(weights = weights, counts = counts, clusters = clusters, strata = strata)
  design <- read_design_object(data, drawn, call)
  table <- spread_matrices(variables_of(data))
  names <- column_names(table, call)
  drawn <- read_drawing(table, names, drawn, design, call)
  diagnosis <- read_diagnosis(table, diagnosis, names, missing, call)
  drawn$taken$diagnosis <- diagnosis$position
  # A long table first shows as columns that are no items.
  check_layout <- function(error) check_long_table(table, call)
  withCallingHandlers(
    {
      roles <- read_roles(table, names, group, items, drawn, anchors, covariates, call)
      missing <- read_missing(missing, names, call)
      read <- read_table(table, roles, reverse, missing, call)
    },
    difkit_not_an_item = check_layout, difkit_too_few_items = check_layout,
    difkit_unknown_order = check_layout
  )
  check_numbering(anchors, "anchors", roles$item_names[roles$summed], call)
  responses <- new_responses(table, roles, read, reference, missing, call)
  check_mistyped_groups(responses, read$columns, call)
  summed <- read$items[roles$summed]
  check_offsets(responses, summed, read$columns, call)
  check_order(responses, summed, c(read$items, scans_of(read$columns)), call)
  responses$diagnosis <- diagnosis
  responses
}

# The group `columns`, and the answers of the rows that have a group, a weight and covariates.
read_table <- function(data, roles, reverse, missing, call) {
  people <- roles$counts$values
  columns <- read_group_columns(data, roles$group, roles$group_names, missing, people, call)
  grouped <- grouped_rows(columns, nrow(data))
  weighted <- drop_zero_amounts(drop_zero_amounts(grouped, roles$weights), roles$counts)
  covariates <- Map(read_covariate, list(data), roles$covariates$positions, roles$covariates$names,
                    list(missing), list(people), list(call))
  covered <- covered_rows(covariates, weighted)
  items <- read_items(data, roles, covered, missing, call)
  check_strays(c(items, scans_of(columns), scans_of(covariates)), missing, call)
  lapply(columns, check_few_groups, call)
  answers <- read_answers(data, items, roles$summed, covered, reverse, call)
  stages <- list(no_group = grouped, zero_weight = weighted,
                 no_covariate = if (length(covariates) > 0) covered, no_answers = answers$rows)
  left_out <- count_left_out(nrow(data), Filter(Negate(is.null), stages), people)
  check_anyone_left(answers$rows, left_out, call)
  c(answers, list(columns = columns, covariates = covariates, left_out = left_out))
}

new_responses <- function(data, roles, read, reference, missing, call) {
  rows <- read$rows
  groups <- form_groups(read$columns, rows, reference, call)
  check_several_groups(groups, roles$group_names, call)
  counts <- kept_amounts(roles$counts, rows, call)
  survey <- read_survey(roles$sampling, rows, nrow(data), roles$counts, missing, call)
  check_groups_span_clusters(survey, groups, call)
  size <- length(groups$labels)
  covariates <- keep_covariates(read$covariates, rows, counts, missing, call)
  values <- lapply(read$items, `[[`, "values")
  list(
    items = roles$item_names, summed = roles$summed, codes = read$codes, values = values,
    group = groups$index, groups = groups$labels,
    group_name = if (length(read$columns) > 0) paste(roles$group_names, collapse = " / "),
    weights = scale_weights(kept_amounts(roles$weights, rows, call), counts), counts = counts,
    survey = survey, covariates = covariates, formula = roles$covariates$formula,
    n = sum_by(groups$index, size, counts),
    tallies = core_tally_codes(read$codes, lengths(values), groups$index, size, as.double(counts)),
    rows = rows, n_rows = nrow(data), left_out = read$left_out,
    notes = c(left_out_notes(read$left_out),
              unlist(lapply(c(read$columns, read$covariates), `[[`, "notes")), read$notes),
    simulated = is_simulated(data),
    coding = list(
      items = roles$item_names, values = values, levels = lapply(read$items, `[[`, "levels"),
      scales = read$scales, missing = missing, groups = groups[c("labels", "columns")],
      covariates = lapply(covariates, function(x) x[names(x) != "values"])
    )
  )
}

#' How the sample was drawn
#' @param given List. The user's `weights`, `counts`, `clusters` and `strata`.
#' @param design List from `read_design_object()`, or `NULL`.
#' @return A list: `weights` and `counts`, from `read_amounts()`; `sampling`, from
#'   `find_sampling()`; and the positions of the columns that they have `taken`, by argument.
#' @noRd
read_drawing <- function(data, names, given, design, call) {
  weights <- read_amounts(design$weights %||% given$weights, "weights", data, names, call)
  counts <- read_amounts(given$counts, "counts", data, names, call)
  sampling <- design$sampling %||% find_sampling(data, names, given$clusters, given$strata, call)
  taken <- c(list(weights = weights$column, counts = counts$column), sampling_positions(sampling),
             list(design = which(names %in% clean_text(design$columns))))
  list(weights = weights, counts = counts, sampling = sampling, taken = taken)
}

# Which column is what.
read_roles <- function(data, names, group, items, drawn, anchors, covariates, call) {
  if (length(group) == nrow(data) && length(group) > 1 && anyDuplicated(group)) {
    abort("{.arg group} must name a column of {.arg data}, not hold its values.",
          "bad_argument", call)
  }
  group <- match_items(group %||% integer(), names, "group", call, "column")
  covariates <- find_covariates(covariates, names, group, call)
  taken <- c(list(group = group), drawn$taken, list(covariates = covariates$positions))
  taken <- stats::setNames(as.integer(unlist(taken)), rep(names(taken), lengths(taken)))
  check_distinct_roles(taken[names(taken) %in% c("group", "covariates", "diagnosis")], names, call)
  scored <- if (is.null(items)) scored_items(data, names)
  filler <- if (is.null(items %||% scored)) filler_columns(data, names)
  positions <- select_items(items %||% scored, data, names, c(taken, filler), call)
  if (is.null(items) && is.null(scored)) {
    check_default_items(names[positions], positions, call)
  }
  read <- c(positions, outside_anchors(anchors, names, positions, taken, call))
  c(list(items = read, item_names = names[read], summed = read %in% positions, group = group,
         group_names = names[group], covariates = covariates),
    drawn[c("weights", "counts", "sampling")])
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
  unnamed <- is_filler_name(names)
  if (mean(unnamed) < 0.5) {
    Filter(function(j) all(is.na(pull_column(data, j))), which(unnamed))
  }
}

# The items that score_items() has marked, while they are all there.
scored_items <- function(data, names) {
  scored <- attr(data, "scored_items", exact = TRUE)
  if (all(scored %in% names)) scored
}

# The items' scores and values, with stray codes set aside.
read_items <- function(data, roles, rows, missing, call) {
  items <- scan_columns(data, roles$items, roles$item_names, rows, roles$counts$values, missing,
                        "items", call)
  items <- lapply(items, function(item) {
    item$peers <- roles$items[roles$summed]
    list_values(score_cells(item, word_levels(item, call), call), call)
  })
  check_word_order(items, call)
  check_decimal_marks(data, items, call)
  # An anchor from outside the test has a scale of its own.
  c(screen_items(items[roles$summed], call),
    lapply(items[!roles$summed], function(item) screen_items(list(item), call)[[1]]))
}

read_answers <- function(data, items, summed, rows, reverse, call) {
  notes <- c(missing_code_note(items), short_levels_note(items), odd_value_notes(items[summed]))
  scales <- reverse_scales(reverse, items, call)
  check_direction(items[summed], scales, reverse, call)
  items <- Map(reverse_item, items, scales)
  encoded <- encode_items(data, rows, items)
  check_totals(items[summed], encoded$codes, call)
  c(encoded, list(items = items, scales = unname(scales),
                  notes = c(notes, reverse_notes(scales), word_notes(items[summed]))))
}

# `stages` lists the rows that are left after each cause.
count_left_out <- function(n_rows, stages, counts) {
  people <- if (is.null(counts)) lengths(stages) + 0 else vapply(stages, \(at) sum(counts[at]), 0)
  lost <- c(if (is.null(counts)) n_rows else sum(counts), people[-length(people)]) - people
  names(lost) <- names(stages)
  lost[order(names(lost) != "no_group", names(lost) != "no_answers")]
}

check_anyone_left <- function(rows, left_out, call) {
  if (length(rows) == 0) {
    abort(c("No one is left to analyse.", left_out_notes(left_out)), "no_data", call)
  }
}
