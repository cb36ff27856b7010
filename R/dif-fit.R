#' Is a questionnaire biased between groups, and does that change who is referred?
#'
#' The whole analysis in one call: [find_anchors()], [fit_irt()], [test_dif()], [dtf()] and
#' [cutoff_bias()]. Printing the result gives the finding in words. Every difference is reference
#' minus focal.
#'
#' For the same people at several times, give the time as `group` and the person as `clusters`. The
#' finding then speaks of change over time, if either column's name says so, as `wave` or `id` does.
#'
#' The procedure of Murray et al. (2017) is `anchor_method = "lord", density = "normal"`, followed
#' by `dtf(fit, weighting = "uniform")`.
#'
#' @inheritParams find_anchors
#' @inheritParams test_dif
#' @param cutoff Number or `NULL`. The total at which people start to screen positive, on the sum of
#'   the answers as coded. If it is left out, data from [score_items()] bring their key's.
#' @param anchors Item names or positions among the items, if you know which items are fair; or a
#'   result of [find_anchors()]. `NULL` chooses them by `anchor_method`. A name may also be that of
#'   a column outside `items`, such as a clinician's rating: it then links the groups, and is not in
#'   the total. That is the one cure for bias that most items share.
#' @param alpha Number. Items with an adjusted p-value below it are flagged. Also the level of
#'   Lord's tests.
#' @param draws Integer. The number of draws behind the intervals. 0 leaves out the test-level
#'   results, which [dtf()] and [cutoff_bias()] then compute on demand.
#' @param direction String. Which totals are positive besides the cut-off itself: `"higher"` or
#'   `"lower"` ones. If it is left out, data from [score_items()] bring their key's.
#' @param margin Number or `NULL`. `NULL` judges the referral gap against the number of referrals. A
#'   number is the largest gap that does not matter: see [cutoff_bias()].
#' @param covariates Column names or positions, or a one-sided formula such as `~ ns(age, 3) + iq`.
#'   The groups are then compared at the same covariates, and the items are tested for bias by each
#'   of those too: see [covariate_effects()]. `group` may then be left out.
#' @param diagnosis String or position. The column of a reference diagnosis, or a list that also
#'   names its value for a case, such as `list(dx = 1)`. The finding then gives each group's
#'   sensitivity and specificity, and why they differ: see [diagnosis_gaps()]. It needs a `cutoff`,
#'   and no `covariates`.
#' @return A `difkit_fit`, which is also a [difkit_model]. `tidy()` gives the table of [test_dif()].
#'   `$anchors` names the items that are anchors for every group and covariate.
#' @seealso [item_effects()], [covariate_effects()],
#'   [item_parameters()], `vignette("difkit")`.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' fit
#' tidy(fit)
fit_dif <- function(data, group = NULL, items = NULL, reference = NULL, cutoff = NULL,
                    anchors = NULL, anchor_method = c("subset", "lord"),
                    model = c("auto", "1pl", "2pl", "graded", "gpcm", "3pl"),
                    density = c("flexible", "normal"),
                    weights = NULL, counts = NULL, reverse = NULL, missing = NULL,
                    alpha = 0.05, p_adjust = "holm", draws = 1000, control = list(),
                    direction = c("higher", "lower"), margin = NULL, covariates = NULL,
                    clusters = NULL, strata = NULL, subscales = NULL, diagnosis = NULL) {
  call <- environment()
  anchor_method <- match_choice(anchor_method)
  model <- match_choice(model)
  density <- match_choice(density)
  direction <- if (!missing(direction)) match_choice(direction)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  check_alpha(alpha)
  check_draws(draws)
  if (length(covariates) == 0) check_grouped(group)
  check_some_anchors(anchors)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              anchors = anchors, covariates = covariates, clusters = clusters,
                              strata = strata, diagnosis = diagnosis)
  if (length(responses$covariates) == 0) check_grouped(group)
  scored <- scored_rule(data, responses, reverse)
  direction <- direction %||% scored$direction
  if (missing(cutoff) && identical(direction, scored$direction)) {
    cutoff <- scored$cutoff
    responses$notes <- c(responses$notes, scored$note)
  }
  options <- c(read_rule(cutoff, direction, margin, summed_values(responses)),
               list(alpha = alpha, p_adjust = p_adjust, draws = draws))
  check_diagnosis(responses, options, call)
  study <- new_study(responses, model, density, control, call)
  study <- if (is.null(anchors)) {
    with_subscales_for(anchor_method, study, subscales, data, call)
  } else {
    with_named_subscales(study, subscales, call)
  }
  anchors <- anchors %||% select_anchors(study, anchor_method, alpha, call)
  fit <- new_fit(warn_about_model(fit_anchored(study, anchors, call)), options)
  with_diagnosis(fit, responses)
}

check_some_anchors <- function(anchors, call = parent.frame()) {
  if (!is.null(anchors) && length(anchors) == 0) {
    abort("{.arg anchors} must name at least one item, or be {.code NULL}.", "bad_argument", call)
  }
}

#' The one constructor of a fit: a model, its item tests and its test-level results
#' @param model A `difkit_model` with anchors.
#' @param options List. `cutoff`, `direction`, `margin`, `alpha`, `p_adjust` and `draws`.
#' @noRd
new_fit <- function(model, options) {
  fit <- structure(model, class = c("difkit_fit", class(model)))
  fit$options <- options
  fit$results <- list(refits = refit_each_item(model))
  fit$results$tests <- test_dif(fit, options$alpha, options$p_adjust)
  if (!has_results(fit)) {
    return(fit)
  }
  if (options$draws > 0 && !has_posterior(fit) && !is_equal_by_assumption(fit)) {
    fit$results$draws <- normal_draws(fit, options$draws)
  }
  if (options$draws > 0 && has_groups(fit$design)) fit <- add_group_results(fit)
  if (has_covariates(fit$design)) fit$results$covariates <- covariate_results(fit)
  fit
}

add_group_results <- function(fit) {
  options <- fit$options
  fit$results$group_refits <- refit_each_group(fit)
  groups <- measure(fit, options$draws, core_fit_measures, core_rule(options, fit$design))
  fit$results$effects <- effects_table(fit, groups, options$alpha)
  fit$results$dtf <- dtf_table(fit, groups)
  if (!is.null(options$cutoff)) {
    fit$results[c("cutoff_bias", "verdicts")] <- cutoff_results(fit, groups, options$margin)
  }
  fit
}

covariate_results <- function(fit) {
  options <- fit$options
  contrasts <- covariate_contrasts(fit)
  is_judged <- !is.null(options$cutoff) && options$draws > 0 && !is_equal_by_assumption(fit)
  list(items = effects_on_items(fit, contrasts, options$alpha),
       trait = trait_effects(fit, contrasts, options$alpha),
       referrals = if (is_judged) covariate_findings(fit, own_rule(fit), options$draws))
}
