#' Figures of a model or a DIF fit
#'
#' Every difference is reference minus focal, and the axes say what that means in words. Groups
#' differ in line type as well as in colour, so the figures survive printing in grey.
#'
#' @param object,x A result of [fit_dif()] or [fit_irt()].
#' @param type String or `NULL`. By default the figure behind the printed finding: `"referral"` if
#'   there is a cut-off and `"dtf"` if not; `"covariates"` if there is no group; `"items"` for a
#'   model that compares no one.
#' * `"items"`: each item's expected score, by group.
#' * `"test"`: the expected total, by group, with the cut-off.
#' * `"density"`: each group's fitted trait distribution.
#' * `"effects"`: each item's difference between groups, from [item_effects()].
#' * `"dtf"`: the difference in expected total, from [dtf()], with a simultaneous 95% band.
#' * `"referral"`: the referral gap at every cut-off, from [referral_gaps()], with the margin.
#' * `"link"`: the focal group's trait mean by each item alone, above the referral gap (or without a
#'   cut-off, sDTF) that follows from each such mean. It shows which items you would have to trust
#'   for the conclusion to change.
#' * `"covariates"`: the referral gap (or without a cut-off, sDTF) against a covariate, from
#'   [cutoff_bias()]: the gap that is due to the covariate itself, and each focal group's.
#' * `"fair_cutoff"`, `"crosswalk"`, `"short_form"`: the figures of [fair_cutoff()],
#'   [score_crosswalk()] and [fair_short_form()].
#'
#' The first three hold any covariates at their means, and all average over any subscales' factors.
#' The next four, and the last three, need linked groups.
#' @param items Names or positions of the items to show, for `"items"`, `"effects"` and `"link"`.
#'   `NULL` shows all that fit on a page: in a long test, those that differ most between groups.
#' @param groups Labels of the groups to show beside the reference. `NULL` shows all.
#' @param cutoff Number or `NULL`. The cut-off to mark. By default, the fit's own.
#' @param margin,direction As in [cutoff_bias()].
#' @param draws As in [dtf()].
#' @param covariate String or `NULL`. For `"covariates"`, which one. By default, the first.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to and save with [ggplot2::ggsave()]. Its `$data` holds the
#'   plotted values. `plot()` draws it and returns it invisibly.
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, cutoff = 6)
#' plot(fit)
#' plot(fit, "items", items = c("AQ28", "AQ32"))
#' plot(fit, "link")
#' ggplot2::autoplot(fit, "effects") + ggplot2::labs(title = "Sex bias, item by item")
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_model <- function(object, type = NULL, items = NULL, groups = NULL,
                                  cutoff = object$options$cutoff, margin = object$options$margin,
                                  draws = NULL, direction = NULL, covariate = NULL, ...) {
  object <- read_model(object)
  design <- object$design
  rule <- read_rule(cutoff, direction %||% object$options$direction, margin, summed_values(design))
  type <- type %||% default_figure(object, rule$cutoff)
  type <- match_choice(type, c("items", "test", "density", comparing_figures, "covariates"))
  draws <- count_draws(object, draws)
  if (type %in% comparing_figures) read_comparable(object)
  if (type == "covariates") read_adjusted(object)
  if (type %in% c(comparing_figures, "covariates")) check_general_trait(design)
  items <- shown_items(items, design, type)
  groups <- shown_groups(groups, design, type)
  switch(type,
    items = plot_item_curves(object, items, groups),
    test = plot_test_curves(object, groups, rule$cutoff),
    density = plot_densities(object, groups),
    effects = plot_item_effects(object, items, groups, draws),
    dtf = plot_dtf(object, groups, rule$cutoff, draws),
    referral = plot_referral_gaps(object, groups, rule, draws),
    link = plot_link(object, items, groups, rule),
    covariates = plot_covariate_gaps(object, covariate, groups, rule, draws, environment()),
    plot_remedy(object, type, groups, rule)
  )
}

comparing_figures <- c("effects", "dtf", "referral", "link", "fair_cutoff", "crosswalk",
                       "short_form")

#' @rdname autoplot.difkit_model
#' @export
plot.difkit_model <- function(x, ...) {
  draw_autoplot(x, ...)
}

compares_people <- function(model) {
  model$sharing$linked && has_results(model) && !is_equal_by_assumption(model) &&
    !lacks_general_trait(model$design)
}

default_figure <- function(model, cutoff) {
  if (!compares_people(model)) {
    return("items")
  }
  if (!has_groups(model$design)) {
    return(if (has_covariates(model$design)) "covariates" else "items")
  }
  if (is.null(cutoff) || !any(judged_groups(model))) "dtf" else "referral"
}

# Positions, or NULL for the figure's own choice.
shown_items <- function(items, design, type, call = parent.frame()) {
  if (is.null(items)) {
    return(NULL)
  }
  if (!type %in% c("items", "effects", "link")) {
    abort(c("The {.val {type}} figure is of the whole test, so it takes no {.arg items}.",
            i = "Use {.code type = \"items\"} or {.code type = \"effects\"}."),
          "bad_argument", call)
  }
  if (length(items) == 0) {
    abort("{.arg items} must name at least one item.", "bad_argument", call)
  }
  match_items(items, design$items, "items", call)
}

# Labels, the reference first. Numbers are labels too, as they are in `reference`.
shown_groups <- function(groups, design, type, call = parent.frame()) {
  wanted <- match_items(as.character(groups %||% design$groups), design$groups, "groups", call,
                        "group")
  if (all(wanted == 1) && type %in% comparing_figures) {
    abort("{.arg groups} must name a group other than the reference.", "bad_argument", call)
  }
  design$groups[union(1, wanted)]
}
