#' A shorter test with less bias
#'
#' For each length, the items that leave the least bias for all groups at once, under one cut-off.
#' Among the forms whose reliability is within `loss` of the best of their length, it takes the one
#' with the least mean square of the referral gap, over the groups and the fit's uncertainty. So it
#' prefers items that are surely fair to biases that only seem to cancel. It gives up reliability
#' only for a real gain: a tenth of the gap for each 0.05. Each form gets the cut-off that comes
#' closest to keeping the reference's positive rate. Bias by a covariate does not count.
#'
#' With up to 15 items to choose among, every form is tried. With more, items are exchanged while
#' that helps, and the form may not be the very best. A test of over 50 items gets 50 of its
#' lengths.
#'
#' A form's gap keeps the link of the whole test, with all its uncertainty, and comes from draws
#' that had no part in the choice. Its reliability and agreement are those in these data, and
#' flatter it in a small sample. Fitting the chosen items again to the same data is no further
#' check: only new data are. Dropping items also narrows what a test covers, which no statistic
#' shows. Use `keep` and `subscales` for that.
#'
#' @inheritParams fair_cutoff
#' @param size Whole number or `NULL`. The length of the form to return. `NULL` keeps every item
#'   that it may, unless some group's verdict is then `"biased"`. In that case it takes the longest
#'   form whose gap (its root mean square) is within a quarter of the least that at least half of
#'   the items can give.
#' @param keep,drop Names or positions of the items that every form has, and that none has.
#' @param subscales Named list of items, or `NULL` for those that the fit was given, by name or by a
#'   key. Every form has an item from each, unless all of them are in `drop`. `list()` lifts that.
#' @param loss Number. How much reliability may be given up for fairness, at each length.
#' @param x,object A result of `fair_short_form()`.
#' @param by String. A row for each `"size"`, or for each size and focal `"group"`.
#' @return A `difkit_short_form`, with the form's `$items`, `$cutoff` and `$direction`. `tidy()` has
#'   a row per length:
#' * `size`, `items` (as text), `cutoff`, and whether it is the form that was `chosen`.
#' * `reference_rate`: the reference's share that screens positive. `reliability`: the share of the
#'   variance of its total that the trait explains.
#' * `agreement`: of the people who answered every item, the share with the same result as on the
#'   whole test. It is `NA` if answers were merged for the fit.
#' * The `group` with the worst verdict, and its referral gap: `estimate`, `conf.low`, `conf.high`
#'   (95%) and `verdict`, with its `positive_rate`. A form of named anchors alone is fair by
#'   assumption, and has no interval.
#'
#' `autoplot()` returns a ggplot of those figures by length, and `plot()` draws it.
#' @seealso [fair_cutoff()], `vignette("remedies")`.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' form <- fair_short_form(fit, size = 7, keep = "AQ5")
#' form
#' form$items
#' tidy(form)[c("size", "cutoff", "reliability", "estimate", "verdict")]
#' plot(form)
fair_short_form <- function(fit, size = NULL, keep = NULL, drop = NULL, subscales = NULL,
                            loss = 0.1, cutoff = fit$options$cutoff, margin = fit$options$margin,
                            direction = NULL) {
  call <- environment()
  fit <- read_remediable(fit)
  rule <- read_remedy_rule(fit, cutoff, direction, margin)
  rules <- form_rules(fit$design, size, keep, drop, subscales, loss, call)
  setting <- form_setting(fit, rule)
  found <- search_forms(setting, rules)
  forms <- describe_forms(setting, found$items)
  whole <- if (rules$drops) describe_forms(setting, list(fit$design$summed)) else
    forms[forms$size == max(forms$size), ]
  size <- size %||% default_size(forms, sqrt(found$mean_square))
  forms$chosen <- forms$size == size
  new_result(list(
    items = fit$design$items[found$items[[match(size, rules$sizes)]]],
    cutoff = forms$cutoff[forms$chosen][1], direction = rule$direction, forms = forms,
    whole = without_row_names(whole), all_items = fit$design$items[fit$design$summed],
    exhaustive = rules$exhaustive, subscales = max(rules$subscale),
    context = remedy_context(fit, rule)
  ), "difkit_short_form")
}

