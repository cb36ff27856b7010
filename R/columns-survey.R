# The clusters and strata of a sample, from columns or from a design object.

#' The columns that `clusters` and `strata` name
#' @param data A data frame or matrix.
#' @param names Character. Its column names.
#' @param clusters,strata The user's arguments.
#' @param call Environment. The user's call.
#' @return `NULL`, or a list: `clusters` and `strata`, each `NULL` or a list of its `name`,
#'   `position` and `column`. A design object gives no positions, but adds for each row how many
#'   clusters were `sampled` in its stratum, and perhaps from what `population`.
#' @noRd
find_sampling <- function(data, names, clusters, strata, call) {
  find <- function(x, arg) {
    if (!is.null(x)) {
      position <- match_column(x, names, arg, call)
      list(name = names[position], position = position, column = pull_column(data, position))
    }
  }
  sampling <- list(clusters = find(clusters, "clusters"), strata = find(strata, "strata"))
  check_distinct_roles(sampling_positions(sampling), names, call)
  if (length(c(clusters, strata)) > 0) sampling
}

sampling_positions <- function(sampling) {
  c(clusters = sampling$clusters$position, strata = sampling$strata$position)
}

#' The design of the kept rows
#' @param sampling List from `find_sampling()`, or `NULL`.
#' @param rows Integer. The kept rows.
#' @param n_rows Integer. The rows of the data.
#' @param counts List from `read_amounts()`, or `NULL`.
#' @param missing List from `read_missing()`.
#' @param call Environment. The user's call.
#' @return `NULL`, or a list.
#' * `cluster`: each kept row's place among all of the design's clusters.
#' * `stratum`: each cluster's stratum, also for those with no kept row.
#' * `scale`: each stratum's n / (n - 1), times any finite population correction. It is 0 for one
#'   cluster that was certain to be drawn, or has no kept row.
#' * `df`: clusters with a kept row, less strata with one.
#' * `names`: the `clusters` and `strata` columns, each a string or `NULL`.
#' @noRd
read_survey <- function(sampling, rows, n_rows, counts, missing, call) {
  if (is.null(sampling)) {
    return(NULL)
  }
  check_counted_strata(sampling, counts, call)
  ids <- read_ids(sampling$clusters, rows, missing, call) %||% seq_len(n_rows)
  strata <- read_ids(sampling$strata, rows, missing, call) %||% rep(1L, n_rows)
  if (!is.null(counts)) {
    ids[counts$values == 0] <- NA
  }
  units <- nest_clusters(ids, strata)
  check_nesting(units, sampling, call)
  sizes <- stratum_sizes(units, sampling)
  survey <- list(cluster = units$of_row[rows], stratum = with_dropped_clusters(units, sizes),
                 scale = ifelse(sizes$sampled > 1, sizes$unsampled / (1 - 1 / sizes$sampled), 0))
  check_lone_clusters(survey, units, sizes, sampling, call)
  names <- list(clusters = sampling$clusters$name, strata = sampling$strata$name)
  check_enough_clusters(c(survey, list(df = survey_df(survey), names = names)), call)
}

# A number for each row's id, or NA. Ids are not labels: "a1" and "A1", or "01" and "1", differ.
read_ids <- function(x, rows, missing, call) {
  if (is.null(x)) {
    return(NULL)
  }
  check_plain_column(x$column, x$name, call)
  cells <- id_cells(x$column)
  x$cells <- unique(cells)
  keys <- if (is.character(cells)) clean_text(x$cells) else x$cells
  absent <- is.na(keys) | is_coded_missing(x$cells, x$column, missing$columns[[x$name]])
  if (is.character(keys)) {
    absent <- absent | keys %in% c("", "NA") & !is_kept(c(x, missing["keep"]))
  }
  ids <- replace(match(keys, keys), absent, NA)[match(cells, x$cells)]
  check_ids_given(x, absent, rows[is.na(ids[rows])], call)
  ids
}

# As doubles, long ids would run together.
id_cells <- function(column) {
  if (inherits(column, "integer64")) bit64::as.character.integer64(column) else all_cells(column)
}

#' Number the distinct pairs of id and stratum
#' @param ids,strata Integer, one per row, or `NA`.
#' @return A list: each row's cluster (`of_row`); each cluster's `first` row, `id` and `stratum`.
#' @noRd
nest_clusters <- function(ids, strata) {
  pairs <- ids + as.double(length(ids)) * strata
  first <- which(!duplicated(pairs) & !is.na(pairs))
  list(of_row = match(pairs, pairs[first]), first = first, id = ids[first],
       stratum = match(strata[first], unique(strata[first])))
}

# For each stratum: its `first` row, its clusters that are `present` in the data and that were
# `sampled`, and the share of its population that is `unsampled`.
stratum_sizes <- function(units, sampling) {
  present <- tabulate(units$stratum)
  first <- units$first[!duplicated(units$stratum)]
  sampled <- pmax(present, sampling$sampled[first] %||% 0)
  list(first = first, present = present, sampled = sampled,
       unsampled = 1 - sampled / unname(sampling$population[first] %||% Inf))
}

# The clusters that a subset of a design has dropped come last.
with_dropped_clusters <- function(units, sizes) {
  c(units$stratum, rep(seq_along(sizes$sampled), sizes$sampled - sizes$present))
}

# The stratum of each cluster that has a kept row.
used_strata <- function(survey) {
  survey$stratum[tabulate(survey$cluster, length(survey$stratum)) > 0]
}

survey_df <- function(survey) {
  strata <- used_strata(survey)
  length(strata) - sum(tabulate(strata) > 0)
}

#' The design of some of the kept rows. It keeps every cluster
#' @param survey List from `read_survey()`, or `NULL`.
#' @param rows Integer. Places among the kept rows.
#' @noRd
subset_survey <- function(survey, rows) {
  if (!is.null(survey)) {
    survey$cluster <- survey$cluster[rows]
    survey$df <- survey_df(survey)
  }
  survey
}

#' A design in words, as "90 clusters (psu) in 45 strata (area), with 45 degrees of freedom"
#' @param survey List from `read_survey()`. Its `cluster` is not needed.
#' @noRd
survey_phrase <- function(survey, with_names = TRUE) {
  named <- function(text, name) paste0(text, if (with_names) sprintf(" (%s)", name))
  strata <- length(survey$scale)
  unit <- if (is.null(survey$names$clusters)) "row" else "cluster"
  paste0(
    named(count_of(length(survey$stratum), unit), survey$names$clusters),
    if (strata > 1) named(paste(" in", format_count(strata), "strata"), survey$names$strata),
    ", with ", format_count(survey$df), " degrees of freedom"
  )
}
