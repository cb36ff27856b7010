# From the user's `cohorts` to variables: a column's levels, a measure's thirds, or intersections.

#' The columns of each cohort variable
#' @param cohorts The user's argument.
#' @param roles Integer. The columns that have another role, named by its argument.
#' @param missing List from `read_missing()`.
#' @return A list with, for each variable, a list of its columns. A column is as from
#'   `read_group_columns()` or, if it is continuous, from `read_covariate()`.
#' @noRd
read_cohort_columns <- function(data, cohorts, roles, names, missing, call) {
  if (length(cohorts) == 0) {
    return(list())
  }
  find <- function(x) match_items(x, names, "cohorts", call, "column")
  sets <- if (is.list(cohorts)) unique(lapply(cohorts, find)) else as.list(find(cohorts))
  if (any(lengths(sets) == 0)) {
    abort("Each element of {.arg cohorts} must name a column.", "bad_argument", call)
  }
  positions <- unique(unlist(sets))
  check_distinct_roles(c(roles, stats::setNames(positions, rep("cohorts", length(positions)))),
                       names, call)
  columns <- lapply(positions, read_cohort_column, data, names, missing, call)
  lapply(sets, function(set) columns[match(set, positions)])
}

read_cohort_column <- function(position, data, names, missing, call) {
  name <- names[position]
  if (!is_continuous(data, position, name, missing, call)) {
    return(read_group_columns(data, position, name, missing, NULL, call)[[1]])
  }
  if (isTRUE(missing$by_role)) {
    missing$columns <- as.list(missing$columns)
    missing$columns[[name]] <- union(missing$columns[[name]], missing$group)
  }
  read_covariate(data, position, name, missing, NULL, call, has_levels = FALSE)
}

# The numbers of people and of places measure nothing.
is_continuous <- function(data, position, name, missing, call) {
  places <- c("site", "centre", "center", "clinic", "hospital", "school", "code", "zip")
  if (is.factor(pull_column(data, position)) || is_named_like_id(name) ||
        is_named_like(name, places)) {
    return(FALSE)
  }
  scan <- scan_columns(data, position, name, seq_len(nrow(data)), NULL, missing, "group", call)[[1]]
  sum(!scan$absent) > 20 && is_measure(scan)
}

# For `check_strays()`: each column once.
cohort_scans <- function(sets) {
  scans <- scans_of(unlist(sets, recursive = FALSE))
  scans[!duplicated(vapply(scans, `[[`, "", "name"))]
}

#' One cohort variable, among the people who are audited
#' @param columns List from `read_cohort_columns()`.
#' @return A list as from `describe_groups()`, with the `name`, `index`, `sizes` and `notes`;
#'   `in_data`, the `labels` and `index` in all rows of the data; and for one continuous column its
#'   `values` and the `breaks` between its bands.
#' @noRd
cohort_variable <- function(columns, people, call) {
  name <- paste(vapply(columns, `[[`, "", "name"), collapse = " / ")
  columns <- lapply(columns, as_cohort_levels, people, call)
  groups <- cross_columns(columns, call)
  index <- groups$index[people$rows]
  used <- tabulate(index, length(groups$labels)) > 0
  if (!any(used)) {
    abort("No one in the audit has a value of {.field {name}}.", "no_data", call)
  }
  variable <- list(
    name = name, labels = groups$labels[used], index = cumsum(used)[index],
    columns = lapply(groups$columns, keep_rows, c("labels", "keys", "codes"), used),
    in_data = groups[c("labels", "index")], notes = unlist(lapply(columns, `[[`, "notes"))
  )
  if (length(columns) == 1 && !is.null(columns[[1]]$breaks)) {
    variable[c("values", "breaks")] <- list(columns[[1]]$values[people$rows], columns[[1]]$breaks)
  }
  c(variable, list(sizes = cohort_sizes(variable, people$counts)))
}

cross_columns <- function(columns, call) {
  first <- columns[[1]]
  if (length(columns) == 1) {
    return(c(describe_groups(columns, matrix(seq_along(first$keys))), first["index"]))
  }
  rows <- grouped_rows(columns, length(first$index))
  groups <- if (length(rows) > 0) form_groups(columns, rows, NULL, call)
  list(labels = groups$labels, columns = groups$columns,
       index = replace(rep(NA_integer_, length(first$index)), rows, as.integer(groups$index)))
}

# Tables show a measure by its thirds.
as_cohort_levels <- function(column, people, call) {
  if (is.null(column[["values"]])) {
    check_few_groups(column, call)
    return(column)
  }
  values <- column$values[people$rows]
  if (all(is.na(values))) {
    abort("No one in the audit has a value of {.field {column$name}}.", "no_data", call)
  }
  thirds <- rounded_quantiles(values, people$counts, 1:2 / 3)
  breaks <- unique(thirds)
  shown <- format_number(breaks)
  labels <- c(paste("under", shown[1]),
              if (length(shown) > 1) paste(shown, collapse = " to under "),
              paste(shown[length(shown)], "or more"))
  c(column, list(labels = labels, keys = labels, codes = labels, breaks = breaks,
                 index = findInterval(column$values, breaks) + 1L))
}

#' Quantiles over people, rounded to about a hundredth of their spread
#' @param values Numeric, with `NA`s or without.
#' @param counts Numeric or `NULL`. People in each row.
#' @param shares Numeric.
#' @noRd
rounded_quantiles <- function(values, counts, shares) {
  sorted <- order(values, na.last = NA)
  people <- if (is.null(counts)) seq_along(sorted) else cumsum(counts[sorted])
  at <- function(p) values[sorted[findInterval(p * max(people) - 1e-9, people) + 1]]
  spreads <- at(c(0.9, 1)) - at(c(0.1, 0))
  round(at(shares), 1 - floor(log10(c(spreads[spreads > 0], 1)[1])))
}

# A number given as the reference of a measure stands for its band.
band_of <- function(reference, variable) {
  number <- if (!is.null(variable$breaks) && length(reference) == 1) {
    parse_number(text_key(reference))
  }
  if (!isTRUE(is.finite(number))) {
    return(reference)
  }
  variable$in_data$labels[findInterval(number, variable$breaks) + 1]
}
