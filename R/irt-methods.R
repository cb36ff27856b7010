#' Methods for models and DIF fits
#'
#' A result of [fit_dif()] is a model too, so all of these work on it.
#'
#' @param x,object A result of [fit_irt()] or [fit_dif()].
#' @param ... For `anova()`, further models of the same data. Otherwise unused.
#' @return `coef()` and `vcov()` cover the free parameters, named `group:item:term`; `confint()`
#'   gives their Wald intervals. `logLik()` leaves out the penalty on the density's shape. `tidy()`
#'   of a model is [item_parameters()], and `glance()` is one row of fit statistics. `anova()`
#'   orders nested models by size, and tests each against the one before, as [test_dif()] does.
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
  natural_estimate(free_parameters(read_model(object)))
}

natural_estimate <- function(free) {
  estimate <- stats::setNames(free$estimate, parameter_names(free))
  logged <- log_sd_places(free)
  replace(estimate, logged, exp(estimate[logged]))
}

#' @rdname difkit_model
#' @importFrom stats vcov
#' @export
vcov.difkit_model <- function(object, ...) {
  free <- free_parameters(read_model(object))
  estimate <- natural_estimate(free)
  logged <- log_sd_places(free)
  stretch <- replace(estimate^0, logged, estimate[logged])
  free$covariance * outer(stretch, stretch)
}

#' @rdname difkit_model
#' @importFrom stats logLik
#' @export
logLik.difkit_model <- function(object, ...) {
  structure(object$log_likelihood, df = length(object$estimate), nobs = stats::nobs(object),
            class = "logLik")
}

#' @rdname difkit_model
#' @importFrom stats nobs
#' @export
nobs.difkit_model <- function(object, ...) {
  sum(object$data$n)
}

#' @rdname difkit_model
#' @export
tidy.difkit_model <- function(x, ...) {
  item_parameters(x)
}

#' @rdname difkit_model
#' @export
glance.difkit_model <- function(x, ...) {
  n <- stats::nobs(x)
  df <- length(x$estimate)
  criteria <- -2 * x$log_likelihood + df * criterion_penalties(n)
  new_table(
    nobs = n, groups = length(x$design$groups), items = length(x$design$items),
    logLik = x$log_likelihood, df = df, AIC = criteria[["aic"]], BIC = criteria[["bic"]],
    saBIC = criteria[["sabic"]], converged = x$converged, status = x$status,
    iterations = x$iterations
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
  length(model$design$groups) > 1 && model$linked
}

model_name <- function(design) {
  ordinal <- design$categories > 2
  if (design$common_slope) {
    return(if (any(ordinal)) "partial credit" else "1PL")
  }
  longer <- if (design$partial_credit) "generalised partial credit" else "graded response"
  paste(c(if (!all(ordinal)) "2PL", if (any(ordinal)) longer), collapse = " and ")
}

describe_model <- function(model) {
  design <- model$design
  sharing <- if (length(design$groups) == 1) {
    NULL
  } else if (has_posterior(model)) {
    "The groups are linked by a posterior in which no item is exactly fair."
  } else if (all(model$is_anchor)) {
    "All items are shared between the groups."
  } else if (any(model$is_anchor)) {
    paste0("Anchors: ", list_anchors(model$anchors, design$items), ".")
  } else {
    "Each group is fitted alone, on its own scale."
  }
  paste(c(
    sprintf(
      "A %s model of %d items and %s%s%s, with a %s trait density.", model_name(design),
      length(design$items), count_people(stats::nobs(model)),
      simulated_tag(model$simulated),
      if (is_weighted(model)) ", weighted" else "", design$density
    ),
    sharing
  ), collapse = " ")
}

describe_status <- function(model) {
  sprintf("Log-likelihood %.2f on %d parameters. Status: %s.", model$log_likelihood,
          length(model$estimate), model$status)
}

# A row per item and group, with its slope and difficulties. Shared items appear once.
wide_parameters <- function(model) {
  long <- item_parameters(model)
  long <- long[!startsWith(long$term, "d"), ]
  if (!has_posterior(model)) long$group[long$item %in% model$anchors] <- "all"
  long$term <- threshold_headings(long)
  long <- long[order(match(long$item, model$design$items)), ]
  key <- paste(match(long$item, long$item), long$group)
  wide <- long[!duplicated(key), c("item", if (length(model$design$groups) > 1) "group"), FALSE]
  for (term in unique(long$term[order(long$answer, na.last = FALSE)])) {
    wide[[term]] <- long$estimate[long$term == term][match(unique(key), key[long$term == term])]
  }
  wide
}

# Where an item has several thresholds, each is headed by the answer at which it is passed.
threshold_headings <- function(parameters) {
  if (all(parameters$term %in% c("a", "b"))) {
    return(parameters$term)
  }
  ifelse(parameters$term == "a", "a", sprintf("b(%s)", format_number(parameters$answer)))
}

write_groups <- function(model) {
  cat("\n")
  write_table(group_parameters(model)[c("group", "n", "mean", "sd")])
}
