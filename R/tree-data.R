# The core packs three counts into 64 bits, so it could not take many more rows.
max_tree_rows <- 2e6

#' Read the data that a tree or forest learns from
#' @param data A data frame or matrix.
#' @param roles List of the user's `outcome`, and perhaps `rule`.
#' @param predictors,exclude,positive,missing The user's arguments.
#' @param call Environment. The user's call.
#' @param score List from `read_rule_score()`, or `NULL`. Unlike a rule's verdict, it is a
#'   predictor.
#' @param clusters Integer or `NULL`. The position of a column that is none.
#' @return A list: `coded`, for the core; the `predictors`; the `rows` of `data` that are used, of
#'   `n_rows`; `classes`, from `read_classes()`; `values`, a non-case and a case as the outcome's
#'   column keeps them; `missing`, and the `columns` that it applies to; `notes`; `ids`; the names
#'   that are `excluded`; and `simulated`.
#' @noRd
read_learning_data <- function(data, roles, predictors, exclude, positive, missing, call,
                               score = NULL, clusters = NULL) {
  names <- column_names(data, call)
  if (nrow(data) > max_tree_rows) {
    abort("The data have {format_count(nrow(data))} rows; the limit for trees is
           {format_count(max_tree_rows)}.", "limit", call)
  }
  roles <- vapply(names(roles), function(arg) match_column(roles[[arg]], names, arg, call), 0L)
  check_distinct_roles(c(roles, clusters = clusters), names, call)
  if (!is.null(score)) roles <- roles["outcome"]
  missing <- read_missing(missing, names, call)
  classes <- read_classes(data, roles, names, positive, missing, call)
  classes$rule <- classes$rule %||% score
  rows <- labelled_rows(classes, call)
  is_case <- classes$outcome$is_positive[rows]
  chosen <- choose_predictors(data, names, c(roles, clusters = clusters), predictors, exclude,
                              score$name, call)
  described <- unname(Map(describe_predictor, chosen$columns, names(chosen$columns), list(missing),
                          list(call)))
  columns <- Map(read_predictor, chosen$columns, described, list(missing), FALSE, list(call))
  check_strays(c(scans_of(classes), columns), missing, call)
  described <- Map(add_far_codes, described, columns)
  coded <- code_predictors(columns, described)
  if (length(rows) < nrow(data)) {
    coded$columns <- lapply(coded$columns, `[`, rows)
  }
  coded$is_case <- is_case
  for (role in if (is.null(predictors)) names(roles)) {
    check_leaks(coded, names(chosen$columns), classes[[role]]$is_positive[rows], role,
                chosen$excluded, call)
  }
  learning <- list(
    coded = coded, predictors = described, rows = rows, n_rows = nrow(data), classes = classes,
    values = pull_column(data, roles[[1]])[rows[match(c(FALSE, TRUE), is_case)]],
    missing = missing, columns = columns, ids = chosen$ids, excluded = chosen$excluded,
    simulated = is_simulated(data),
    notes = c(unlist(lapply(classes, `[[`, "notes"), use.names = FALSE), chosen$notes,
              unlabelled_note(nrow(data) - length(rows), names(classes)))
  )
  screen_gaps(learning, is.null(predictors))
}

labelled_rows <- function(classes, call) {
  rows <- which(Reduce(`&`, lapply(classes, function(class) !is.na(class$is_positive))))
  cases <- sum(classes$outcome$is_positive[rows])
  if (cases == 0 || cases == length(rows)) {
    abort("{.field {classes$outcome$name}} must have both cases and non-cases, but there
           {cli::qty(cases)}{?is/are} {cases} case{?s} in {length(rows)} usable row{?s}.",
          "one_class", call)
  }
  rows
}

unlabelled_note <- function(n, roles) {
  if (n > 0) sprintf("Left out %s with no %s.", count_people(n), paste(roles, collapse = " or no "))
}

#' The columns to learn from
#' @param roles Integer. The columns that have another role, named by its argument.
#' @param score String or `NULL`. The name of the rule's score.
#' @return A list: `columns`, named; `ids`, the columns that were left out as ids; the names that
#'   the user `excluded`; and `notes`.
#' @noRd
choose_predictors <- function(data, names, roles, predictors, exclude, score, call) {
  find <- function(x, arg) if (length(x) > 0) match_items(x, names, arg, call, "column")
  listed <- find(predictors %||% seq_along(names)[-roles], "predictors")
  excluded <- find(exclude, "exclude")
  positions <- setdiff(listed, excluded)
  check_distinct_roles(c(roles, stats::setNames(positions, rep("predictors", length(positions)))),
                       names, call)
  check_unique_names(names[positions], call)
  columns <- stats::setNames(lapply(positions, pull_column, data = data), names[positions])
  check_text_dates(columns, names[excluded], call)
  reasons <- if (is.null(predictors)) unfit_reasons(columns, names) else character(length(columns))
  reasons[names(columns) %in% score] <- ""
  notes <- vapply(split(names(columns), as_levels(reasons)), join_words, "")
  notes <- sprintf("Not used as predictors (%s): %s.", names(notes), notes)[nzchar(names(notes))]
  if (all(nzchar(reasons))) {
    abort(c("No column is left to predict from.", i = if (length(notes) > 0) "{notes}"),
          "no_predictors", call)
  }
  kept <- columns[!nzchar(reasons)]
  for (k in which(vapply(kept, is_text, NA))) {
    check_level_count(kept[[k]], names(kept)[k], names[excluded], call)
  }
  if (is.null(predictors) && length(kept) > 1) {
    check_serial_numbers(kept[!names(kept) %in% score], names[excluded], call)
  }
  list(columns = kept, ids = columns[reasons == "ids"], excluded = names[excluded], notes = notes)
}

check_level_count <- function(column, name, excluded, call) {
  cells <- unique(all_cells(column))
  if (length(cells) > max_levels && sum(is.na(parse_number(text_key(cells)))) > max_levels) {
    abort(c("Column {.field {name}} has {format_count(length(cells))} different values; a factor can
             have {format_count(max_levels)}.", i = exclude_hint), "limit", call)
  }
}
