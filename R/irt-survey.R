# Sampling weights, clusters and strata, as a model holds them.

is_weighted <- function(model) {
  !is.null(model$patterns$squared_weight)
}

# Kish's design effect, on the scale of the weights.
weight_unit <- function(model) {
  if (is_weighted(model)) sum(model$patterns$squared_weight) / sum(model$patterns$weight) else 1
}

# `unit` is the weight that becomes 1: one number, or one per pattern.
rescale_weights <- function(patterns, unit) {
  if (!is.null(patterns$squared_weight)) {
    patterns$weight <- patterns$weight / unit
    patterns$squared_weight <- patterns$squared_weight / unit^2
  }
  patterns
}

#' The design, with a `pattern`, `cluster` and `weight` for each pair of the two that occurs
#' @param survey List. From `read_survey()`.
#' @param patterns List. The patterns of its rows.
#' @param weights Numeric or `NULL`. From `row_mass()`.
#' @noRd
pattern_survey <- function(survey, patterns, weights) {
  pairs <- number_combinations(patterns$of_row, list(survey$cluster))
  first <- which(pairs == seq_along(pairs))
  survey[c("pattern", "cluster", "weight")] <- list(
    patterns$of_row[first], survey$cluster[first], sum_by(pairs, length(pairs), weights)[first]
  )
  with_freedom(survey, patterns$group[survey$pattern], survey$weight)
}

# That of some of the patterns.
survey_of_patterns <- function(survey, kept, group) {
  if (!is.null(survey)) {
    members <- which(survey$pattern %in% kept)
    survey[c("pattern", "weight")] <- list(match(survey$pattern[members], kept),
                                           survey$weight[members])
    with_freedom(subset_survey(survey, members), group[survey$pattern], survey$weight)
  }
}

design_freedom <- function(model) {
  reference_df(model$patterns[["survey"]])
}

# What multiplies the sampling error in each draw, to make it t-distributed. The golden ratio
# spreads the sizes evenly over any run of draws.
draw_scales <- function(count, freedom) {
  if (is.infinite(freedom)) {
    return(rep(1, count))
  }
  pmin(sqrt(freedom / stats::qchisq((seq_len(count) * 0.6180339887) %% 1, freedom)), 30)
}

#' Estimates with intervals and p-values from their standard errors
#' @param estimate,error Numeric.
#' @param freedom Number. From `design_freedom()`.
#' @noRd
wald_summary <- function(estimate, error, freedom) {
  reach <- stats::qt(0.975, freedom) * error
  list(estimate = estimate, std.error = error, conf.low = estimate - reach,
       conf.high = estimate + reach, p.value = 2 * stats::pt(-abs(estimate / error), freedom))
}

#' A statistic that takes people to be independent, as a chi-square under the model's design
#' @param statistic Number.
#' @param covariances List. The `naive` and the `sandwich` covariance of the contrasts.
#' @param model A `difkit_model`.
#' @param df Integer. The contrasts stand for those of answers that a group never gave, too.
#' @noRd
adjust_for_design <- function(statistic, covariances, model, df = nrow(covariances$naive)) {
  core_rao_scott(statistic, covariances$naive, covariances$sandwich, df, design_freedom(model))
}

time_words <- c("wave", "time", "timepoint", "visit", "occasion", "session", "phase", "period",
                "assessment", "followup", "year", "month", "week", "day")
person_names <- c("id", "pid", "subject", "participant", "patient", "person", "respondent")

#' How many people were seen, if the groups are the same people at different times; else `NULL`
#'
#' Couples and twins are clusters of one in each group too, so the columns' names have a say.
#' @param responses List. From `read_responses()`.
#' @noRd
count_repeated_people <- function(responses) {
  name <- responses$survey$names$clusters
  if (is.null(name) || length(responses$groups) < 2 || !is.null(responses$counts)) {
    return(NULL)
  }
  is_person <- sub("[ ._]?(id|no|nr|code)$", "", text_key(name)) %in% c("", person_names)
  if (is_person || is_named_like(responses$group_name, time_words)) {
    cluster <- responses$survey$cluster
    twice <- duplicated(number_combinations(responses$group, list(cluster)))
    if (mean(twice) < 0.05 && anyDuplicated(cluster[!twice])) length(unique(cluster))
  }
}

is_repeated <- function(model) {
  !is.null(model$data[["people"]])
}

# ", sampling weights, 90 clusters in 45 strata, with 45 degrees of freedom"
describe_sampling <- function(model) {
  survey <- model$patterns[["survey"]]
  freedom <- design_freedom(model)
  paste0(
    if (has_weights(model)) ", sampling weights",
    if (!is.null(survey)) paste0(", ", survey_phrase(survey)),
    if (isTRUE(freedom < survey$df)) {
      sprintf(" (%s in the group that has fewest)", format_count(freedom))
    },
    ""
  )
}

has_weights <- function(model) {
  is_weighted(model) && !identical(model$patterns$weight, model$patterns$squared_weight)
}
