# Of a smaller cohort, an audit gives only the size.
least_cohort <- 5

#' Cohort variables
#' @param sets List from `read_cohort_columns()`.
#' @param reference The user's argument.
#' @param people A list with the `rows` that are audited, and their `is_case` and `counts`.
#' @param call Environment. The user's call.
#' @return A list: `variables`, and which of the people are `withheld`. A variable has its `name`;
#'   the `labels` of its cohorts, their `sizes`, and whether each is `shown`; each row's `index`
#'   among them; the index of the `reference`; and the rest of `cohort_variable()`.
#' @noRd
read_cohorts <- function(sets, reference, people, call) {
  variables <- lapply(sets, cohort_variable, people, call)
  counts <- people$counts
  if (length(sets) == 0 && sum(counts %||% length(people$rows)) < least_cohort) {
    abort("An audit needs {least_cohort} people.", "small_group", call)
  }
  withheld <- NULL
  if (any(unlist(lapply(variables, `[[`, "sizes")) < least_cohort)) {
    counts <- counts %||% rep(1, length(people$rows))
    withheld <- withheld_people(variables, counts)
    counts[withheld] <- 0
  }
  references <- spread_reference(reference, vapply(variables, `[[`, "", "name"), call)
  list(withheld = withheld, variables = Map(function(variable, reference) {
    cells <- count_cells(1L + people$is_case, 2L, variable, counts)
    variable$shown <- colSums(cells) >= least_cohort
    c(variable, list(reference = choose_reference(reference, variable, cells, call)))
  }, variables, references))
}

cohort_sizes <- function(variable, counts) {
  if (is.null(counts)) {
    return(sum_by(variable$index, length(variable$labels)))
  }
  c(count_cells(rep(1L, length(counts)), 1L, variable, counts))
}

#' The people who must be left out of every figure
#'
#' Everyone's counts, less those of the cohorts that are shown, would give a small cohort's away,
#' unless five or more people are in that remainder. So would another variable's counts, less those
#' of the intersections that are shown.
#' @param variables List from `cohort_variable()`.
#' @param counts Numeric. People in each row.
#' @noRd
withheld_people <- function(variables, counts) {
  withheld <- logical(length(counts))
  for (variable in variables) {
    sizes <- cohort_sizes(variable, counts)
    exposed <- sum(counts) - sum(sizes[sizes >= least_cohort]) < least_cohort ||
      length(variable$columns) > 1 && length(variables) > 1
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
  chosen <- if (is.null(reference)) best else
    match_reference(band_of(reference, variable), variable, call)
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
  if (length(names) == 0 && !is.null(reference)) {
    abort("{.arg reference} needs {.arg cohorts}.", "bad_argument", call)
  }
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
  core_cross_counts(cell, size, variable$index, length(variable$labels), as.double(counts))
}

# The people and the variables without those who are withheld.
withhold <- function(people, cohorts) {
  variables <- cohorts$variables
  if (any(cohorts$withheld)) {
    stays <- !cohorts$withheld
    people$withheld <- sum(people$counts[!stays] %||% !stays)
    people <- keep_rows(people, c("rows", "is_case", "is_positive", "score", "counts", "cluster",
                                  "pattern"), stays)
    variables <- lapply(variables, keep_rows, c("index", "values"), stays)
  }
  list(people = people, variables = variables)
}

everyone_variable <- function(people) {
  list(name = "overall", labels = "Everyone", reference = 1L, shown = TRUE,
       index = rep(1L, length(people$is_case)))
}

#' Add each row's `cell`, by cluster, cohort and outcome, and the number of `clusters`
#'
#' Where each cohort lies in one cluster, as when both are the sites, it is those very clusters
#' that are compared, so the variable has none.
#' @param variable List from `read_cohorts()`.
#' @param people List from `audited_people()`.
#' @noRd
with_cohort_cells <- function(variable, people) {
  size <- length(variable$labels)
  cluster <- people[["cluster"]]
  if (!is.null(cluster) && size > 1) {
    one_of_each <- cluster[match(seq_len(size), variable$index)]
    if (all(cluster == one_of_each[variable$index], na.rm = TRUE)) cluster <- NULL
  }
  variable$clusters <- max(cluster, 1L)
  cell <- variable$index + size * people$is_case
  variable$cell <- if (is.null(cluster)) cell else cluster + variable$clusters * (cell - 1L)
  variable
}

#' The `n`, `sum` and `squares` of some values among the `cases` and the `non_cases`
#' @param variable List from `with_cohort_cells()`.
#' @param values Numeric or logical. One for each row.
#' @param counts Numeric or `NULL`. People in each row.
#' @return Each is a matrix of clusters by the cohorts that are shown.
#' @noRd
cohort_moments <- function(variable, values, counts = NULL) {
  size <- length(variable$labels)
  sums <- core_moments(variable$cell, 2L * size * variable$clusters, values, as.double(counts))
  lapply(c(non_cases = 0, cases = size), function(start) {
    lapply(sums, function(x) {
      matrix(x, variable$clusters)[, start + which(variable$shown), drop = FALSE]
    })
  })
}

#' The errors in a variable's shown cohorts
#' @param is_positive Logical or numeric. Each row's verdict.
#' @inheritParams cohort_moments
#' @return A list: the variable's `name`; the cohorts' `labels`; the place of the `reference` among
#'   them; and `cases`, `missed`, `non_cases` and `false_alarms`, each by cluster and cohort.
#' @noRd
tally_errors <- function(variable, is_positive, counts = NULL) {
  sums <- cohort_moments(variable, is_positive, counts)
  list(
    name = variable$name, labels = variable$labels[variable$shown],
    reference = match(variable$reference, which(variable$shown)),
    cases = sums$cases$n, missed = sums$cases$n - sums$cases$sum,
    non_cases = sums$non_cases$n, false_alarms = sums$non_cases$sum
  )
}

# A row for each cohort, in which a small one has only its size.
count_table <- function(variable, tally) {
  counts <- lapply(tally[c("cases", "missed", "non_cases", "false_alarms")], function(x) {
    replace(rep(NA_real_, length(variable$labels)), variable$shown, colSums(x))
  })
  n <- ifelse(variable$shown, counts$cases + counts$non_cases, variable$sizes)
  do.call(new_table, c(list(variable = variable$name, cohort = variable$labels,
                            reference = variable$labels[variable$reference], n = n), counts))
}

# The rows of a table of counts that hold more than a size.
shown_cohorts <- function(counts) {
  list2DF(lapply(counts, `[`, !is.na(counts$cases)))
}
