#' The data as the core takes them, with all that a model keeps of them
#' @param responses List. From `read_responses()`.
#' @param model,density,control As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @noRd
new_study <- function(responses, model, density, control, call) {
  control <- read_control(control, call)
  check_group_sizes(responses, call)
  design <- new_design(responses, model, density, call)
  list(
    design = design, patterns = collapse_patterns(responses, design), control = control,
    data = c(responses[c("group_name", "n", "rows", "n_rows", "left_out", "notes", "coding",
                         "simulated")], people = count_repeated_people(responses))
  )
}

study_of <- function(model) {
  unclass(model)[c("design", "patterns", "control", "data")]
}

#' The study of two of the groups, as it would be had there been no others
#' @param study List. From `new_study()`.
#' @param groups Integer. Their places; the first becomes the reference.
#' @noRd
pair_study <- function(study, groups) {
  design <- study$design
  design$groups <- design$groups[groups]
  design$tallies <- lapply(design$tallies, function(tally) tally[groups, , drop = FALSE])
  design[c("modelled", "used")] <- lapply(design[c("modelled", "used")], function(x) x[, groups])
  design$obstacle <- design_obstacles(design)
  kept <- which(study$patterns$group %in% groups)
  patterns <- list(
    categories = matrix(study$patterns$categories, length(design$items))[, kept],
    group = match(study$patterns$group[kept], groups), weight = study$patterns$weight[kept],
    squared_weight = study$patterns$squared_weight[kept],
    covariates = study$patterns$covariates[, kept, drop = FALSE]
  )
  patterns$survey <- survey_of_patterns(study$patterns[["survey"]], kept, patterns$group)
  columns <- independent_columns(patterns)
  patterns$covariates <- patterns$covariates[columns, , drop = FALSE]
  design$covariate_columns <- design$covariate_columns[columns]
  n <- study$data$n[groups]
  list(design = design, patterns = rescale_weights(patterns, sum(patterns$weight) / sum(n)),
       control = study$control, data = list(n = n))
}

# Two groups alone may lack a level of a covariate.
independent_columns <- function(patterns) {
  if (nrow(patterns$covariates) == 0) {
    return(integer())
  }
  basis <- qr(cbind(1, patterns$group, t(patterns$covariates)), tol = 1e-5)
  setdiff(basis$pivot[seq_len(basis$rank)], 1:2) - 2L
}

read_control <- function(control, call) {
  defaults <- list(max_iterations = 200L, tolerance = 1e-8)
  if (!is.list(control) || sum(names(control) %in% names(defaults)) < length(control)) {
    abort("{.arg control} must be a list with any of {.field {names(defaults)}}.",
          "bad_argument", call)
  }
  defaults[names(control)] <- control
  check_number(defaults$max_iterations, 1, 1e5, TRUE, "control$max_iterations", call)
  check_number(defaults$tolerance, 0, 1e-3, FALSE, "control$tolerance", call)
  defaults
}

collapse_patterns <- function(responses, design) {
  values <- covariate_values(responses$covariates)
  strata <- number_combinations(responses$group, values)
  found <- core_patterns(responses$codes, responses$group, strata, design, core_runtime("Reading"))
  patterns <- list(categories = found$categories, group = responses$group[found$first_row],
                   of_row = found$of_row, values = lapply(values, `[`, found$first_row))
  patterns$covariates <- covariate_matrix(design$covariates, patterns$values, patterns$group)
  c(patterns, pattern_weights(responses, patterns))
}

# Each pattern's `weight` and `squared_weight`, and any `survey`. Clusters alone call for the
# sandwich too, so they have weights of 1.
pattern_weights <- function(responses, patterns) {
  total <- function(amounts) sum_by(patterns$of_row, length(patterns$group), amounts)
  mass <- row_mass(responses)
  c(
    list(weight = total(mass),
         squared_weight = if (is_design_based(responses)) total(row_mass(responses, 2))),
    if (!is.null(responses$survey)) list(survey = pattern_survey(responses$survey, patterns, mass))
  )
}

# Patterns by items, as the `codes` of `read_responses()`.
pattern_codes <- function(patterns) {
  matrix(patterns$categories, length(patterns$group), byrow = TRUE)
}

#' A study's answer patterns, in the form of `read_responses()`
#'
#' A row is a pattern or, under a survey design, a pattern in one cluster. With weights, its
#' `counts` and `weights` are those that give its sums of weights and of squared weights.
#' @param study List. From `new_study()`, or a model.
#' @noRd
pattern_responses <- function(study) {
  patterns <- study$patterns
  survey <- patterns$survey
  rows <- survey$pattern %||% seq_along(patterns$group)
  weights <- if (is_weighted(study) && is.null(survey)) patterns$squared_weight / patterns$weight
  responses <- list(
    items = study$design$items, values = lapply(study$design$categories, seq_len),
    codes = pattern_codes(patterns)[rows, , drop = FALSE], group = patterns$group[rows],
    groups = study$design$groups, n = study$data$n, weights = weights,
    counts = (survey$weight %||% patterns$weight) / (weights %||% 1), survey = survey
  )
  c(responses, list(tallies = tally_mass(responses)))
}
