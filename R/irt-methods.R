#' Methods for models and DIF fits
#'
#' A result of [fit_dif()] is a model too, so all of these work on it.
#'
#' @param x,object A result of [fit_irt()] or [fit_dif()].
#' @param ... For `anova()`, further models of the same data. Otherwise unused.
#' @return `coef()` and `vcov()` cover the free parameters, named `group:item:term`; `confint()`
#'   gives their Wald intervals. A covariate's effects are named `covariate:item:term`, and are per
#'   unit; each column of a spline or an interaction is first cleared of the simpler ones.
#'   `logLik()` leaves out the penalty on the density's shape, and the priors of guessing and of the
#'   specific slopes. `tidy()` of a model is [item_parameters()], and `glance()` is one row of fit
#'   statistics. `anova()` orders nested models by size, and tests each against the one before, as
#'   [test_dif()] does.
#'
#'   With the default link of [fit_dif()], `coef()` and `vcov()` describe its posterior, in which
#'   groups share no parameter. The posteriors of two focal groups are separate, so their
#'   covariances mean little. `logLik()`, `glance()` and `anova()` describe the anchored model
#'   behind the item tests.
#' @name difkit_model
#' @examples
#' shared <- fit_irt(aq10_sim, "sex", items = 1:10)
#' anchored <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' glance(anchored)
#' anova(shared, anchored)
#' head(confint(anchored))
NULL

#' @rdname difkit_model
#' @importFrom stats coef
#' @export
coef.difkit_model <- function(object, ...) {
  natural_estimate(free_parameters(read_model(object)))$estimate
}

#' The free parameters as they are reported, and the `stretch` of each: its derivative
#' @param free List. From `free_parameters()`.
#' @noRd
natural_estimate <- function(free) {
  design <- free$design
  first <- match(seq_along(free$estimate), free$index)
  column <- col(free$index)[first]
  term <- ifelse(column %in% group_places(design), design$layout$term[row(free$index)[first]], "")
  stretch <- 1 / c(rep(1, length(design$groups)), design$covariates$unit)[column]
  estimate <- stats::setNames(free$estimate * stretch, parameter_names(free))
  estimate[term == "log_sd"] <- stretch[term == "log_sd"] <- exp(estimate[term == "log_sd"])
  stretch[term == "guessing"] <- stats::dlogis(estimate[term == "guessing"])
  estimate[term == "guessing"] <- stats::plogis(estimate[term == "guessing"])
  list(estimate = estimate, stretch = stats::setNames(stretch, names(estimate)))
}

#' @rdname difkit_model
#' @importFrom stats vcov
#' @export
vcov.difkit_model <- function(object, ...) {
  free <- free_parameters(read_model(object))
  stretch <- natural_estimate(free)$stretch
  free$covariance * outer(stretch, stretch)
}

#' @rdname difkit_model
#' @param parm Names or positions of some of the parameters. By default, all.
#' @param level Number. The intervals' coverage.
#' @importFrom stats confint
#' @export
confint.difkit_model <- function(object, parm, level = 0.95, ...) {
  check_number(level, 0, 1)
  object <- read_model(object)
  tails <- stats::qt(0.5 + c(-0.5, 0.5) * level, design_freedom(object))
  ends <- coef.difkit_model(object) + outer(sqrt(diag(vcov.difkit_model(object))), tails)
  colnames(ends) <- paste(format(50 + c(-50, 50) * level, trim = TRUE, digits = 3), "%")
  if (missing(parm)) ends else ends[parm, , drop = FALSE]
}

#' @rdname difkit_model
#' @importFrom stats logLik
#' @export
logLik.difkit_model <- function(object, ...) {
  estimates <- read_model(object)$estimates
  structure(estimates$log_likelihood, df = length(estimates$free), nobs = stats::nobs(object),
            class = "logLik")
}

#' @rdname difkit_model
#' @importFrom stats nobs
#' @export
nobs.difkit_model <- function(object, ...) {
  object$data[["people"]] %||% sum(object$data$n)
}

#' @rdname difkit_model
#' @export
tidy.difkit_model <- function(x, ...) {
  item_parameters(x)
}

#' @rdname difkit_model
#' @export
glance.difkit_model <- function(x, ...) {
  x <- read_model(x)
  n <- stats::nobs(x)
  df <- length(x$estimates$free)
  criteria <- -2 * x$estimates$log_likelihood + df * criterion_penalties(n)
  new_table(
    nobs = n, groups = length(x$design$groups), items = length(x$design$items),
    logLik = x$estimates$log_likelihood, df = df, AIC = criteria[["aic"]], BIC = criteria[["bic"]],
    saBIC = criteria[["sabic"]], converged = x$status == "converged", status = x$status,
    iterations = x$estimates$iterations
  )
}

