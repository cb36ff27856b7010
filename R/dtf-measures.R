read_comparable <- function(x, call = parent.frame()) {
  check_has_results(read_anchored(x, "x", call), call)
}

check_has_results <- function(model, call) {
  if (!has_results(model)) {
    abort("{status_note(model)}", "not_converged", call)
  }
  model
}

#' One of the core's measures, for each focal group
#'
#' A posterior's estimate is the median of its draws. Any other model's is the measure at its
#' estimates, on a very fine grid. The draws get a grid whose error is small beside their spread.
#' @param model A `difkit_model`.
#' @param count Integer. The number of draws, or 0 for no intervals.
#' @param core Function. One of the core's, such as `core_dtf()`. `...` goes to it.
#' @param at Named list or `NULL`. Values that some covariates are to have for everyone.
#' @return For each focal group a list: the named `estimate`; `draws`, which may be `NULL`; whether
#'   they are from a `posterior`; and the design's `freedom`.
#' @noRd
measure <- function(model, count, core, ..., at = NULL) {
  draws <- measured_draws(model, count)
  lapply(focal_places(model$design), function(g) {
    people <- typical_people(model, g, at)
    values <- measure_over(model, count, draws, function(draws, nodes) {
      core(measure_job(model, draws[[g]], g, people, nodes %||% draw_nodes(model, g)), ...)
    })
    if (compared_groups(model)[g - 1]) values else without_values(values)
  })
}

# For each focal group: is there a trait at which to compare it with the reference?
compared_groups <- function(model) {
  fitted_groups(model) & !lacks_general_trait(model$design)
}

#' The same for a covariate, against its typical value, over the groups that took the whole test
#' @param of String. The covariate's name, which is in `at`.
#' @inheritParams measure
#' @noRd
measure_covariate <- function(model, count, at, of, core, ...) {
  typical <- replace(at, of, find_variable(model$design, of)$typical)
  groups <- if (takes_whole_test(model)) whole_test_groups(model$design) else 1L
  people <- lapply(groups, function(g) typical_people(model, g, at, typical, g))
  shares <- sum_by(model$patterns$group, length(model$design$groups), model$patterns$weight)[groups]
  values <- measure_over(model, count, measured_draws(model, count), function(draws, nodes) {
    Reduce(`+`, Map(function(g, people, share) {
      own <- replace(draws[[g]], "reference", draws[[g]]["focal"])
      share * core(measure_job(model, own, g, people, nodes %||% coarse_nodes(model, g), g), ...)
    }, groups, people, shares / sum(shares)))
  })
  if (takes_whole_test(model) && !lacks_general_trait(model$design)) values else
    without_values(values)
}

whole_test_groups <- function(design) {
  which(colSums(design$summed & answers_given(design$tallies) == 0) == 0)
}

takes_whole_test <- function(model) {
  length(whole_test_groups(model$design)) > 0
}

measured_draws <- function(model, count) {
  parameter_draws(model, if (has_posterior(model) && count == 0) link_draws else count)
}

# `run` takes draws, and a number of nodes or `NULL` for the usual one.
measure_over <- function(model, count, draws, run) {
  drawn <- if (!is.null(draws)) run(draws, NULL)
  estimate <- if (has_posterior(model)) row_medians(drawn) else
    run(estimate_draw(model), 1000L)[, 1]
  list(estimate = estimate, draws = if (count > 0) drawn, posterior = has_posterior(model),
       freedom = design_freedom(model))
}

#' What the core's measures take
#' @param draws List. One group's, from `parameter_draws()`.
#' @param group,reference_group Integers. Whose items are compared.
#' @param people List. From `typical_people()`.
#' @param nodes Integer.
#' @noRd
measure_job <- function(model, draws, group, people, nodes, reference_group = 1L) {
  c(draws, list(model = model, group = group, reference_group = reference_group, people = people,
                nodes = nodes, runtime = core_runtime("Comparing the groups", parent.frame())))
}

