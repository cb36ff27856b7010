# What the remedies share. They concern the focal groups whose totals can be compared.

read_remediable <- function(fit, call = parent.frame()) {
  fit <- check_has_results(read_anchored(fit, "fit", call), call)
  if (is_equal_by_assumption(fit)) {
    abort("Every item is an anchor, so the groups are equal by assumption, and there is no bias to
           remedy.", "not_comparable", call)
  }
  if (!any(judged_groups(fit))) {
    abort(c("No group's total can be compared with the reference's.",
            x = "In group {.val {fit$design$groups[2]}}, {comparison_notes(fit)[1]}."),
          "not_comparable", call)
  }
  fit
}

read_remedy_rule <- function(fit, cutoff, direction, margin, call = parent.frame()) {
  if (is.null(cutoff)) {
    abort("{.arg cutoff} is needed, since the fit has none.", "bad_argument", call)
  }
  read_rule(cutoff, direction %||% fit$options$direction, margin, summed_values(fit$design), call)
}

# For each of those groups its place in the `group`, and the `people` who stand for it.
remedy_groups <- function(model, places = focal_places(model$design)[judged_groups(model)]) {
  lapply(stats::setNames(places, model$design$groups[places]), function(g) {
    list(group = g, people = typical_people(model, g))
  })
}

#' One of the core's measures for one group, as from `measure()`
#' @param model A `difkit_model`.
#' @param draws List. From `parameter_draws()`.
#' @param who List. One of `remedy_groups()`.
#' @param core Function. `...` goes to it.
#' @param usual_nodes Function of the model and the group. The number of nodes for the draws.
#' @noRd
measure_group <- function(model, draws, who, core, ..., usual_nodes = draw_nodes) {
  measure_over(model, ncol(draws[[1]]$focal), draws, function(draws, nodes) {
    core(group_job(model, draws, who, nodes %||% usual_nodes(model, who$group)), ...)
  })
}

group_job <- function(model, draws, who, nodes) {
  measure_job(model, draws[[who$group]], who$group, who$people, nodes)
}

#' A group's own total, at the estimates
#' @inheritParams measure_group
#' @return A list: its `reliability`, and the shares `reaching` each total above the lowest.
#' @noRd
own_totals <- function(model, who, draws = estimate_draw(model)) {
  values <- c(core_own_totals(group_job(model, draws, who, 2L * draw_nodes(model, who$group))))
  list(reliability = values[1], reaching = values[-1])
}

# A rule divides the people who reach this many points above the lowest total from the rest.
dividing_points <- function(rule, design) {
  points <- core_rule(rule, design)$points
  if (rule$direction == "higher") ceiling(points) else floor(points) + 1
}

# The other way round.
cutoff_at <- function(points, direction, design) {
  total_range(design)[1] + design$unit * (points - (direction == "lower"))
}

positive_share <- function(reaching, direction) {
  if (direction == "higher") reaching else 1 - reaching
}

#' A row for a gap, with its verdict
#' @param values List. From `measure()`, with one `referral_gap` and one `positive_rate`.
#' @param margin Number or `NULL`. As in `cutoff_bias()`.
#' @noRd
judged_gap <- function(values, margin) {
  c(summarise_draws(values, "referral_gap")[c("estimate", "conf.low", "conf.high")],
    list(verdict = judge_group(add_ratios(values), margin)$verdict,
         positive_rate = values$estimate[["positive_rate"]]))
}

#' The totals that people really have
#' @param model A `difkit_model`.
#' @return `NULL` if answers were merged for the fit. Otherwise a list, for the patterns that have
#'   every item of the total: their `points`, with a column per item; `weight`; and `group`.
#' @noRd
observed_points <- function(model) {
  design <- model$design
  if (any(vapply(design$category[design$summed], anyDuplicated, 0L) > 0)) {
    return(NULL)
  }
  codes <- pattern_codes(model$patterns)
  points <- matrix(0L, nrow(codes), ncol(codes))
  for (j in which(design$summed)) points[, j] <- design$points[[j]][as.integer(codes[, j]) + 1L]
  whole <- !is.na(rowSums(points))
  list(points = points[whole, , drop = FALSE], weight = model$patterns$weight[whole],
       group = model$patterns$group[whole])
}

weighted_share <- function(holds, weight) {
  if (length(weight) > 0) sum(weight[holds]) / sum(weight) else NA_real_
}

#' What a remedy's print and plot need of its fit. It holds no one's answers.
#' @param rule List. From `read_rule()`.
#' @noRd
remedy_context <- function(fit, rule) {
  unjudged <- !judged_groups(fit)
  list(
    groups = fit$design$groups, data = fit$data[c("group_name", "simulated")], rule = rule,
    respondents = stats::setNames(respondents(fit, fit$design$groups), fit$design$groups),
    covariates = variable_names(fit$design),
    notes = sprintf("Group %s is left out: %s.", quote_text(fit$design$groups[-1]),
                    comparison_notes(fit))[unjudged]
  )
}

as_remedy_table <- function(table, class, ...) {
  structure(table, class = c(class, class(table)), ...)
}

# Taking some columns keeps the class, but not what the methods need.
is_whole_remedy <- function(x, columns) {
  !is.null(attr(x, "context")) && nrow(x) > 0 && all(columns %in% names(x))
}