# What each information criterion charges for a parameter.
criterion_penalties <- function(n) {
  c(aic = 2, bic = log(n), sabic = log((n + 2) / 24))
}

#' @rdname difkit_model
#' @export
print.difkit_model <- function(x, ...) {
  x <- read_model(x)
  write_paragraphs(c(describe_model(x), describe_status(x)))
  cat("\n")
  write_table(wide_parameters(x))
  if (is_linked(x)) write_groups(x)
  write_notes(model_notes(x))
  invisible(x)
}

#' @rdname difkit_model
#' @export
summary.difkit_model <- function(object, ...) {
  object <- read_model(object)
  tables <- list(
    "Fit" = glance.difkit_model(object), "Groups" = group_parameters(object),
    "Item parameters" = item_parameters(object)
  )
  new_summary(describe_model(object), tables, model_notes(object))
}

new_summary <- function(text, tables, notes) {
  new_result(list(text = text, tables = tables, notes = notes), "difkit_summary")
}

#' @export
print.difkit_summary <- function(x, ...) {
  write_parts(x$text)
  for (name in names(x$tables)) {
    cat("\n", name, "\n", sep = "")
    write_table(x$tables[[name]])
  }
  write_notes(x$notes)
  invisible(x)
}

is_linked <- function(model) {
  length(model$design$groups) > 1 && model$sharing$linked
}

model_name <- function(design) {
  paste0(if (has_factors(design)) "bifactor ", family_name(design))
}

family_name <- function(design) {
  ordinal <- design$categories > 2
  if (design$common_slope) {
    return(if (any(ordinal)) "partial credit" else "1PL")
  }
  longer <- if (design$partial_credit) "generalised partial credit" else "graded response"
  binary <- if (design$guessing) "3PL" else "2PL"
  paste(c(if (!all(ordinal)) binary, if (any(ordinal)) longer), collapse = " and ")
}

describe_model <- function(model) {
  design <- model$design
  sharing <- if (!has_groups(design) && !has_covariates(design)) {
    NULL
  } else if (has_posterior(model)) {
    if (has_groups(design)) "The groups are linked by a posterior in which no item is exactly fair."
  } else if (all(anchor_flags(model))) {
    if (has_groups(design)) "All items are shared between the groups."
  } else if (any(anchor_flags(model))) {
    paste0("Anchors: ", list_anchors(model$anchors, design$items), ".")
  } else {
    if (has_covariates(design)) "No anchor links the scales." else
      "Each group is fitted alone, on its own scale."
  }
  paste(c(
    sprintf(
      "A %s model of %d items and %s%s%s, with a %s trait density.", model_name(design),
      length(design$items), count_people(stats::nobs(model)),
      simulated_tag(model$data$simulated),
      if (has_weights(model)) ", weighted" else "", design$density
    ),
    subscale_sentence(design), sharing, if (!is.null(model$patterns[["survey"]])) {
      sprintf("The design has %s.", survey_phrase(model$patterns$survey))
    },
    note_on(variable_names(design), "Parameters are at the mean of %s.")
  ), collapse = " ")
}

describe_status <- function(model) {
  sprintf("Log-likelihood %.2f on %d parameters. Status: %s.", model$estimates$log_likelihood,
          length(model$estimates$free), model$status)
}

# A row per item and group, with its slope and difficulties. Shared items appear once.
wide_parameters <- function(model, with_errors = FALSE) {
  long <- item_parameters(model)
  long <- long[!startsWith(long$term, "d"), ]
  if (!has_posterior(model)) long$group[long$item %in% model$anchors] <- "all"
  long$term <- threshold_headings(long)
  if (with_errors) {
    errors <- sub("^(.+)$", " (\\1)", fixed_cells(long$std.error, 2))
    long$estimate <- paste0(format_fixed(long$estimate), errors)
  }
  long <- long[order(match(long$item, model$design$items)), ]
  key <- paste(match(long$item, long$item), long$group)
  wide <- long[!duplicated(key), c("item", if (length(model$design$groups) > 1) "group"), FALSE]
  for (term in unique(long$term[order(long$term %in% c("g", "s"), long$answer, na.last = FALSE)])) {
    wide[[term]] <- long$estimate[long$term == term][match(unique(key), key[long$term == term])]
  }
  wide
}

# Where an item has several thresholds, each is headed by the answer at which it is passed.
threshold_headings <- function(parameters) {
  if (all(parameters$term %in% c("a", "b", "g", "s"))) {
    return(parameters$term)
  }
  ifelse(is.na(parameters$answer), parameters$term,
         sprintf("b(%s)", format_number(parameters$answer)))
}

write_groups <- function(model) {
  cat("\n")
  write_table(group_parameters(model)[c("group", "n", "mean", "sd")])
}
