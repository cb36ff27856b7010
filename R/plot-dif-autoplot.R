#' Figures of a model or a DIF fit
#'
#' Every difference is reference minus focal, and the axes say what that means in words. Groups
#' differ in line type as well as in colour, so the figures survive printing in grey.
#'
#' @param object,x A result of [fit_dif()] or [fit_irt()].
#' @param type String or `NULL`. By default the figure behind the printed finding: `"referral"` if
#'   there is a cut-off and `"dtf"` if not; `"items"` for a model that does not compare groups.
#' * `"items"`: each item's expected score, by group.
#' * `"test"`: the expected total, by group, with the cut-off.
#' * `"density"`: each group's fitted trait distribution.
#' * `"effects"`: each item's difference between groups, from [item_effects()].
#' * `"dtf"`: the difference in expected total, from [dtf()], with a simultaneous 95% band.
#' * `"referral"`: the referral gap at every cut-off, from [referral_gaps()], with the margin.
#'
#' The last three need groups that are linked by anchors.
#' @param items Names or positions of the items to show, for `"items"` and `"effects"`. `NULL` shows
#'   all that fit on a page: beyond 24 and 40 items, those that differ most between groups.
#' @param groups Labels of the groups to show beside the reference. `NULL` shows all.
#' @param cutoff Number or `NULL`. The cut-off to mark. By default, the fit's own.
#' @param margin Number. As in [cutoff_bias()].
#' @param draws Integer. The draws behind the intervals, or 0 for none. By default, the fit's own.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to and save with [ggplot2::ggsave()]. Its `$data` holds the
#'   plotted values. `plot()` draws it and returns it invisibly.
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, cutoff = 6)
#' plot(fit)
#' plot(fit, "items", items = c("AQ28", "AQ32"))
#' ggplot2::autoplot(fit, "effects") + ggplot2::labs(title = "Sex bias, item by item")
#' @exportS3Method ggplot2::autoplot
autoplot.difkit_model <- function(object, type = NULL, items = NULL, groups = NULL,
                                  cutoff = object$options$cutoff, margin = 0.02,
                                  draws = ncol(object[["draws"]]) %||% 1000, ...) {
  check_format(object)
  design <- object$design
  cutoff <- check_cutoff(cutoff, design$values)
  type <- type %||% default_figure(object, cutoff)
  type <- match_choice(type, c("items", "test", "density", "effects", "dtf", "referral"))
  check_number(margin, 0, 1)
  check_draws(draws)
  if (type %in% c("effects", "dtf", "referral")) check_comparable(object)
  items <- shown_items(items, design, type)
  groups <- shown_groups(groups, design, type)
  switch(type,
    items = plot_item_curves(object, items, groups),
    test = plot_test_curves(object, groups, cutoff),
    density = plot_densities(object, groups),
    effects = plot_item_effects(object, items, groups, draws),
    dtf = plot_dtf(object, groups, cutoff, draws),
    referral = plot_referral_gaps(object, groups, cutoff, margin, draws)
  )
}

#' @rdname autoplot.difkit_model
#' @export
plot.difkit_model <- function(x, ...) {
  draw_autoplot(x, ...)
}

default_figure <- function(model, cutoff) {
  if (!is_linked(model) || !is_usable(model) || is_equal_by_assumption(model)) {
    return("items")
  }
  if (is.null(cutoff)) "dtf" else "referral"
}

# Positions, or NULL for the figure's own choice.
shown_items <- function(items, design, type, call = parent.frame()) {
  if (is.null(items)) {
    return(NULL)
  }
  if (!type %in% c("items", "effects")) {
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
  if (all(wanted == 1) && type %in% c("effects", "dtf", "referral")) {
    abort("{.arg groups} must name a group other than the reference.", "bad_argument", call)
  }
  design$groups[union(1, wanted)]
}
