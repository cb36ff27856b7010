# The weights and clusters of `responses`, a list from `read_responses()`, as analyses use them.

is_design_based <- function(responses) {
  !is.null(responses$weights) || !is.null(responses$survey)
}

# Each row's weight times its people, or NULL if all are 1. Variances also need squared weights.
row_mass <- function(responses, power = 1) {
  if (is.null(responses$weights)) responses$counts else
    responses$weights^power * (responses$counts %||% 1)
}

# For each item, the sums of `mass` by group and category.
tally_mass <- function(responses, mass = row_mass(responses)) {
  core_tally_codes(responses$codes, lengths(responses$values), responses$group,
                   length(responses$groups), as.double(mass))
}

#' How some rows were drawn, as the core takes it
#' @param responses List from `read_responses()`.
#' @param rows Integer. Places among the kept rows.
#' @return `NULL` without weights, clusters or strata.
#' @noRd
sampling_of <- function(responses, rows = seq_along(responses$group)) {
  if (is_design_based(responses)) {
    weights <- responses$weights[rows] %||% rep(1, length(rows))
    mass <- weights * (responses$counts[rows] %||% 1)
    survey <- responses$survey
    list(weight = mass, squared_weight = mass * weights, cluster = as.integer(survey$cluster[rows]),
         stratum = as.integer(survey$stratum), scale = as.double(survey$scale))
  }
}

#' Adds to a design the `freedom` of t and F references
#'
#' It is the design's `df`, unless some group lies in fewer clusters, counted by their weight as
#' Kish does.
#' @param survey List from `read_survey()`.
#' @param group,mass Each row's group, and its weight or `NULL`.
#' @noRd
with_freedom <- function(survey, group, mass) {
  cells <- number_combinations(group, list(survey$cluster))
  first <- which(cells == seq_along(cells))
  weights <- sum_by(cells, length(cells), mass)[first]
  sums <- rowsum(cbind(weights, weights^2), group[first])
  survey$freedom <- max(min(survey$df, round(sums[, 1]^2 / sums[, 2]) - 1), 1)
  survey
}

# With weights alone, t and F references become normal and chi-square ones.
reference_df <- function(survey) {
  survey$freedom %||% Inf
}

#' A sentence for `print()` on the weights and the design, or `NULL`
#' @param responses List from `read_responses()`.
#' @param what String. What allows for them, in the plural.
#' @noRd
sampling_note <- function(responses, what) {
  if (is_design_based(responses)) {
    survey <- responses$survey
    parts <- c(if (!is.null(responses$weights)) "sampling weights",
               if (!is.null(survey)) paste("a design of", survey_phrase(survey)))
    sprintf("%s allow for %s.", what, join_words(parts))
  }
}
