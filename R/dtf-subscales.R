#' Bias in each subscale's total
#'
#' What [dtf()] and [cutoff_bias()] say of the whole test, for each of a model's subscales.
#'
#' People are compared at the same level of the *general* trait, so the subscales' sDTFs add up to
#' the test's, with those of any items in none. A group that has more of what a subscale measures
#' than its general level implies shows as bias here, because it is bias in the total. To ask
#' instead whether a subscale is fair as a measure of its own trait, give [fit_dif()] its items
#' alone.
#'
#' @param fit A result of [fit_dif()], or of [fit_irt()] with groups and anchors, that has
#'   subscales.
#' @param cutoffs Numeric or `NULL`. Cut-offs on the subscales' totals, named by subscale; or one
#'   for each in their order, with `NA` for none. `NULL` takes any that [score_items()] supplied.
#' @inheritParams cutoff_bias
#' @param x,object A result of `subscale_bias()`.
#' @param ... Unused.
#' @return A data frame with `subscale`, its `cutoff`, and the columns of [cutoff_bias()]. Each
#'   focal group has the terms of [dtf()], and where there is a cut-off those of [cutoff_bias()].
#'   `autoplot()` returns a ggplot, and `plot()` draws it.
#' @seealso `vignette("subscales")`.
#' @export
#' @examples
#' b <- rep(c(-0.5, 0, 0.5), 3)
#' parts <- list(mood = 1:3, sleep = 4:6, worry = 7:9)
#' set.seed(1)
#' answers <- simulate_responses(c(men = 800, women = 800), a = rep(1.5, 9),
#'                               b = list(b, b + 0.7 * (1:9 > 6)), subscales = parts, s = 1)
#' fit <- fit_dif(answers, "group", subscales = parts)
#' bias <- subscale_bias(fit, cutoffs = c(worry = 2))
#' bias[bias$term %in% c("sDTF", "referral_gap"), ]
#' plot(bias)
subscale_bias <- function(fit, cutoffs = NULL, margin = fit$options$margin, draws = NULL,
                          direction = NULL) {
  call <- environment()
  fit <- check_has_results(read_anchored(fit), call)
  subscales <- fit$design$subscales
  if (length(subscales) == 0) {
    abort(c("{.arg fit} has no subscales.",
            i = "Give {.fn fit_dif} their items in {.arg subscales}."),
          "bad_argument")
  }
  cutoffs <- read_subscale_cutoffs(cutoffs %||% fit$design$about_subscales$cutoffs, subscales, call)
  count <- count_draws(fit, draws)
  tables <- Map(function(name, set, cutoff) {
    part <- fit
    part$design$summed <- seq_along(fit$design$items) %in% set
    rule <- subscale_rule(part$design, name, cutoff, direction %||% fit$options$direction, margin,
                          call)
    do.call(new_table, c(list(subscale = name, cutoff = rule$cutoff %||% NA_real_),
                         total_terms(part, rule, count)))
  }, names(subscales), subscales, cutoffs)
  table <- stack_tables(tables)
  structure(table, class = c("difkit_subscale_bias", class(table)), simulated = fit$data$simulated,
            reference = fit$design$groups[1])
}

# One for each subscale, or `NA`.
read_subscale_cutoffs <- function(cutoffs, subscales, call) {
  if (is.list(cutoffs) && all(lengths(cutoffs) == 1)) cutoffs <- unlist(cutoffs)
  is_named <- !is.null(names(cutoffs))
  if (length(cutoffs) > 0 &&
        !(is.numeric(cutoffs) && (is_named || length(cutoffs) == length(subscales)))) {
    abort("{.arg cutoffs} must be numbers that are named by subscale, or one for each of
           {.val {names(subscales)}}.", "bad_argument", call)
  }
  places <- if (is_named) match_items(names(cutoffs), names(subscales), "cutoffs", call, "subscale")
  replace(rep(NA_real_, length(subscales)), places %||% seq_along(cutoffs), as.double(cutoffs))
}

subscale_rule <- function(design, name, cutoff, direction, margin, call) {
  tryCatch(
    read_rule(if (!is.na(cutoff)) cutoff, direction, margin, summed_values(design), call),
    difkit_bad_cutoff = function(error) {
      abort("A cut-off of {cutoff} divides no one on the subscale {.val {name}}, whose totals run
             from {total_range(design)[1]} to {total_range(design)[2]}.", "bad_cutoff", call)
    }
  )
}

# The rows of dtf() and of cutoff_bias(), group by group.
total_terms <- function(model, rule, count) {
  groups <- measure(model, count, core_fit_measures, core_rule(rule, model$design))
  table <- dtf_table(model, groups)
  table <- cbind(table[names(table) != "note"], verdict = NA_character_, note = table$note)
  if (!is.null(rule$cutoff)) table <- rbind(table, cutoff_results(model, groups, rule$margin)$table)
  table[order(match(table$group, model$design$groups)), ]
}
