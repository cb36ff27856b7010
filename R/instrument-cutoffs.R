# A key's cut-offs: for each person when data are scored, and for the fit that follows.

#' The cut-off of each row
#' @param key A `difkit_instrument`.
#' @param group The user's argument.
#' @param missing List from `read_missing()`.
#' @return A list: the `low` and the `high` cut-off, which differ where the group is missing, and
#'   the name of the `group` column that they go by.
#' @noRd
row_cutoffs <- function(key, group, data, names, missing, call) {
  cutoff <- key$cutoff
  if (length(cutoff) < 2) {
    return(list(low = unname(cutoff), high = unname(cutoff)))
  }
  if (length(group) != 1) {
    abort(c(
      "The cut-off of the {key$name} differs by group: {.val {names(cutoff)}}.",
      i = "Name the column that holds them in {.arg group}, or give one {.arg cutoff} for all."
    ), "bad_argument", call)
  }
  position <- match_items(group, names, "group", call, "column")
  column <- read_group_columns(data, position, names[position], missing, NULL, call)[[1]]
  check_strays(list(column$scan), missing, call)
  own <- level_cutoffs(column, cutoff)[column$index]
  check_groups_have_cutoffs(column, own, key, call)
  list(low = replace(own, is.na(own), min(cutoff)), high = replace(own, is.na(own), max(cutoff)),
       group = names[position])
}

# For each level of a group column, its cut-off or `NA`.
level_cutoffs <- function(column, cutoff) {
  own <- rep(NA_real_, length(column$keys))
  for (k in seq_along(cutoff)) {
    own[has_level(column, text_key(names(cutoff)[k]))] <- cutoff[[k]]
  }
  own
}

check_groups_have_cutoffs <- function(column, own, key, call) {
  unknown <- column$labels[sort(unique(column$index[is.na(own)]))]
  if (length(unknown) > 0) {
    abort(c(
      "The {key$name} has no cut-off for {.val {unknown}} in {.field {column$name}}.",
      x = "It has {join_words(sprintf('%s for %s', key$cutoff, quote_text(names(key$cutoff))))}.",
      i = "Give {.arg cutoff} a number for each of {.val {column$labels}}, under that name."
    ), "unknown_name", call)
  }
}

#' Who screens positive. It is `NA` only where the missing answers or group could change it.
#' @param scores List. The points of each item of the key.
#' @param total Integer. Their sum, or `NA`.
#' @param cutoffs List. From `row_cutoffs()`.
#' @noRd
screen_totals <- function(scores, total, cutoffs, key) {
  open <- which(is.na(total))
  bound <- function(extreme) {
    if (length(open) == 0) {
      return(total)
    }
    replace(total, open, Reduce(`+`, lapply(summed_items(key), function(j) {
      points <- scores[[j]][open]
      replace(points, is.na(points), extreme(key$points[j, ], na.rm = TRUE))
    })))
  }
  higher <- key_direction(key) == "higher"
  surely <- if (higher) bound(min) >= cutoffs$high else bound(max) <= cutoffs$low
  perhaps <- if (higher) bound(max) >= cutoffs$low else bound(min) <= cutoffs$high
  replace(surely, perhaps & !surely, NA)
}

#' The cut-off and direction that scored data bring to a fit
#'
#' The direction holds for any of the key's items, while they hold its points. The cut-off needs all
#' of them, and where it differs by group it is the reference's.
#' @param data The user's data.
#' @param responses List. From `read_responses()`.
#' @param reverse The user's argument. Reversed items no longer add up to the key's total.
#' @return A list with `cutoff`, `direction` and a `note`, any of which may be `NULL`.
#' @noRd
scored_rule <- function(data, responses, reverse) {
  data <- variables_of(data)
  rule <- attr(data, "scored_rule", exact = TRUE)
  scored <- attr(data, "scored_items", exact = TRUE)
  items <- responses$items[responses$summed]
  values <- responses$values[responses$summed]
  if (!all(length(reverse) == 0, items %in% scored, unlist(values) %in% rule$points)) {
    return(list())
  }
  cutoff <- if (all(scored %in% items)) reference_cutoff(rule, responses)
  # No one in a small sample may have given the answers that the cut-off needs.
  reachable <- tryCatch(isTRUE(check_cutoff(cutoff, values, NULL, rule$direction) == cutoff),
                        difkit_bad_cutoff = function(error) FALSE)
  list(cutoff = if (reachable) cutoff, direction = rule$direction,
       note = if (reachable && length(unique(rule$cutoff)) > 1) {
         sprintf("The key's cut-off differs by group. All are judged at the reference's, %s.",
                 cutoff)
       })
}

reference_cutoff <- function(rule, responses) {
  if (length(rule$cutoff) < 2) {
    unname(rule$cutoff)
  } else if (identical(rule$group, responses$group_name)) {
    level_cutoffs(responses$coding$groups$columns[[1]], rule$cutoff)[1]
  }
}
