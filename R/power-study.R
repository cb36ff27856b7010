#' How many people does a study of bias need?
#'
#' Draws samples of each size, runs [fit_dif()] on each, and counts how often each item is flagged
#' and each verdict on the cut-off is reached. All its figures are simulated.
#'
#' Describe the population either by `a`, `b`, `mean`, `sd`, `model` and `missing`, or by a fitted
#' model `x`. A model brings its item parameters, each group's trait density (shape included), the
#' groups' shares, each item's rate of missing answers, its rule and the options of its analysis.
#' A link that came from its data is found afresh in each sample. Its estimates are taken
#' for the truth, so the noise in a small pilot study counts as bias and makes the power look too
#' good. Samples are simple random ones: for a weighted survey, read `n` as the effective size.
#'
#' A replication fails if its sample cannot be analysed or its fit does not converge. It stays in
#' the denominator, as a study that flagged nothing and reached no verdict.
#'
#' Replications run on the workers of [future::plan()], with one thread each. Results follow
#' `set.seed()` and are the same under every plan. Progress is reported through progressr.
#'
#' @param x A result of [fit_dif()], or of [fit_irt()] with groups and anchors; or `NULL`.
#' @param n Integer. The sample sizes to try, each the total over all groups.
#' @inheritParams simulate_responses
#' @param shares Numeric. The groups' relative sizes, the reference first; its names become their
#'   labels. By default those of `x`, or equal.
#' @param cutoff Number or `NULL`. As in [fit_dif()]; `NULL` leaves out the verdicts.
#' @param margin,direction As in [cutoff_bias()].
#' @param replications Integer. Samples of each size. 200 give Monte Carlo errors up to 0.035.
#' @param ... Options of the analysis: any of [fit_dif()]'s `anchors`, `anchor_method`, `density`,
#'   `alpha`, `p_adjust`, `draws` and `control`.
#' @return A `difkit_power`: see [tidy.difkit_power()] for its tables and figures.
#' @export
#' @examples
#' b <- seq(-1, 1, length.out = 8)
#' harder <- b + c(0.5, 0.5, rep(0, 6))
#' set.seed(1)
#' power <- dif_power(n = c(400, 1600), a = rep(1.5, 8), b = list(b, harder), cutoff = 5,
#'                    replications = 10, draws = 200)
#' power
#' plot(power)
dif_power <- function(x = NULL, n, a = NULL, b = NULL, mean = 0, sd = 1,
                      model = c("graded", "gpcm"), missing = 0, shares = NULL,
                      cutoff = x$options$cutoff, margin = x$options$margin, replications = 200,
                      ..., direction = NULL) {
  call <- environment()
  check_one_population(x, names(match.call()), call)
  if (!is.null(x)) x <- read_population(x, call)
  check_number(replications, 1, 1e5, whole = TRUE)
  population <- if (is.null(x)) {
    model <- match_choice(model)
    given <- list(a = a, b = b, mean = mean, sd = sd, model = model, missing = missing)
    given_population(given, count_groups(given, shares), call)
  } else {
    fitted_population(x)
  }
  population <- with_shares(population, shares, call)
  n <- read_sizes(if (!base::missing(n)) n, population, call)
  plan <- c(
    list(options = analysis_options(x, population, list(...), call)),
    read_rule(cutoff, direction %||% x$options$direction, margin, summed_values(population))
  )
  check_plan(plan, call)
  new_power(population, plan, n, run_replications(population, plan, rep(n, replications)))
}

read_population <- function(x, call) {
  x <- read_comparable(x, call)
  if (has_covariates(x$design) || is.finite(design_freedom(x))) {
    abort("{.fn dif_power} draws independent people with no covariates. Give it a fit that has no
           covariates, clusters or strata.", "bad_argument", call)
  }
  check_general_trait(x$design, call)
  x
}

check_one_population <- function(x, given, call) {
  parameters <- intersect(given, c("a", "b", "mean", "sd", "model", "missing"))
  if (if (is.null(x)) !all(c("a", "b") %in% parameters) else length(parameters) > 0) {
    abort("Give either a fitted model {.arg x}, or parameters that include {.arg a} and {.arg b}.",
          "bad_argument", call)
  }
}

count_groups <- function(parameters, shares) {
  per_group <- Filter(function(x) is.list(x) && !is.data.frame(x), parameters[c("a", "b")])
  max(2, lengths(c(per_group, parameters[c("mean", "sd")])), length(shares))
}

with_shares <- function(population, shares, call) {
  shares <- shares %||% population$shares
  check_numbers(shares, length(shares) == length(population$groups) && all(shares > 0),
                "one positive number per group", call = call)
  labels <- names(shares)
  if (!is.null(labels) && is.null(population$traits)) {
    if (anyDuplicated(c(labels, "", NA))) {
      abort("The names of {.arg shares} must be distinct, and not empty.", "bad_argument", call)
    }
    population$groups <- labels
  } else if (!is.null(labels)) {
    shares <- shares[order(match_items(labels, population$groups, "shares", call, "group"))]
  }
  replace(population, "shares", list(unname(shares) / sum(shares)))
}

read_sizes <- function(n, population, call) {
  check_numbers(n, all(n == round(n), n <= 1e7), "whole numbers up to 10,000,000", call = call)
  fewest <- min(group_sizes(min(n), population$shares))
  if (fewest < 20) {
    abort("With {.code n = {min(n)}} a group would have {count_people(max(fewest, 0))}; a model
           needs 20 a group.", "small_group", call)
  }
  sort(unique(as.integer(n)))
}

group_sizes <- function(n, shares) {
  diff(c(0, round(n * cumsum(shares))))
}

# The arguments of fit_dif(): its defaults, then the model's, then those that the user gave.
analysis_options <- function(x, population, given, call) {
  allowed <- c("anchors", "anchor_method", "density", "alpha", "p_adjust", "draws", "control")
  if (sum(names(given) %in% allowed) < length(given)) {
    abort("{.arg ...} takes only the named options {.arg {allowed}}.", "bad_argument", call)
  }
  options <- lapply(formals(fit_dif)[allowed], function(default) eval(default)[1])
  options[c("model", "control")] <- list(population$parameters$model, list())
  own <- if (!is.null(x)) model_options(x)
  if (!is.null(given$anchor_method)) own$anchors <- NULL
  options[names(own)] <- own
  options[names(given)] <- given
  if (inherits(options[["anchors"]], "difkit_anchors")) options$anchors <- options$anchors$anchors
  if (!is.null(options[["anchors"]])) {
    options$anchors <- match_items(options$anchors, population$items, "anchors", call)
  }
  options
}

# A model that shares every item names no anchors worth keeping, and one without draws no number.
model_options <- function(x) {
  options <- list(
    model = x$design$model, density = x$design$density, control = x$control,
    anchors = if (is.null(x$selection) && !all(anchor_flags(x))) x$anchors,
    anchor_method = x$selection$method, alpha = x$options$alpha, p_adjust = x$options$p_adjust,
    draws = if (isTRUE(x$options$draws > 0)) x$options$draws,
    subscales = if (identical(x$design$about_subscales$source, "named")) x$design$subscales
  )
  Filter(Negate(is.null), options)
}

check_plan <- function(plan, call) {
  check_draws(plan$options$draws, call)
  if (!is.null(plan$cutoff) && plan$options$draws == 0) {
    abort("A verdict on the cut-off needs {.arg draws} above 0.", "bad_argument", call)
  }
}
