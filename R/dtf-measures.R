#' One of the core's measures, for each focal group
#'
#' A posterior's estimate is the median of its draws. Any other model's is the measure at its
#' estimates, on a very fine grid. The draws get a grid whose error is small beside their spread.
#' @param model A `difkit_model`.
#' @param count Integer. The number of draws, or 0 for no intervals.
#' @param core Function. One of the core's, such as `core_dtf()`. `...` goes to it.
#' @return For each focal group a list: the named `estimate`; `draws`, which may be `NULL`; and
#'   whether they are from a `posterior`.
#' @noRd
measure <- function(model, count, core, ...) {
  runtime <- core_runtime("Comparing the groups")
  posterior <- has_posterior(model)
  draws <- parameter_draws(model, if (posterior && count == 0) link_draws else count)
  lapply(focal_places(model), function(g) {
    run <- function(pair, nodes) {
      job <- c(pair, list(model = model, group = g, nodes = nodes, runtime = runtime))
      do.call(rbind, core(job, ...))
    }
    drawn <- if (!is.null(draws)) run(draws[[g - 1]], draw_nodes(model, g))
    estimate <- if (posterior) {
      row_medians(drawn)
    } else {
      run(split_draws(model, matrix(model$calibration))[[g - 1]], 1000L)[, 1]
    }
    values <- list(estimate = estimate, draws = if (count > 0) drawn, posterior = posterior)
    if (fitted_groups(model)[g - 1]) values else without_values(values)
  })
}

# The lower of the two middle draws, since their mean is undefined if they are infinite.
row_medians <- function(draws) {
  stats::setNames(c(core_row_summaries(draws, (ncol(draws) + 1) %/% 2)$ranked), rownames(draws))
}

draw_nodes <- function(model, group) {
  model[["posterior"]]$pairs[[group - 1]]$nodes %||% max(model$nodes)
}

# The rows that `parts` names.
select_values <- function(values, parts) {
  rows <- names(values$estimate) %in% parts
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
#' estimate to be normal.
#' @param values List. One group's, from `measure()`.
#' @param parts Character. The names of the rows to summarise.
#' @param scale Numeric. Their units.
#' @param level Number. The intervals' coverage.
#' @noRd
summarise_draws <- function(values, parts = names(values$estimate), scale = 1, level = 0.95) {
  values <- select_values(values, parts)
  estimate <- unname(values$estimate)
  spread <- row_spread(values$draws %||% matrix(NA_real_, length(estimate)), level)
  z <- ifelse(estimate == 0, 0, estimate / spread$sd)
  p_value <- if (values$posterior) spread$p else 2 * stats::pnorm(-abs(z))
  list(
    estimate = scale * estimate, std.error = scale * spread$sd,
    conf.low = scale * pmin(spread$low, estimate), conf.high = scale * pmax(spread$high, estimate),
    p.value = replace(p_value, is.na(spread$sd), NA)
  )
}

#' Each row's `sd`, the `low` and `high` ends of its interval, and the `p` at which that meets 0
#' @param draws Matrix with a column per draw.
#' @param level Number. The intervals' coverage.
#' @noRd
row_spread <- function(draws, level = 0.95) {
  count <- ncol(draws)
  outer <- max(floor((count + 1) * (1 - level) / 2), 1)
  rows <- core_row_summaries(draws, c(outer, count + 1 - outer))
  list(sd = rows$sd, low = rows$ranked[, 1], high = rows$ranked[, 2],
       p = pmin(2 * (rows$beyond_zero + 1) / (count + 1), 1))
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
  replace(notes, !fitted_groups(model), "its link could not be estimated")
}
