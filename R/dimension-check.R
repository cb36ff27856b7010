#' Do the items measure one trait?
#'
#' Tests of item bias assume that one trait lies behind the answers. This checks it in each group,
#' by parallel analysis, Velicer's MAP test and a one-factor model, and shows what a second factor
#' would hold.
#'
#' @inheritParams difkit_data
#' @param group Name or position of the column that holds the groups, or of several columns.
#'   `NULL` checks everyone together.
#' @param replications Whole number. The shuffles of the parallel analysis.
#' @param factor_models Logical. Fit the two factor models? They take nearly all of the time.
#' @param subscales A named list with the items of each subscale, for `omega_h` and `ecv`. `NULL`
#'   takes those that [score_items()] marked, or else the clusters that each group's correlations
#'   show.
#'
#' @section Methods:
#' * **Correlations** are tetrachoric for binary items and polychoric for ordinal ones, estimated
#'   in two steps as by [lavaan::lavCor()]. Each uses everyone who answered both items. In a 2 by 2
#'   table with one empty cell, half a person is moved there, keeping the margins.
#' * **Parallel analysis** counts the leading principal components whose eigenvalues exceed the
#'   95th percentile of those found when each item's answers are shuffled. Chance correlations are
#'   scaled to the number of people who answered each pair, and at most 50,000 people are shuffled.
#' * **MAP** is the number of components, from one up, that leaves the least average squared
#'   partial correlation. A matrix that is not positive definite is smoothed for this test only.
#' * **The factor models** are fitted by lavaan with WLSMV: one factor, and two exploratory factors
#'   with promax rotation. They need four and five items. They are left out above 60 items, or
#'   when people times item pairs pass 50 million. One factor fits well when the scaled RMSEA is
#'   below .08 and CFI and TLI are above .95.
#' * **Omega hierarchical** is the share of the total's variance that is due to the general trait,
#'   and the **explained common variance** that trait's share of all that the items have in common.
#'   Both come from a bifactor model of the correlations, fitted by least squares, and so concern
#'   the continuous responses behind the answers. With no subscale or cluster, the second is 1.
#'
#' The verdict is `"unidimensional"` when no check speaks against one trait, `"mixed"` when one
#' does, and `"multidimensional"` when more do. It is `"unrelated"` when not even the first
#' component beats chance, and `"undetermined"` with fewer than three usable items. An item that is
#' constant in a group, or has no correlation with another item, is left out there with a note.
#'
#' @section Weights, clusters and strata:
#' Correlations are weighted. Each chance correlation is scaled to its pair's effective sample size:
#' the number of people in a simple random sample that would give the covariance of the two items as
#' precisely as the design does. With clusters or strata, the variance beyond that of independent
#' people is drawn as chance correlations among as many units as the design has degrees of freedom.
#'
#' The factor models take the weights, but lavaan cannot allow for clusters or strata with ordinal
#' items. With those, `statistic` and `p.value` are `NA`, and the indices of fit allow for the
#' weights alone, so that clustering makes them somewhat harsh.
#'
#' @return A list of class `difkit_dimensionality`.
#' * `tidy()` gives each `group` and `component` its `eigenvalue`, the `chance` level, and `map`,
#'   the average squared partial correlation once the components up to it are removed.
#' * `glance()` has a row per `group`: `nobs`, `items`, the counts `parallel` and `map`, the scaled
#'   `statistic`, `df`, `p.value`, `cfi`, `tli`, `rmsea` and the `srmr` of one factor, the
#'   `verdict`, `omega_h` and `ecv`.
#' * `$correlations` holds a matrix per group, `$fit` the fit of both factor models, `$loadings`
#'   their standardised loadings (`general`; `factor1` and `factor2`), `$subscales` each group's
#'   sets of items, and `$notes` what was left
#'   out or mended.
#' * `plot()` and [ggplot2::autoplot()] draw the scree plot.
#' @examples
#' set.seed(1)
#' checked <- check_dimensionality(aq10_sim, "sex", items = 1:10, factor_models = FALSE)
#' checked
#' plot(checked)
#' \donttest{
#' glance(check_dimensionality(aq10_sim, "sex", items = 1:10))
#' }
#' @export
check_dimensionality <- function(data, group = NULL, items = NULL, reference = NULL, counts = NULL,
                                 reverse = NULL, missing = NULL, replications = 100,
                                 factor_models = TRUE, weights = NULL, clusters = NULL,
                                 strata = NULL, subscales = NULL) {
  check_number(replications, min = 1, max = 10000, whole = TRUE)
  check_flag(factor_models)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              clusters = clusters, strata = strata)
  check_group_sizes(responses)
  sets <- if (is.null(subscales)) scored_subscales(data, responses$items) else
    read_subscales(subscales, responses$items, environment())
  if (!is.null(sets)) sets <- lapply(sets, function(set) responses$items[set])
  seed <- draw_seed()
  progress <- progress_reporter("Checking each group")
  groups <- lapply(seq_along(responses$groups), function(g) {
    progress((g - 1) / length(responses$groups))
    sample <- correlate_group(responses, g)
    components <- count_components(sample, replications, seed)
    models <- fit_factor_models(sample, factor_models)
    shares <- general_shares(sample, sets)
    list(
      summary = cbind(summarise_group(sample, components, models), shares[c("omega_h", "ecv")]),
      subscales = shares$sets, eigenvalues = components$eigenvalues,
      fit = models$fit, loadings = models$loadings, correlations = sample$correlations,
      notes = c(sample$notes, components$notes, models$notes)
    )
  })
  new_dimensionality(stats::setNames(groups, responses$groups), responses, replications)
}

new_dimensionality <- function(groups, responses, replications) {
  part <- function(name) lapply(groups, `[[`, name)
  notes <- part("notes")
  where <- if (length(groups) > 1) sprintf("In group %s: ", quote_text(names(groups))) else ""
  new_result(list(
    summary = stack_groups(part("summary")), eigenvalues = stack_groups(part("eigenvalues")),
    fit = stack_groups(part("fit")), loadings = stack_groups(part("loadings")),
    correlations = part("correlations"), subscales = part("subscales"), items = responses$items,
    group_name = responses$group_name, replications = replications,
    notes = c(responses$notes, sampling_note(responses, "The correlations and chance levels"),
              paste0(rep(where, lengths(notes)), unlist(notes))),
    simulated = responses$simulated
  ), "difkit_dimensionality")
}

summarise_group <- function(sample, components, models) {
  one_factor <- lapply(models$fit[names(fit_measures)], `[`, match(1L, models$fit$factors))
  summary <- c(
    list(nobs = sample$people, items = length(sample$items)),
    components[c("parallel", "map")], one_factor
  )
  list2DF(c(summary, verdict = dimension_verdict(summary)))
}

good_fit <- list(rmsea = 0.08, index = 0.95)

# `NA` when the model was not fitted.
fits_well <- function(fit) {
  fit$rmsea < good_fit$rmsea & fit$cfi > good_fit$index & fit$tli > good_fit$index
}

dimension_verdict <- function(summary) {
  if (is.na(summary$parallel)) {
    return("undetermined")
  }
  if (summary$parallel == 0) {
    return("unrelated")
  }
  against <- sum(summary$parallel > 1, summary$map > 1, !fits_well(summary), na.rm = TRUE)
  c("unidimensional", "mixed", "multidimensional", "multidimensional")[against + 1]
}
