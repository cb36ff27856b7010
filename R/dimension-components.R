#' One group's answers and their polychoric correlations, on the items that have them all
#' @param responses List from `read_responses()`.
#' @param g Integer. The group.
#' @return A list: `items`, `codes`, `counts`, `weights`, `people`, `margins`, the matrices
#'   `correlations`, `precision` and `pair_people`, the group's `survey`, and `notes`.
#' @noRd
correlate_group <- function(responses, g) {
  found <- polychoric_pairs(responses, g)
  rows <- found$rows
  varies <- has_two_answers(found$margins)
  pairs <- lapply(found$pairs, function(matrix) matrix[varies, varies, drop = FALSE])
  items <- responses$items[varies]
  dimnames(pairs$values) <- list(items, items)
  kept <- keep_linked_items(pairs$people > 0)
  pairs <- lapply(pairs, function(matrix) matrix[kept, kept, drop = FALSE])
  list(
    items = items[kept], codes = responses$codes[rows, which(varies)[kept], drop = FALSE],
    counts = responses$counts[rows], weights = responses$weights[rows], people = responses$n[g],
    margins = found$margins[varies][kept], correlations = pairs$values, pair_people = pairs$people,
    precision = pairs$precision, survey = subset_survey(responses$survey, rows),
    notes = c(
      note_on(responses$items[!varies], "Left out %s, with no answers or only one kind."),
      note_on(items[!kept], "Left out %s, which too few people answered along with other items."),
      note_on(pair_names(pairs$filled, items[kept]), "Put half a person in an empty cell of %s."),
      note_on(pair_names(abs(pairs$values) > 0.998, items[kept]), "Perfect correlation: %s.")
    )
  )
}

has_two_answers <- function(margins) {
  vapply(margins, function(margin) length(margin$codes) > 1, NA)
}

#' One group's polychoric correlations, on all items
#' @inheritParams correlate_group
#' @return A list with the group's `rows`, each item's `margins`, and `pairs`. Those are matrices of
#'   items by items: the `values`, their `precision`, the `people` who answered both, and whether an
#'   empty cell was `filled`. All are 0 where there is no estimate.
#' @noRd
polychoric_pairs <- function(responses, g) {
  rows <- which(responses$group == g)
  sampling <- group_sampling(responses, rows, responses$n[g])
  margins <- lapply(group_tallies(responses, g, rows, sampling), item_margin)
  varies <- has_two_answers(margins)
  correlate <- if (is.null(sampling)) core_polychoric else core_weighted_polychoric
  pairs <- correlate(responses$codes[rows, varies, drop = FALSE],
                     sampling %||% as.double(responses$counts[rows]), margins[varies],
                     core_runtime("Correlating"))
  both <- outer(varies, varies, `&`)
  list(rows = rows, margins = margins,
       pairs = lapply(pairs, function(known) replace(both, both, known)))
}

# As `sampling_of()`, with weights that sum to the group's `people`.
group_sampling <- function(responses, rows, people) {
  sampling <- sampling_of(responses, rows)
  if (!is.null(sampling)) {
    unit <- sum(sampling$weight) / people
    sampling$weight <- sampling$weight / unit
    sampling$squared_weight <- sampling$squared_weight / unit^2
  }
  sampling
}

# For each item, the group's people or weight in each category.
group_tallies <- function(responses, g, rows, sampling) {
  tallies <- if (is.null(sampling)) responses$tallies else
    tally_mass(responses, replace(numeric(length(responses$group)), rows, sampling$weight))
  lapply(tallies, function(tally) tally[g, ])
}

#' The categories that a group uses, and where they part on a standard normal variable
#' @param tally Numeric. People in each of the item's categories.
#' @noRd
item_margin <- function(tally) {
  people <- tally[tally > 0]
  below <- cumsum(people)[-length(people)] / sum(people)
  list(codes = which(tally > 0) - 1L, people = people, below = below,
       thresholds = stats::qnorm(below))
}

# Drops the item that lacks the most correlations until none is lacking. Any value put in their
# place would itself decide the number of dimensions.
keep_linked_items <- function(known) {
  diag(known) <- TRUE
  kept <- rep(TRUE, nrow(known))
  lacking <- rowSums(!known)
  while (any(lacking[kept] > 0)) {
    worst <- which.max(lacking * kept)
    kept[worst] <- FALSE
    lacking <- lacking - !known[, worst]
  }
  kept
}

pair_names <- function(chosen, items) {
  pairs <- which(chosen & upper.tri(chosen), arr.ind = TRUE)
  sprintf("%s by %s", items[pairs[, 1]], items[pairs[, 2]])
}

#' Eigenvalues, parallel analysis and MAP
#' @param sample List from `correlate_group()`.
#' @param replications,seed Integers.
#' @return A list: the table `eigenvalues`, the counts `parallel` and `map`, and `notes`.
#' @noRd
count_components <- function(sample, replications, seed) {
  if (length(sample$items) < 3) {
    return(list(
      eigenvalues = component_table(numeric(), numeric(), numeric()),
      parallel = NA_integer_, map = NA_integer_, notes = "Fewer than three items are left to check."
    ))
  }
  found <- core_components(sample$correlations, sample$pair_people, sample$margins, sample$people,
                           replications, seed, core_runtime("Shuffling answers"),
                           sample$survey$df %||% 0L)
  chance <- apply(found$chance, 1, stats::quantile, probs = 0.95, names = FALSE)
  list(
    eigenvalues = component_table(found$eigenvalues, chance, c(found$map, NA)),
    parallel = as.integer(sum(cumprod(found$eigenvalues > chance))), map = which.min(found$map),
    notes = c(
      if (min(found$eigenvalues) < 1e-8) {
        "The correlations are not positive definite, and were smoothed for MAP."
      },
      if (isTRUE(sample$survey$df < fewest_survey_df)) {
        "There are too few clusters to trust the chance levels."
      }
    )
  )
}

component_table <- function(eigenvalue, chance, map) {
  new_table(component = seq_along(eigenvalue), eigenvalue = eigenvalue, chance = chance, map = map)
}
