# Of a smaller cohort, an audit gives only the size.
least_cohort <- 5

match_cohorts <- function(cohorts, roles, names, call) {
  if (length(cohorts) == 0) {
    abort("{.arg cohorts} must name at least one column.", "bad_argument", call)
  }
  cohorts <- match_items(cohorts, names, "cohorts", call, "column")
  check_distinct_roles(c(roles, stats::setNames(cohorts, rep("cohorts", length(cohorts)))),
                       names, call)
  cohorts
}

#' Cohort variables
#' @param columns List from `read_group_columns()`.
#' @param reference The user's argument.
#' @param people A list with the `rows` that are audited, and their `is_case` and `counts`.
#' @param call Environment. The user's call.
#' @return A list: `variables`, and which of the people are `withheld`. A variable has its `name`;
#'   the `labels` of its cohorts, their `sizes`, and whether each is `shown`; each row's `index`
#'   among them; the index of the `reference`; and `notes`.
#' @noRd
read_cohorts <- function(columns, reference, people, call) {
  variables <- lapply(columns, cohort_variable, people, call)
  counts <- people$counts
  withheld <- NULL
  if (any(unlist(lapply(variables, `[[`, "sizes")) < least_cohort)) {
    counts <- counts %||% rep(1, length(people$rows))
    withheld <- withheld_people(variables, counts)
    counts[withheld] <- 0
  }
  references <- spread_reference(reference, vapply(columns, `[[`, "", "name"), call)
  list(withheld = withheld, variables = Map(function(variable, reference) {
    cells <- count_cells(1L + people$is_case, 2L, variable, counts)
    variable$shown <- colSums(cells) >= least_cohort
    c(variable, list(reference = choose_reference(reference, variable, cells, call)))
  }, variables, references))
}

cohort_variable <- function(column, people, call) {
  check_few_groups(column, call)
  index <- column$index[people$rows]
  used <- tabulate(index, length(column$keys)) > 0
  if (!any(used)) {
    abort("No one in the audit has a value of {.field {column$name}}.", "no_data", call)
  }
  variable <- c(describe_groups(list(column), matrix(which(used))),
                list(name = column$name, index = cumsum(used)[index], notes = column$notes))
  c(variable, list(sizes = cohort_sizes(variable, people$counts)))
}

cohort_sizes <- function(variable, counts) {
  sum_known(variable$index, length(variable$labels), counts)
}

# sum_by(), without the rows that have no index.
sum_known <- function(index, size, counts) {
  if (is.null(counts)) {
    return(sum_by(index, size))
  }
  sum_by(index[!is.na(index)], size, counts[!is.na(index)])
}

#' The people who must be left out of every figure
#'
#' Everyone's counts, less those of the cohorts that are shown, would give a small cohort's away,
#' unless five or more people are in that remainder.
#' @param variables List from `cohort_variable()`.
#' @param counts Numeric. People in each row.
#' @noRd
withheld_people <- function(variables, counts) {
  withheld <- logical(length(counts))
  for (variable in variables) {
    sizes <- cohort_sizes(variable, counts)
    exposed <- sum(counts) - sum(sizes[sizes >= least_cohort]) < least_cohort
    if (exposed && any(sizes > 0 & sizes < least_cohort)) {
      withheld <- variable$index %in% which(sizes < least_cohort)
      return(withheld | withheld_people(variables, counts * !withheld))
    }
  }
  withheld
}

#' The reference cohort: the one asked for, or else the largest that has both error rates
#' @param cells Matrix. Non-cases and cases by cohort.
#' @noRd
choose_reference <- function(reference, variable, cells, call) {
  if (!any(variable$shown)) {
    abort("An audit needs a cohort of {least_cohort} people, and {.field {variable$name}} has
           none.", "small_group", call)
  }
  fewer <- pmin(cells[1, ], cells[2, ], least_cohort)
  best <- order(!variable$shown, -fewer, -colSums(cells))[1]
  chosen <- if (is.null(reference)) best else match_reference(reference, variable, call)
  if (!variable$shown[chosen]) {
    abort(c(
      "The cohort {.val {variable$labels[chosen]}} of {.field {variable$name}} is too small to be
       the reference.",
      i = "Choose another, such as {.val {variable$labels[best]}}."
    ), "small_group", call)
  }
  chosen
}

# The reference of each variable, or NULL.
spread_reference <- function(reference, names, call) {
  references <- vector("list", length(names))
  if (!is.null(names(reference))) {
    at <- match_items(names(reference), names, "reference", call, "cohort variable")
    references[at] <- as.list(reference)
  } else if (length(reference) == length(names)) {
    references <- as.list(reference)
  } else if (!is.null(reference)) {
    abort("{.arg reference} must have a value for each of {.field {names}}, or be named by column.",
          "bad_argument", call)
  }
  references
}

#' People by `cell`, from 1 to `size`, and by cohort
#' @param variable A list with the cohorts' `labels` and each row's `index`.
#' @param counts Numeric or `NULL`. People in each row.
#' @noRd
count_cells <- function(cell, size, variable, counts) {
  index <- cell + size * (variable$index - 1L)
  matrix(sum_known(index, size * length(variable$labels), counts), size)
}

# The people and the variables without those who are withheld.
withhold <- function(people, cohorts) {
  variables <- cohorts$variables
  if (any(cohorts$withheld)) {
    stays <- !cohorts$withheld
    people$withheld <- sum(people$counts[!stays] %||% !stays)
    rows <- intersect(c("is_case", "is_positive", "score", "counts"), names(people))
    people[rows] <- lapply(people[rows], `[`, stays)
    variables <- lapply(variables, function(x) replace(x, "index", list(x$index[stays])))
  }
  list(people = people, variables = variables)
}

# A table of counts by cohort, in which a small cohort has only its size.
hide_small_cohorts <- function(counts, variables) {
  small <- !unlist(lapply(variables, `[[`, "shown"))
  counts$n[small] <- unlist(lapply(variables, `[[`, "sizes"))[small]
  counts[small, c("cases", "missed", "non_cases", "false_alarms")] <- NA
  counts
}

# The rows of a table of counts that hold more than a size.
shown_cohorts <- function(counts) {
  list2DF(lapply(counts, `[`, !is.na(counts$cases)))
}
