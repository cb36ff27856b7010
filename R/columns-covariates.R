# Covariates: columns that are read as numbers or as levels, and the formula that combines them.

fewest_in_level <- 20

#' Which columns the `covariates` argument uses, and how
#' @param covariates The user's argument.
#' @param names Character. All column names.
#' @param group Integer. The group columns. A formula may use one of them in interactions.
#' @param call Environment. The user's call.
#' @return `NULL`, or a list: the `positions` and `names` of the columns, and the right side of the
#'   `formula`, in which they are called as by `variable_symbols()`, and the group is `.group`.
#' @noRd
find_covariates <- function(covariates, names, group, call) {
  if (!inherits(covariates, "formula")) {
    positions <- match_items(covariates %||% integer(), names, "covariates", call, "column")
    formula <- Reduce(function(x, y) call("+", x, y), lapply(variable_symbols(positions), as.name))
    return(if (length(positions) > 0) list(positions = positions, names = names[positions],
                                           formula = formula))
  }
  formula <- with_constants(covariates, names, call)
  used <- all.vars(formula)
  positions <- match_names(clean_text(used), names, "covariates", call, "column")
  is_group <- length(group) == 1 & positions %in% group
  symbols <- replace(rep(".group", length(used)), !is_group, variable_symbols(which(!is_group)))
  if (!all(is_group)) {
    list(positions = positions[!is_group], names = names[positions[!is_group]],
         formula = replace_symbols(formula, stats::setNames(lapply(symbols, as.name), used)))
  }
}

# Users' names stay out of the formula, where the locale would have a say in them.
variable_symbols <- function(variables) {
  sprintf(".x%d.", seq_along(variables))
}

replace_symbols <- function(code, values) {
  do.call(substitute, list(code, values))
}

