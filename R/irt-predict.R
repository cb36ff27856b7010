#' Trait scores
#'
#' Each person's expected trait level given their answers (the EAP score), with the posterior SD as
#' its standard error. Scores are on the reference group's scale, unless the model has no anchors:
#' each group is then on its own.
#'
#' With `prior = "common"` everyone has the same prior, so two people with the same answers differ
#' only as far as the items work differently for them. Use it for scores that decide about people.
#' With `prior = "group"` a score is also drawn toward the mean of the person's group and
#' covariates, the more so the less their answers say. That is mirt's rule, and the one under which
#' the scores' group means estimate the trait's.
#'
#' Missing answers, and items that are not modelled in the person's group, add nothing. The standard
#' errors take the model's parameters as known.
#'
#' @param object A result of [fit_irt()] or [fit_dif()].
#' @param newdata A data frame with the model's item, group and covariate columns, coded as in the
#'   fitted data. `NULL` scores the fitted data.
#' @param adjust Logical. `TRUE` uses each person's own item parameters, and so adjusts for DIF.
#'   `FALSE` refits the model with every item shared, as an analysis that ignores DIF would.
#' @param prior String or `NULL`. `"common"` is the fitted trait density of the reference group as a
#'   whole. `"group"` is that of people with the same group and covariates. `NULL` is `"common"` for
#'   a result of [fit_dif()], and `"group"` for one of [fit_irt()].
#' @param ... Unused.
#' @return A data frame with a row for each row of the data, in the same order: `group`, `estimate`
#'   and `std.error`. Rows that were left out (no group, answers, weight or covariate) are `NA`.
#' @seealso [test_information()].
#' @importFrom stats predict
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", draws = 0)
#' scores <- predict(fit)
#' head(scores)
#' tapply(scores$estimate - predict(fit, adjust = FALSE)$estimate, scores$group, sd)
#' predict(fit, aq10_sim[1, ])
predict.difkit_model <- function(object, newdata = NULL, adjust = TRUE, prior = NULL, ...) {
  call <- environment()
  object <- read_model(object)
  check_flag(adjust)
  prior <- match_choice(prior %||% if (inherits(object, "difkit_fit")) "common" else "group",
                        c("common", "group"), "prior")
  check_no_dots(...length(), ...names(), call)
  read <- if (is.null(newdata)) object$data else
    read_new_responses(variables_of(newdata), object$data$coding)
  model <- if (adjust) as_reported(object) else without_dif(object, call)
  is_linked <- has_results(model) && all(fitted_groups(model))
  if (!(if (has_posterior(model)) is_linked else model$estimates$at_optimum)) {
    warn("The fit did not converge, so its trait scores are not to be trusted.", "not_converged")
  }
  if (prior == "common") model <- with_common_prior(model)
  if (!is.null(newdata)) model$patterns <- collapse_patterns(read, model$design)
  scores <- core_trait_scores(model, core_runtime("Scoring"))
  pattern <- rep(NA_integer_, read$n_rows)
  pattern[read$rows] <- model$patterns$of_row
  list2DF(list(
    group = model$design$groups[model$patterns$group][pattern],
    estimate = scores$mean[pattern], std.error = scores$sd[pattern]
  ))
}

# A misspelt `newdata` would otherwise score the wrong people in silence.
check_no_dots <- function(count, names, call) {
  if (count > 0) {
    abort(c(
      "{.fn predict} takes only {.arg newdata}, {.arg adjust} and {.arg prior}.",
      x = if (any(nzchar(names))) "It was given {.arg {names[nzchar(names)]}}."
    ), "bad_argument", call)
  }
}

# The model in which all groups share every item.
without_dif <- function(model, call) {
  if (all(anchor_flags(model)) && !has_posterior(model) ||
        !has_groups(model$design) && !has_covariates(model$design)) {
    return(model)
  }
  fit_anchored(study_of(model), NULL, call)
}

# The model in which everyone has the reference group's trait density, but keeps their own items.
with_common_prior <- function(model) {
  design <- model$design
  calibration <- model$estimates$calibration
  own <- model$patterns$group == 1
  shares <- model$patterns$weight[own] / sum(model$patterns$weight[own])
  effects <- calibration[link_rows(design), covariate_places(design), drop = FALSE]
  links <- calibration[link_rows(design), 1] +
    effects %*% model$patterns$covariates[, own, drop = FALSE]
  mean <- sum(shares * links[1, ])
  variance <- sum(shares * (exp(2 * links[2, ]) + (links[1, ] - mean)^2))
  shape <- term_rows(design, "shape")
  rows <- c(shape, link_rows(design))
  calibration[rows, group_places(design)] <- c(calibration[shape, 1], mean, log(variance) / 2)
  calibration[rows, covariate_places(design)] <- 0
  model$estimates$calibration <- calibration
  model$estimates$nodes[] <- pmax(model$estimates$nodes, model$estimates$nodes[1])
  model
}
