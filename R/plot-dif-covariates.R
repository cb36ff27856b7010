#' The referral gap, or without a cut-off sDTF, against a covariate
#'
#' One panel has the gap that the covariate itself causes, and the others each focal group's.
#' @param model A `difkit_model` with covariates.
#' @param covariate String or `NULL`. Its name; by default the first.
#' @param groups Character. Labels, the reference first.
#' @param rule List. From `read_rule()`.
#' @param draws Integer.
#' @param call Environment. The user's call.
#' @noRd
plot_covariate_gaps <- function(model, covariate, groups, rule, draws, call) {
  names <- variable_names(model$design)
  if (!is.null(covariate)) check_string(covariate, call = call)
  name <- names[match_items(covariate %||% 1, names, "covariate", call, "covariate")]
  variable <- find_variable(model$design, name)
  gaps <- covariate_curves(model, variable, groups, rule, draws)
  is_number <- is.null(variable$labels)
  y <-
    if (is.null(rule$cutoff)) "Total lower by\n(above 0: scores lower at the same trait level)" else
    "Referral gap per 1,000\n(above 0: under-referred)"
  scale <- if (is.null(rule$cutoff)) 1 else 1000
  ggplot2::ggplot(gaps, ggplot2::aes(.data$value, .data$estimate)) +
    list(if (is_number && !is.null(rule$cutoff)) margin_band()) +
    zero_line() +
    (if (is_number) gap_curve(gaps) else point_ranges(gaps, colour = safe_colours(1), size = 2)) +
    list(if (!is_number) ggplot2::scale_x_discrete(labels = function(x) fit_label(x, 10, 3))) +
    ggplot2::scale_y_continuous(labels = function(gap) format_number(signif(scale * gap, 6))) +
    model_labels(model, fit_label(name, 60), y, covariate_notes(model, variable, gaps, rule),
                 FALSE) +
    panels("source", panel_columns(nlevels(gaps$source)), fit_label)
}

covariate_curves <- function(model, variable, groups, rule, draws) {
  values <- variable$points
  if (is.null(variable$labels)) {
    marks <- c(variable$range[1], variable$typical, variable$range[2])
    values <- unique(stats::approx(marks, n = 11)$y)
  }
  focal <- match(groups[-1], model$design$groups)
  sources <- c(paste("Due to", variable$name),
               sprintf("%s against %s", group_label(model, groups[-1]),
                       group_label(model, groups[1])))
  gaps <- stack_tables(lapply(values, function(value) {
    rows <- gaps_at(model, stats::setNames(list(value), variable$name), focal, rule, draws)
    cbind(source = sources, value = shown_values(value, variable), rows)
  }))
  gaps$source <- factor(gaps$source, unique(sources))
  if (!is.null(variable$labels)) gaps$value <- factor(gaps$value, variable$labels)
  gaps[!is.na(gaps$estimate), ]
}

# A row for the covariate in `at`, and one for each of the `focal` groups.
gaps_at <- function(model, at, focal, rule, draws) {
  core <- core_rule(rule, model$design)
  measured <- function(job) if (length(core) > 0) core_referrals(job, core) else core_dtf(job, TRUE)
  groups <- if (length(focal) > 0) measure(model, draws, measured, at = at)
  if (length(core) > 0) groups <- of_whole_test(groups, model)
  values <- c(list(measure_covariate(model, draws, at, names(at), measured)), groups[focal - 1])
  stack_tables(lapply(values, function(own) {
    if (length(core) == 0) {
      return(summarise_draws(own, "sDTF", model$design$unit))
    }
    margins <- equivalent_gaps(own$estimate[["positive_rate"]], rule$margin)
    c(summarise_draws(own, "referral_gap"), margin.low = margins$low, margin.high = margins$high)
  }))
}

covariate_notes <- function(model, variable, gaps, rule) {
  c(
    sprintf("First panel: against items that work as they do with %s.",
            describe_value(variable$typical, variable)),
    if (has_groups(model$design)) "Groups are compared at the same value.",
    if (length(variable_names(model$design)) > 1) "People keep their other covariates.",
    if (has_intervals(gaps)) "Intervals: 95%, for each value on its own.",
    if (is.null(variable$labels) && !is.null(rule$cutoff)) margin_note(rule$margin)
  )
}
