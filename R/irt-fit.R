#' Fit an item response model to one or more groups
#'
#' Marginal maximum likelihood, by Newton's method, with standard errors from the observed
#' information (the sandwich, under sampling weights). The reference group's trait has mean 0 and
#' SD 1. Anchors have the same parameters in every group, and give each other group a mean and an SD
#' on that scale.
#'
#' @inheritParams difkit_data
#' @param anchors Item names or positions among the items, or a result of [find_anchors()]. `NULL`
#'   shares every item between the groups; `character()` shares none, so that each group is fitted
#'   alone on its own scale.
#' @param model String. `"auto"` and `"graded"` give binary items the 2PL and longer ones the graded
#'   response model; `"gpcm"` gives those the generalised partial credit model; `"2pl"` insists on
#'   binary items; `"1pl"` has one slope for all items (for longer items, the partial credit model).
#' @param density String. `"flexible"` estimates the shape of each group's trait distribution.
#'   `"normal"` is the usual assumption, and invents DIF in samples that mix cases and controls.
#' @param control List. `max_iterations` (200), and `tolerance` (1e-8): the gain in log-likelihood
#'   below which the search stops.
#' @return A `difkit_model`: see [difkit_model] for its methods. Its `status` is `"converged"`,
#'   `"runaway"` (the data set no limit on an item's parameter, or a group's mean or SD; the rest is
#'   usable), `"singular"` or `"not converged"`. All but the first raise a warning.
#' @seealso [fit_dif()] for the whole analysis, and `vignette("methods")`.
#' @export
#' @examples
#' model <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' model
#' head(item_parameters(model))
fit_irt <- function(data, group = NULL, anchors = NULL, items = NULL, reference = NULL,
                    model = c("auto", "1pl", "2pl", "graded", "gpcm"),
                    density = c("flexible", "normal"), weights = NULL, counts = NULL,
                    reverse = NULL, missing = NULL, control = list()) {
  call <- environment()
  model <- match_choice(model)
  density <- match_choice(density)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing)
  study <- new_study(responses, model, density, control, call)
  warn_about_model(fit_anchored(study, anchors, call))
}

#' The data as the core takes them, with all that a model keeps of them
#' @param responses List. From `read_responses()`.
#' @param model,density,control As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @noRd
new_study <- function(responses, model, density, control, call) {
  control <- read_control(control, call)
  design <- new_design(responses, model, density, call)
  check_group_sizes(responses, call)
  list(
    design = design, patterns = collapse_patterns(responses, design), control = control,
    data = responses[c("group_name", "n", "rows", "n_rows", "left_out", "notes", "coding")],
    simulated = responses$simulated
  )
}

study_of <- function(model) {
  unclass(model)[c("design", "patterns", "control", "data", "simulated")]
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
  patterns <- core_patterns(responses$codes, responses$group, design, core_runtime("Reading"))
  total <- function(amounts) sum_by(patterns$of_row, length(patterns$group), amounts)
  if (is.null(responses$weights)) {
    return(c(patterns, list(weight = total(responses$counts), squared_weight = NULL)))
  }
  weighted <- responses$weights * (responses$counts %||% 1)
  c(patterns, list(weight = total(weighted), squared_weight = total(weighted * responses$weights)))
}

is_weighted <- function(model) {
  !is.null(model$patterns$squared_weight)
}

#' Fit a study with anchors as the user gave them
#'
#' Anchors that were chosen from these same answers keep their `selection`, for the intervals.
#' @param study List. From `new_study()`.
#' @param anchors As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @noRd
fit_anchored <- function(study, anchors, call) {
  items <- study$design$items
  selection <- NULL
  if (inherits(anchors, "difkit_anchors")) {
    check_format(anchors, call)
    if (same_answers(anchors$separate, study)) selection <- anchors
    anchors <- anchors$anchors
  }
  chosen <- seq_along(items) %in% match_items(anchors %||% items, items, "anchors", call)
  check_linked(study$design, chosen, call)
  model <- fit_unless_known(study, chosen, selection[["model"]])
  selection$model <- NULL
  model$selection <- selection
  model
}

# `known` is `NULL`, or an earlier model that may be the very one wanted.
fit_unless_known <- function(study, is_anchor, known) {
  same <- identical(known$is_anchor, is_anchor) && identical(study_of(known), study)
  if (same) known else new_model(study, is_anchor)
}

same_answers <- function(x, y) {
  tallies <- function(study) sort(unlist(study$design$tallies))
  setequal(x$design$items, y$design$items) && identical(tallies(x), tallies(y))
}

#' The one constructor of a model
#' @param study List. From `new_study()`.
#' @param is_anchor Logical, one per item.
#' @noRd
new_model <- function(study, is_anchor) {
  model <- c(study, list(is_anchor = is_anchor, anchors = study$design$items[is_anchor]))
  control <- study$control
  fit <- core_fit(model, control$tolerance, control$max_iterations, core_runtime("Fitting"))
  model <- c(model, fit)
  new_result(c(model, model_status(model)), "difkit_model")
}

# The groups that a chain of anchors joins to the reference.
linked_groups <- function(design, is_anchor) {
  shared <- crossprod(design$modelled[is_anchor, , drop = FALSE]) > 0
  reached <- seq_along(design$groups) == 1
  for (step in seq_along(reached)[-1]) {
    reached <- reached | drop(shared %*% reached) > 0
  }
  reached
}

check_linked <- function(design, is_anchor, call) {
  apart <- design$groups[!linked_groups(design, is_anchor)]
  if (any(is_anchor) && length(apart) > 0) {
    abort(c(
      "No anchor links {.val {apart}} to the reference, {.val {design$groups[1]}}.",
      i = "An anchor must have answers that vary in both groups."
    ), "unlinked_group", call)
  }
}
