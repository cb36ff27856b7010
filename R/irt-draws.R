max_draws <- 1e5

check_draws <- function(draws, call = parent.frame()) {
  check_number(draws, 0, max_draws, whole = TRUE, call = call)
  if (draws > 0 && draws < 20) {
    abort("{.arg draws} must be 0, or at least 20 for an interval.", "bad_argument", call)
  }
}

# How many draws a fit's own tables rest on.
own_draws <- function(model) {
  if (has_posterior(model)) {
    return(model[["options"]]$draws %||% 0)
  }
  ncol(model$results$draws[[1]]) %||% 0
}

# The number that the user asked for, or else the fit's own, or else 1,000.
count_draws <- function(model, draws, call = parent.frame()) {
  if (is.null(draws)) {
    return(if (own_draws(model) > 0) own_draws(model) else 1000)
  }
  check_draws(draws, call)
  draws
}

#' Draws of the parameters
#'
#' There are none when every item is a known anchor: the groups' curves are then equal by
#' assumption, not by evidence.
#' @param model A `difkit_model`.
#' @param count Integer. How many.
#' @return `NULL`, or for each group a list with its columns of the calibration in `focal`, those
#'   that the `reference` has beside it, and the covariates' `effects`.
#' @noRd
parameter_draws <- function(model, count) {
  if (count == 0 || is_equal_by_assumption(model)) {
    return(NULL)
  }
  kept <- model$results$draws
  if (isTRUE(ncol(kept[[1]]) == count)) {
    split_draws(model, kept)
  } else if (chooses_anchors(model)) {
    posterior_draws(model, count)
  } else {
    split_draws(model, normal_draws(model, count))
  }
}

posterior_draws <- function(model, count) {
  posterior <- if (count <= link_draws) model[["posterior"]]
  posterior <- posterior %||% new_posterior(study_of(model), max(count, link_draws))
  main <- main_pair(posterior)
  spaced <- function(draws) draws[, round(seq(1, ncol(draws), length.out = count)), drop = FALSE]
  effects <- stack_effects(lapply(posterior$covariates, function(x) spaced(x$focal)), count)
  lapply(c(list(replace(main, "focal", main["reference"])), posterior$pairs), function(pair) {
    c(lapply(pair[c("reference", "focal")], spaced), list(effects = effects))
  })
}

# For each column of the calibration, a column per draw.
normal_draws <- function(model, count) {
  core_draws(model, draw_scales(count, design_freedom(model)), canonical_order(model),
             analysis_seed, core_runtime("Drawing"))
}

split_draws <- function(model, columns) {
  effects <- stack_effects(columns[covariate_places(model$design)], ncol(columns[[1]]))
  lapply(columns[group_places(model$design)], function(focal) {
    list(reference = columns[[1]], focal = focal, effects = effects)
  })
}

stack_effects <- function(columns, count) {
  do.call(rbind, c(list(matrix(0, 0, count)), columns))
}

# The estimates, as if they were one draw.
estimate_draw <- function(model) {
  calibration <- as_reported(model)$estimates$calibration
  split_draws(model, lapply(seq_len(ncol(calibration)), function(k) calibration[, k, drop = FALSE]))
}

chooses_anchors <- function(model) {
  identical(model$selection$method, "subset")
}

is_equal_by_assumption <- function(model) {
  design <- model$design
  !chooses_anchors(model) && all(anchor_flags(model) | !is.na(design$obstacle) | !design$summed)
}

# The free parameters by group and item name, so that the draws do not depend on the data's layout.
canonical_order <- function(model) {
  design <- model$design
  by_name <- function(names) order(enc2utf8(names), method = "radix")
  rows <- order(order(by_name(design$items))[design$layout$item])
  columns <- c(1, 1 + by_name(design$groups[-1]), covariate_places(design))
  places <- unique(as.integer(model$estimates$index[rows, columns]))
  places[!is.na(places)]
}
