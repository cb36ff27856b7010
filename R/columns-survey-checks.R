# Designs that give no variance, or whose meaning is unclear. The arguments are those of
# `read_survey()` and its steps.

fewest_survey_df <- 3L

# A design object's ids cannot be mended by editing a column.
has_id_columns <- function(sampling) {
  is.null(sampling$sampled)
}

check_counted_strata <- function(sampling, counts, call) {
  if (is.null(sampling$clusters) && any(counts$values > 1)) {
    abort(c(
      "With {.arg strata} and no {.arg clusters}, each row must be one person, but {.arg counts}
       makes some rows several.",
      i = if (length(counts$column) == 0) "Repeat each row as often as its count." else
        "To give each person a row, run {.code {expanding_code(counts$column[1], call)}}."
    ), "counted_strata", call)
  }
}

expanding_code <- function(position, call) {
  counts <- sprintf("%s[[%d]]", data_name(call), position)
  rows <- sprintf("rep(seq_along(%1$s), replace(%1$s, is.na(%1$s), 0))", counts)
  sprintf("%s; %s <- 1", subset_code(rows, call), counts)
}

# `absent` marks the distinct cells of `x` that hold no id, and `rows` the kept rows that have them.
check_ids_given <- function(x, absent, rows, call) {
  if (length(rows) > 0) {
    abort(c(
      "{.field {x$name}} is missing in {length(rows)} row{?s} with answers, first in row
       {rows[1]}.",
      i = if (!is.null(x$position)) "Fill it in or, to leave such rows out, run
        {.code {subset_code(paste0('!', rows_code(x, absent, call)), call)}}."
    ), "missing_cluster", call)
  }
}

#' Refuse ids that recur across strata, unless they look numbered within each
#'
#' Numbering afresh repeats nearly every id outside the largest stratum. If few repeat, or most
#' have one row in a stratum, they are more likely people who were seen in two.
#' @noRd
check_nesting <- function(units, sampling, call) {
  again <- if (has_id_columns(sampling) && !is.null(sampling$strata)) duplicated(units$id)
  if (!any(again)) {
    return()
  }
  could_repeat <- length(again) - max(tabulate(units$stratum))
  if (sum(again) < could_repeat / 2 || mean(tabulate(units$of_row) == 1) > 0.5) {
    abort(c(
      "{.field {sampling$clusters$name}} has ids in more than one stratum of
       {.field {sampling$strata$name}}, such as
       {.val {id_cells(sampling$clusters$column)[units$first[again][1]]}}.",
      i = "If an id means the same cluster everywhere, give it one stratum, or pass
           {.code strata = NULL}.",
      i = "If ids are numbered within strata, run
           {.code {edit_code(nesting_code(sampling, call), call)}}."
    ), "crossed_clusters", call)
  }
}

nesting_code <- function(sampling, call) {
  sprintf("%1$s <- interaction(%2$s, %1$s, drop = TRUE)", column_code(sampling$clusters, call),
          column_code(sampling$strata, call))
}

check_lone_clusters <- function(survey, units, sizes, sampling, call) {
  lone <- which(sizes$sampled == 1 & sizes$unsampled > 0)
  lone <- if (length(lone) > 0 && length(sizes$sampled) > 1) intersect(lone, used_strata(survey))
  if (length(lone) == 0) {
    return()
  }
  labels <- id_cells(sampling$strata$column)[sizes$first]
  abort(c(
    "In {.field {sampling$strata$name}}, {cli::qty(length(lone))}strat{?um/a}
     {join_words(sort(labels[lone], method = 'radix'))} {cli::qty(length(lone))}{?has/have} only one
     cluster, which gives no variance.",
    i = if (!has_id_columns(sampling)) "Merge similar strata before you make the design." else
      "Merge similar strata, as with
       {.code {merging_code(labels, lone, units, sizes, sampling, call)}}.",
    i = "If these data are part of a sample, pass all of it, with a weight of 0 for the other rows,
         or a subset of its design."
  ), "lone_cluster", call)
}

# Lone clusters join each other or, if there is only one, the smallest other stratum.
merging_code <- function(labels, lone, units, sizes, sampling, call) {
  ranked <- order(!seq_along(labels) %in% lone, sizes$sampled, labels, method = "radix")
  merged <- ranked[seq_len(max(length(lone), 2))]
  strata <- c(sampling$strata, list(cells = labels))
  merge <- sprintf("%s[%s] <- %s", column_code(strata, call), rows_code(strata, merged, call),
                   as_typed(labels[merged[1]], is.character(labels)))
  edit_code(paste(c(if (anyDuplicated(units$id)) nesting_code(sampling, call), merge),
                  collapse = "; "), call)
}

# `groups` names those that `survey` has been cut down to, if it has.
check_enough_clusters <- function(survey, call, groups = NULL) {
  strata <- used_strata(survey)
  who <- if (is.null(groups)) "the people with answers" else join_words(quote_text(groups))
  if (survey$df < fewest_survey_df) {
    abort(c(
      "Too few clusters to test anything: {who} are in {length(strata)}, which leaves {survey$df}
       degree{?s} of freedom. It takes {fewest_survey_df}.",
      i = unclustered_hint(call)
    ), "too_few_clusters", call)
  }
  if (all(survey$scale[strata] == 0)) {
    abort(c("By its finite population correction the design is a census, with no sampling error.",
            i = "To speak of people like these, make the design without {.arg fpc}."),
          "unsupported_design", call)
  }
  survey
}

#' Refuse a group that lies in one cluster, since nothing tells the two apart
#' @param survey List from `read_survey()`, or `NULL`.
#' @param groups List from `form_groups()`.
#' @param call Environment. The user's call.
#' @noRd
check_groups_span_clusters <- function(survey, groups, call) {
  if (is.null(survey)) {
    return()
  }
  size <- length(groups$labels)
  last <- replace(integer(size), groups$index, survey$cluster)
  confined <- tabulate(groups$index[survey$cluster != last[groups$index]], size) == 0
  if (any(confined)) {
    abort(c(
      "Everyone in group {.val {groups$labels[confined][1]}} is in one cluster, so a difference
       between groups cannot be told from one between clusters.",
      i = unclustered_hint(call)
    ), "too_few_clusters", call)
  }
}

unclustered_hint <- function(call) {
  paste("For results that speak of these clusters only, and not of others like them,",
        if (is_design_object(given_data(call))) "make the design with {.code ~1} as its ids." else
          "pass {.code clusters = NULL}.")
}
