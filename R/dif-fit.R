#' Is a questionnaire biased between groups, and does that change who is referred?
#'
#' The whole analysis in one call: [find_anchors()], [fit_irt()], [test_dif()], [dtf()] and
#' [cutoff_bias()]. Printing the result gives the finding in words. Every difference is reference
#' minus focal.
#'
#' The procedure of Murray et al. (2017) is `anchor_method = "lord", density = "normal"`, followed
#' by `dtf(fit, weighting = "uniform")`.
#'
#' @inheritParams find_anchors
#' @inheritParams test_dif
#' @param cutoff Number or `NULL`. The lowest positive total, on the sum of the answers as coded.
#' @param anchors Item names or positions among the items, if you know which items are fair; or a
#'   result of [find_anchors()]. `NULL` chooses them by `anchor_method`.
#' @param alpha Number. Items with an adjusted p-value below it are flagged. Also the level of
#'   Lord's tests.
#' @param draws Integer. The number of draws behind the intervals. 0 leaves out the test-level
#'   results, which [dtf()] and [cutoff_bias()] then compute on demand.
#' @return A `difkit_fit`, which is also a [difkit_model]. `tidy()` gives the table of [test_dif()].
#'   `$anchors` holds the anchors' names. When other sets of anchors fit about as well, `$rivals` is
#'   a data frame of what each set would conclude if it were known to be right.
#' @seealso [item_effects()], [item_parameters()], `vignette("difkit")`.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
#' fit
#' tidy(fit)
fit_dif <- function(data, group, items = NULL, reference = NULL, cutoff = NULL,
                    anchors = NULL, anchor_method = c("subset", "lord"),
                    model = c("auto", "1pl", "2pl", "graded", "gpcm"),
                    density = c("flexible", "normal"),
                    weights = NULL, counts = NULL, reverse = NULL, missing = NULL,
                    alpha = 0.05, p_adjust = "holm", draws = 1000, control = list()) {
  call <- environment()
  anchor_method <- match_choice(anchor_method)
  model <- match_choice(model)
  density <- match_choice(density)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  check_alpha(alpha)
  check_draws(draws)
  check_grouped(if (!base::missing(group)) group)
  check_some_anchors(anchors)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing)
  options <- list(cutoff = check_cutoff(cutoff, responses$values), alpha = alpha,
                  p_adjust = p_adjust, draws = draws, margin = formals(cutoff_bias)$margin)
  study <- new_study(responses, model, density, control, call)
  anchors <- anchors %||% select_anchors(study, anchor_method, alpha, call)
  anchored <- warn_about_model(fit_anchored(study, anchors, call))
  fit <- new_fit(anchored, options)
  fit$rivals <- compare_rivals(fit)
  fit
}

check_some_anchors <- function(anchors, call = parent.frame()) {
  if (!is.null(anchors) && length(anchors) == 0) {
    abort("{.arg anchors} must name at least one item, or be {.code NULL}.", "bad_argument", call)
  }
}

#' The one constructor of a fit: a model, its item tests and its test-level results
#' @param model A `difkit_model` with anchors.
#' @param options List. `cutoff`, `alpha`, `p_adjust`, `draws` and `margin`.
#' @noRd
new_fit <- function(model, options) {
  results <- list(options = options, tests = test_dif(model, options$alpha, options$p_adjust))
  if (options$draws > 0 && is_usable(model)) {
    draws <- parameter_draws(model, options$draws)
    results$draws <- draws
    results$dtf <- mean_dtf(model, "focal", draws)
    if (!is.null(options$cutoff)) {
      results$cutoff_bias <- cutoff_table(model, options$cutoff, options$margin, draws)
    }
  }
  structure(c(unclass(model), results), class = c("difkit_fit", class(model)))
}

# A row per set of anchors and focal group, the chosen set first. A rival must be fit for use.
compare_rivals <- function(fit) {
  models <- lapply(fit$selection$rivals, function(anchors) {
    new_model(study_of(fit), fit$design$items %in% anchors)
  })
  usable <- vapply(models, is_usable, NA)
  if (!any(usable) || !is_usable(fit)) {
    return(NULL)
  }
  fits <- c(list(fit), lapply(models[usable], new_fit, replace(fit$options, "draws", 0)))
  gaps <- c(0, fit$selection$rival_gaps[usable])
  stack_tables(Map(rival_conclusion, fits, seq_along(fits), gaps))
}

rival_conclusion <- function(fit, set, gap) {
  estimate <- function(table, term) table$estimate[table$term == term]
  cutoff <- fit$options$cutoff
  new_table(
    set = set, anchors = toString(fit$anchors), score_gap = gap,
    flagged = toString(fit$tests$item[which(fit$tests$flagged)]), group = fit$design$groups[-1],
    sDTF = estimate(dtf(fit, draws = 0), "sDTF"),
    referral_gap = if (!is.null(cutoff)) estimate(cutoff_bias(fit, draws = 0), "referral_gap")
  )
}
