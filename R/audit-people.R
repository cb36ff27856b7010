# Who is audited, in which clusters and with which covariates; and who is left out.

#' The people who have an outcome, a prediction and every covariate
#'
#' With a score they are in ascending order of it, once it is turned so that higher is positive.
#' @param classes List of `outcome` and `predicted`, as from `read_classes()`.
#' @param counts List from `read_amounts()`, or `NULL`.
#' @param covariates List from `read_covariate()`, one for each.
#' @noRd
audited_people <- function(classes, counts, covariates, call) {
  predicted <- classes$predicted
  outcome <- classes$outcome$is_positive
  known <- covered_rows(covariates, which(!is.na(outcome) & !is.na(predicted$is_positive)))
  rows <- drop_zero_amounts(known, counts)
  lacking <- paste0("no outcome", if (length(covariates) > 0) ", no covariate", " or no prediction")
  if (length(rows) == 0) {
    abort("No one is left to audit: everyone has {lacking}.", "no_data", call)
  }
  if (!is.null(predicted$score)) rows <- rows[order(sortable(predicted$score[rows]))]
  left_out <- if (is.null(counts)) length(outcome) - length(known) else sum(counts$values[-known])
  list(
    rows = rows, is_case = outcome[rows], is_positive = predicted$is_positive[rows],
    score = predicted$score[rows], cutoff = predicted$cutoff, direction = predicted$direction,
    counts = kept_amounts(counts, rows, call), left_out = as.double(left_out),
    names = vapply(classes, `[[`, "", "name"), meanings = vapply(classes, `[[`, "", "meaning"),
    in_data = list(outcome = outcome, counts = counts$values, known = known),
    notes = c(classes$outcome$notes, predicted$notes, unlist(lapply(covariates, `[[`, "notes")),
              if (left_out > 0) sprintf("Left out %s with %s.", count_people(left_out), lacking))
  )
}

# Whole numbers sort several times faster as integers.
sortable <- function(x) {
  first <- utils::head(x, 100)
  whole <- if (all(first == round(first))) suppressWarnings(as.integer(x))
  if (!is.null(whole) && isTRUE(all(whole == x))) whole else x
}

fewest_clusters <- 3

#' Each kept row's cluster, numbered from 1, or `NULL`
#' @param column List. The `clusters` of `find_sampling()`, or `NULL`.
#' @param rows Integer. The kept rows.
#' @param sets List from `read_cohort_columns()`.
#' @noRd
read_clusters <- function(column, rows, sets, missing, call) {
  if (is.null(column)) {
    return(NULL)
  }
  ids <- read_ids(column, rows, missing, call)[rows]
  cluster <- match(ids, sort(unique(ids)))
  if (max(cluster) < fewest_clusters) {
    abort(c("Too few clusters: the people analysed are in {max(cluster)} of {.field {column$name}},
             and it takes {fewest_clusters}.",
            i = "To compare so few, give the column in {.arg cohorts} instead."),
          "too_few_clusters", call)
  }
  levels <- function(set) prod(vapply(set, function(x) max(length(x[["keys"]]), 3), 0))
  if (max(cluster) * min(max(vapply(sets, levels, 0), 1), 100) > 5e6) {
    abort("Clusters times cohorts may be at most 5,000,000. Merge some cohorts.", "limit", call)
  }
  cluster
}

#' Add each person's `pattern` of covariates, and the `covariates` as columns for a model
#' @param found List from `find_covariates()`, or `NULL`.
#' @inheritParams audited_people
#' @return `people`. Its `covariates` are their `names`, a matrix of `columns` with a row for each
#'   pattern, and which of the covariates each column `involves`.
#' @noRd
with_covariates <- function(people, found, covariates, missing, call) {
  if (is.null(found)) {
    return(people)
  }
  values <- lapply(keep_covariates(covariates, people$rows, people$counts, missing, call), `[[`,
                   "values")
  Map(check_varies, values, found$names, list(call))
  symbols <- variable_symbols(values)
  formula <- in_splines(stats::as.formula(call("~", call("+", found$formula, 1))))
  terms <- stats::terms(formula)
  columns <- tryCatch(suppressWarnings(stats::model.matrix(
    terms, stats::model.frame(terms, list2DF(stats::setNames(values, symbols)), na.action = NULL)
  )), error = function(error) NA)
  if (!all(is.finite(columns))) {
    abort("The formula in {.arg covariates} must give numbers for everyone.", "bad_argument", call)
  }
  labels <- c("", attr(terms, "term.labels"))[attr(columns, "assign") + 1]
  patterns <- distinct_rows(lapply(values, as.double))
  c(people, list(pattern = patterns$index, covariates = list(
    names = found$names, columns = unname(columns[patterns$first, , drop = FALSE]),
    involves = lapply(symbols, grepl, labels, fixed = TRUE)
  )))
}

# The `first` row of each distinct combination of some columns, and each row's `index` among them.
distinct_rows <- function(columns) {
  heads <- number_combinations(match(columns[[1]], columns[[1]]), columns[-1])
  is_first <- heads == seq_along(heads)
  list(first = which(is_first), index = cumsum(is_first)[heads])
}

#' Who is left out, by outcome, in all and in each cohort
#'
#' Those who are withheld are in none of its counts, and a small cohort has no row.
#' @param people,variables From `withhold()`.
#' @noRd
left_out_table <- function(people, variables) {
  data <- people$in_data
  is_out <- replace(rep(TRUE, length(data$outcome)), data$known, FALSE)
  counts <- data$counts %||% rep(1, length(is_out))
  counts[-people$rows] <- (counts * is_out)[-people$rows]
  whole <- lapply(variables, function(x) c(x$in_data, list(hidden = x$labels[!x$shown])))
  counts[is_out & withheld_people(whole, counts)] <- 0
  cell <- ifelse(is.na(data$outcome), 3L, 2L - data$outcome) + 3L * is_out
  everyone <- list(labels = "Everyone", index = rep(1L, length(cell)))
  stack_tables(Map(function(variable, name) {
    cells <- count_cells(cell, 6L, variable, counts)
    shown <- colSums(cells) >= least_cohort & !variable$labels %in% variable$hidden
    row <- function(k) cells[k, shown]
    new_table(
      variable = name, cohort = variable$labels[shown], cases = row(1) + row(4),
      cases_left_out = row(4), non_cases = row(2) + row(5), non_cases_left_out = row(5),
      no_outcome = row(6)
    )
  }, c(list(everyone), whole), c("overall", vapply(variables, `[[`, "", "name"))))
}