# One draw in this many chooses the forms, and the others judge them.
choosing_step <- 5

#' What choosing and judging the forms share
#' @return A list: the `fit` and its `rule`; the `reference` and the focal `groups`, from
#'   `remedy_groups()`; `all` draws, the `estimates` as one, and those for `choosing` and `judging`;
#'   the `least` points that divide people on the whole test, and the reference's `share` with them.
#' @noRd
form_setting <- function(fit, rule) {
  draws <- parameter_draws(fit, link_draws)
  some <- function(kept) lapply(draws, lapply, function(x) x[, kept, drop = FALSE])
  choosing <- seq_len(link_draws) %% choosing_step == 0
  reference <- remedy_groups(fit, 1L)[[1]]
  least <- dividing_points(rule, fit$design)
  list(fit = fit, rule = rule, reference = reference, groups = remedy_groups(fit), all = draws,
       estimates = estimate_draw(fit), choosing = some(choosing), judging = some(!choosing),
       least = least, share = own_totals(fit, reference)$reaching[least])
}

search_forms <- function(setting, rules) {
  job <- function(who, draws) {
    group_job(setting$fit, draws, who, coarse_nodes(setting$fit, who$group))
  }
  core_short_forms(job(setting$reference, setting$estimates),
                   lapply(setting$groups, job, setting$choosing),
                   c(rules, setting[c("least", "share")]))
}

#' A row for each form and focal group
#' @param setting List. From `form_setting()`.
#' @param forms List. For each form, a flag per item.
#' @noRd
describe_forms <- function(setting, forms) {
  observed <- observed_points(setting$fit)
  totals <- if (!is.null(observed)) rowSums(observed$points)
  reached <- totals >= setting$least
  # Each form's totals follow from the last one's, by the few items in which they differ.
  last <- setting$fit$design$summed
  stack_tables(lapply(forms, function(items) {
    for (j in which(items != last)) totals <<- totals + (items[j] - last[j]) * observed$points[, j]
    last <<- items
    describe_form(setting, items, function(least) {
      weighted_share((totals >= least) == reached, observed$weight)
    })
  }))
}

# `agreement` is a function of the points that divide people on this form.
describe_form <- function(setting, items, agreement) {
  model <- setting$fit
  is_whole <- identical(items, model$design$summed)
  model$design$summed <- items
  own <- own_totals(model, setting$reference, setting$estimates)
  least <- if (is_whole) setting$least else which.min(abs(own$reaching - setting$share))
  rule <- setting$rule
  rule$cutoff <- cutoff_at(least, rule$direction, model$design)
  gaps <- lapply(setting$groups, form_gap, model, rule, setting, is_whole)
  do.call(new_table, c(
    list(size = sum(items), items = toString(model$design$items[items]), cutoff = rule$cutoff,
         reference_rate = positive_share(own$reaching[least], rule$direction),
         reliability = own$reliability, agreement = agreement(least), group = names(gaps)),
    stack_tables(gaps)
  ))
}

# The whole test was not chosen, so it is judged as in the fit. A shorter one has smoother curves.
form_gap <- function(who, model, rule, setting, is_whole) {
  values <- measure_group(model, if (is_whole) setting$all else setting$judging, who,
                          core_referrals, core_rule(rule, model$design),
                          usual_nodes = if (is_whole) draw_nodes else coarse_nodes)
  if (is_equal_by_assumption(model)) values$draws <- NULL
  judged_gap(values, rule$margin)
}

#' The length to take when the user names none
#' @param forms Data frame. From `describe_forms()`.
#' @param gaps Numeric. For each size, the root mean square gap that the search found.
#' @noRd
default_size <- function(forms, gaps) {
  sizes <- unique(forms$size)
  if (!"biased" %in% forms$verdict[forms$size == max(sizes)]) {
    return(max(sizes))
  }
  long <- sizes >= max(sizes) / 2
  max(sizes[long & gaps <= 1.25 * min(gaps[long]) + 1e-9])
}