# The right side, with the values of such names as `k` in `ns(age, k)`, which a saved fit must keep.
with_constants <- function(formula, names, call) {
  if (length(formula) != 2 || "." %in% all.vars(formula)) {
    abort("{.arg covariates} must be column names, or a one-sided formula that names them, such as
           {.code ~ ns(age, 3) + iq}.", "bad_argument", call)
  }
  others <- all.vars(formula)[!clean_text(all.vars(formula)) %in% names]
  values <- mget(others, environment(formula) %||% baseenv(), ifnotfound = list(NULL),
                 inherits = TRUE)
  replace_symbols(formula[[2]], Filter(function(x) is.atomic(x) && length(x) %in% 1:19, values))
}

#' One covariate
#' @param data A data frame or matrix.
#' @param position Integer. Its column.
#' @param name String. Its name.
#' @param missing List from `read_missing()`.
#' @param counts Numeric or `NULL`. People in each row.
#' @param call Environment. The user's call.
#' @param has_levels Logical or `NULL`. Is it categorical? By default the column says.
#' @return A list: its `name`; `values`, a number or a factor for each row; the `scan`, for
#'   `check_strays()`; and for a factor the `levels`, as from `read_group_columns()`.
#' @noRd
read_covariate <- function(data, position, name, missing, counts, call, has_levels = NULL) {
  column <- pull_column(data, position)
  check_plain_column(column, name, call)
  missing <- covariate_missing(column, name, missing, call)
  if (has_levels %||% is_categorical(column, name, missing, call)) {
    levels <- read_group_columns(data, position, name, missing, counts, call)[[1]]
    values <- structure(levels$index, levels = make.unique(levels$labels), class = "factor")
    return(list(name = name, values = values, scan = c(levels$scan, by_name = TRUE),
                levels = levels[c("labels", "keys", "codes")], notes = levels$notes))
  }
  scan <- read_numbers(column, name, missing, call, function(x) c(far_codes(x), lone_extremes(x)))
  if (any(is.infinite(scan$values))) {
    abort_cell(scan, which(is.infinite(scan$numbers))[1], "bad_value", call,
               c(i = "A covariate must be finite. Set such values to {.code NA}, or mend them."))
  }
  list(name = name, values = scan$values, scan = c(scan, by_name = TRUE))
}

# A factor of a few numbers is categorical, as in lm(). So is a column whose values all have labels.
is_categorical <- function(column, name, missing, call) {
  if (!is.object(column) && is.numeric(column)) {
    return(FALSE)
  }
  cells <- whole_column(column, name, missing, call, distinct = TRUE)
  given <- cells$cells[!cells$absent]
  is.logical(given) || is.factor(column) && length(given) <= 20 ||
    !anyNA(value_labels(given, column)) || is_text(column) && !holds_numbers(cells)
}

# One slip, such as an age of 383, would decide every effect.
lone_extremes <- function(numbers) {
  values <- sort(unique(numbers[is.finite(numbers)]))
  last <- length(values)
  if (last > 10 && length(numbers) >= 50) {
    gaps <- c(values[2] - values[1], values[last] - values[last - 1])
    values[c(1, last)][gaps > 3 * (values[last - 1] - values[2])]
  }
}

#' The missing codes of one covariate
#'
#' A code that is meant for the items may be a real age, so a list must name the column. A vector's
#' codes count where they lie outside the other values.
#' @inheritParams read_covariate
#' @param column A vector.
#' @noRd
covariate_missing <- function(column, name, missing, call) {
  codes <- if (!isTRUE(missing$by_role)) missing$items
  if (length(codes) > 0) {
    numbers <- parse_number(unique(all_cells(column)))
    listed <- numbers %in% stats::na.omit(label_number(codes))
    ends <- finite_range(numbers[!listed])
    check_ambiguous_codes(numbers[listed & numbers >= ends[1] & numbers <= ends[2] + 1], name,
                          missing, call)
  }
  list(items = codes, group = codes, columns = missing$columns, keep = missing$keep, by_role = TRUE,
       settled = isTRUE(missing$final))
}

check_ambiguous_codes <- function(codes, name, missing, call) {
  if (length(codes) > 0 && !isTRUE(missing$final)) {
    real <- replace(missing, "by_role", TRUE)
    coded <- replace(real, "columns", list(stats::setNames(list(missing$items), name)))
    abort(c(
      "{as_typed(sort(codes))} is in {.arg missing}, but in {.field {name}} it may be a real
       value.",
      i = "If it is, pass {.code {missing_code(real)}}.",
      i = "If not, pass {.code {missing_code(coded)}}."
    ), "ambiguous_covariate", call)
  }
}

# The rows that have every covariate.
covered_rows <- function(covariates, rows) {
  for (covariate in covariates) rows <- rows[!is.na(covariate$values[rows])]
  rows
}

#' The covariates of the kept rows
#' @param covariates List from `read_covariate()`, one for each.
#' @param rows Integer. The kept rows.
#' @param counts Numeric or `NULL`. People in each of them.
#' @param missing List from `read_missing()`.
#' @param call Environment. The user's call.
#' @return A list per covariate: its `name`, `values`, and the `levels` that occur.
#' @noRd
keep_covariates <- function(covariates, rows, counts, missing, call) {
  lapply(covariates, function(covariate) {
    kept <- list(name = covariate$name, values = covariate$values[rows])
    if (is.factor(kept$values)) {
      people <- sum_by(as.integer(kept$values), nlevels(kept$values), counts)
      check_level_sizes(covariate, people, missing, call)
      kept$levels <- lapply(covariate$levels, `[`, people > 0)
      kept$values <- droplevels(kept$values)
    }
    kept
  })
}

check_level_sizes <- function(covariate, people, missing, call) {
  rare <- people > 0 & people < fewest_in_level
  if (any(rare)) {
    name <- covariate$name
    labels <- covariate$levels$labels[rare]
    kept <- c(missing$columns[[name]], if (!isTRUE(missing$by_role)) missing$items)
    missing$columns <- as.list(missing$columns)
    missing$columns[[name]] <- union(kept, labels)
    abort(c(
      "Each level of a covariate needs {fewest_in_level} people, but in {.field {name}}
       {join_words(paste(quote_text(labels), 'has', count_people(people[rare])))}.",
      i = "Merge such levels or, to leave them out, pass {.code {missing_code(missing)}}."
    ), "small_level", call)
  }
}

#' A model's covariates in new data
#' @param known List. Each covariate's `name` and `levels`, from `keep_covariates()`.
#' @param names Character. The column names of `newdata`.
#' @inheritParams read_covariate
#' @noRd
read_new_covariates <- function(newdata, names, known, missing, call) {
  positions <- find_model_columns(vapply(known, `[[`, "", "name"), names, call)
  covariates <- Map(function(position, old) {
    new <- read_covariate(newdata, position, old$name, c(missing, final = TRUE), NULL, call,
                          !is.null(old$levels))
    if (!is.null(old$levels)) {
      new$values <- match_levels(new, renew_keys(old$levels), call)[new$values]
    }
    new
  }, positions, known)
  check_strays(scans_of(covariates), NULL, call)
  covariates
}

match_levels <- function(new, old, call) {
  places <- vapply(new$levels$keys, function(key) match(TRUE, has_level(old, key)), 0L)
  if (anyNA(places)) {
    abort("The model has no level {.val {new$levels$labels[is.na(places)][1]}} of
           {.field {new$name}}.", "unseen_level", call)
  }
  unname(places)
}
