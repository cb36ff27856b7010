#' A model as the user passed it, checked and in today's format
#' @param x Any object.
#' @param arg String. The argument's name.
#' @param call Environment. The user's call.
#' @noRd
read_model <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  check_class(x, "difkit_model", "a result of {.fn fit_irt} or {.fn fit_dif}", arg, call)
  model <- upgrade_model(x)
  shape <- c(length(model$design$layout$term),
             length(c(model$design$groups, model$design$covariate_columns)))
  if (!identical(dim(model$estimates$calibration), shape) ||
        !identical(dim(as_reported(model)$estimates$calibration), dim(model$estimates$index))) {
    abort("{.arg {arg}} is damaged: its estimates do not match its items.", "damaged", call)
  }
  model
}

#' The one migration, from format 1 to format 2
#'
#' Every number stays. Only models changed, and with them the fits and anchors that hold one. Format
#' 1 was flat, had one set of anchors for all groups, and merged the answers that a group never
#' gave.
#' @param old A `difkit_model`.
#' @noRd
upgrade_model <- function(old) {
  if (old$format >= 2) {
    return(old)
  }
  design <- upgrade_design(old$design)
  estimates <- c("covariance", "naive_covariance", "calibration", "index", "start", "nodes",
                 "log_likelihood", "penalty", "iterations", "at_optimum", "singular", "runaway")
  fields <- list(
    design = design, control = old$control, data = c(old$data, simulated = old$simulated),
    patterns = c(old$patterns, list(covariates = matrix(0, 0, length(old$patterns$group)))),
    sharing = sharing_of(design, old$is_anchor), anchors = old$anchors, status = old$status,
    estimates = c(list(free = old$estimate, runaway_links = old$runaway_groups), old[estimates]),
    selection = old[["selection"]], rivals = old[["rivals"]],
    results = upgrade_results(old, design),
    options = if (!is.null(old[["options"]])) c(old$options, direction = "higher")
  )
  new_result(Filter(Negate(is.null), fields), class(old))
}

upgrade_design <- function(design) {
  with_layout(c(design, list(
    summed = rep(TRUE, length(design$items)), guessing = FALSE, covariates = NULL,
    covariate_columns = character(),
    used = matrix(TRUE, sum(design$categories), length(design$groups))
  )))
}

# Draws were one matrix, which had no columns if they had failed.
upgrade_results <- function(old, design) {
  results <- old[intersect(c("refits", "tests", "dtf", "cutoff_bias"), names(old))]
  if (!is.null(results$refits)) {
    results$refits$df <- (design$categories - design$common_slope) * (length(design$groups) - 1L)
  }
  if (length(old[["draws"]]) > 0) {
    results$draws <- unname(split.data.frame(old$draws, c(col(old$calibration))))
  }
  results
}
