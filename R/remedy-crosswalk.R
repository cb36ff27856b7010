#' From a group's total to the reference's
#'
#' For each total of a focal group, the total that stands for as much of the trait in the reference
#' group. The two have the same percentile rank among the focal group's people: one with the items
#' as they work for that group, and one as they work for the reference. This is observed-score
#' equating (Lord and Wingersky 1984), done in each of the fit's draws.
#'
#' A clinic looks up a person's total, and reads the equivalent against the usual cut-offs and
#' norms. The table holds for people like those in the sample, who answered every item. Totals that
#' hardly anyone had rest on the model alone.
#'
#' @inheritParams fair_cutoff
#' @param x,object A result of `score_crosswalk()`.
#' @return A data frame with `group`, `total`, `equivalent` (the reference's total, not rounded),
#'   and its 95% interval in `conf.low` and `conf.high`. A group whose total cannot be compared with
#'   the reference's has no rows. It prints with a column per group. `autoplot()` returns a ggplot
#'   of the points to add, and `plot()` draws it.
#' @seealso [fair_cutoff()], `vignette("remedies")`.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' score_crosswalk(fit)
#' plot(score_crosswalk(fit))
score_crosswalk <- function(fit) {
  fit <- read_remediable(fit)
  draws <- parameter_draws(fit, count_draws(fit, NULL))
  unit <- fit$design$unit
  lowest <- total_range(fit$design)[1]
  tables <- lapply(remedy_groups(fit), function(who) {
    found <- summarise_draws(measure_group(fit, draws, who, core_equivalent_totals), scale = unit)
    new_table(
      total = lowest + unit * (seq_along(found$estimate) - 1), equivalent = lowest + found$estimate,
      conf.low = lowest + found$conf.low, conf.high = lowest + found$conf.high
    )
  })
  as_remedy_table(stack_groups(tables), "difkit_crosswalk",
                  context = remedy_context(fit, own_rule(fit)))
}