#' A few weighted points that stand for a group's covariates
#' @param at,as_reference Named lists or `NULL`. Values that some covariates have for everyone, and
#'   those to which the items respond on the reference's side.
#' @inheritParams measure_job
#' @noRd
typical_people <- function(model, group, at = NULL, as_reference = at, reference_group = 1L) {
  design <- model$design
  if (!has_covariates(design)) {
    return(list(points = matrix(0, 0, 1), weights = 1))
  }
  patterns <- which(model$patterns$group == group)
  points <- rbind(covariates_at(model, at, patterns),
                  covariates_at(model, as_reference, patterns, reference_group))
  links <- as_reported(model)$estimates$calibration[link_rows(design), ]
  trait <- links[1, covariate_places(design)] / exp(links[2, group])
  core_condense(list(points = points, weights = model$patterns$weight[patterns]),
                c(trait, 0 * trait))
}

draw_nodes <- function(model, group) {
  if (!has_posterior(model)) {
    return(max(model$estimates$nodes))
  }
  c(list(main_pair(model$posterior)), model$posterior$pairs)[[group]]$nodes
}

# Two thirds of the nodes integrate a smooth curve to three digits.
coarse_nodes <- function(model, group) {
  8L * max(round(draw_nodes(model, group) / 12), 3)
}

# The rows that `parts` names, in its order.
select_values <- function(values, parts) {
  rows <- order(match(names(values$estimate), parts), na.last = NA)
  values$estimate <- values$estimate[rows]
  if (!is.null(values$draws)) values$draws <- values$draws[rows, , drop = FALSE]
  values
}

# `parts` names the rows that have no value.
without_values <- function(values, parts = names(values$estimate)) {
  rows <- names(values$estimate) %in% parts
  values$estimate[rows] <- NA
  if (!is.null(values$draws)) values$draws[rows, ] <- NA
  values
}

#' Estimates with percentile intervals, widened if need be to hold the estimate
#'
#' A posterior's p-values come from its draws, and so agree with the intervals. Others take the
#' estimate to be normal or, with clusters, t-distributed.
#' @param values List. One group's, from `measure()`.
#' @param parts Character. The names of the rows to summarise.
#' @param scale Numeric. Their units.
#' @param level Number. The intervals' coverage.
#' @noRd
summarise_draws <- function(values, parts = unique(names(values$estimate)), scale = 1,
                            level = 0.95) {
  values <- select_values(values, parts)
  estimate <- unname(values$estimate)
  spread <- row_spread(values$draws %||% matrix(NA_real_, length(estimate)), level)
  if (!values$posterior && !is.null(values$draws) && is.finite(values$freedom)) {
    scales <- draw_scales(ncol(values$draws), values$freedom)
    spread$sd <- row_spread(sweep(values$draws - estimate, 2, scales, `/`))$sd
  }
  z <- ifelse(estimate == 0, 0, estimate / spread$sd)
  p_value <- if (values$posterior) spread$p else 2 * stats::pt(-abs(z), values$freedom)
  list(
    estimate = scale * estimate, std.error = scale * spread$sd,
    conf.low = scale * pmin(spread$low, estimate), conf.high = scale * pmax(spread$high, estimate),
    p.value = replace(p_value, is.na(spread$sd), NA)
  )
}

#' A table with the same rows for each focal group
#' @param model A `difkit_model`.
#' @param labels Named list. Columns for one group's rows.
#' @param summaries List. For each focal group, its columns from `summarise_draws()`.
#' @noRd
focal_table <- function(model, labels, summaries) {
  each <- max(lengths(labels))
  do.call(new_table, c(
    list(group = rep(model$design$groups[-1], each = each)), labels, stack_tables(summaries),
    list(note = rep(comparison_notes(model), each = each))
  ))
}

# Items by focal groups: is it an item of the test that the group or the reference did not answer?
uncompared_items <- function(design) {
  answered <- answers_given(design$tallies) > 0
  design$summed & !(answered[, 1] & answered[, -1, drop = FALSE])
}

# For each focal group, what limits its comparison with the reference, or `NA`.
comparison_notes <- function(model) {
  design <- model$design
  lacking <- colSums(uncompared_items(design))
  notes <- ifelse(lacking == 0, NA_character_, sprintf(
    "%d of the %d items could not be compared with the reference's", lacking, sum(design$summed)
  ))
  if (is_equal_by_assumption(model)) {
    notes[lacking == 0] <- "every item is an anchor, so the groups are equal by assumption"
  }
  notes[!fitted_groups(model)] <- "its link could not be estimated"
  replace(notes, lacks_general_trait(design), no_general_note)
}
