# One analysis of an awkward data set, with options drawn at random.
awkward_fit <- function(data, group = "group", models = c("auto", "gpcm", "1pl"), ...) {
  weights <- if (stats::runif(1) < 0.25) exp(stats::rnorm(nrow(data), 0, one_of(0.5, 3, 8)))
  highest <- sum(vapply(data[startsWith(names(data), "item")], max, 0, 0, na.rm = TRUE))
  fit_dif(
    data, group, cutoff = sample.int(max(highest, 1), 1), anchors = one_of(NULL, NULL, 1, 1:3),
    anchor_method = one_of("subset", "subset", "lord"), model = sample(models, 1),
    density = one_of("flexible", "normal"), weights = weights, draws = 40, ...
  )
}

# Convergence is true when the exact derivatives show a peak.
is_at_peak <- function(model) {
  at <- core_objective(model, model$estimates$free)
  root <- chol(at$information)
  sum(backsolve(root, at$gradient, transpose = TRUE)^2) < 1e-4
}

check_awkward_fit <- function(fit) {
  tables <- list(tidy(fit), glance(fit), item_parameters(fit), group_parameters(fit), fit$rivals)
  if (is_usable(fit) && has_groups(fit$design)) {
    tables <- c(tables, list(
      dtf(fit), dtf(fit, weighting = "uniform"), dtf(fit, at = 0:1, simultaneous = TRUE),
      cutoff_bias(fit), referral_gaps(fit), item_effects(fit), predict(fit)
    ))
  }
  if (has_results(fit) && has_remedies(fit)) {
    tables <- c(tables, list(fair_cutoff(fit), score_crosswalk(fit), tidy(fair_short_form(fit))))
  }
  if (has_results(fit) && has_covariates(fit$design)) {
    tables <- c(tables, list(covariate_effects(fit), covariate_effects(fit, "trait"), predict(fit),
                             cutoff_bias(fit, of = "x"), item_fit(fit), local_dependence(fit)))
  }
  printed <- utils::capture.output(print(fit), print(summary(fit)))
  stopifnot(
    "a number is not finite" = !vapply(tables, has_wild_number, NA),
    "NaN or NA is printed" = !grepl("\\b(NaN|NA|Inf)\\b", printed),
    "a chi-square is negative" = !isTRUE(any(tidy(fit)$statistic < 0)),
    "a missing test has no note" = !is.na(tidy(fit)$note[is.na(tidy(fit)$statistic)]),
    "false convergence" = !glance(fit)$converged || is_at_peak(fit)
  )
  fit$status
}

#' How one awkward analysis ends: its status, the class of its error, or "FAULT" and the cause
#' @param seed Integer.
awkward_dif_call <- function(seed) {
  set.seed(seed)
  data <- awkward_ratings()
  awkward_ending(check_awkward_fit(awkward_fit(data)))
}

#' The same with some of: guessing; covariates that are skewed, tied, or all but an item or the
#' group; and few, uneven or one-sided clusters
#' @param seed Integer.
awkward_design_call <- function(seed) {
  set.seed(seed)
  data <- awkward_ratings()
  people <- nrow(data)
  data$x <- one_of(stats::rnorm(people), stats::rlnorm(people), stats::rbinom(people, 1, 0.1),
                   sample(3, people, TRUE), data$item2 + stats::rnorm(people, 0, 0.05),
                   (data$group == "a") + stats::rnorm(people, 0, 0.2))
  data$f <- sample(c("one", "two"), people, TRUE)
  data$site <- one_of(sample(5, people, TRUE), sample(30, people, TRUE, (1:30)^-2),
                      seq_len(people) %/% 2,
                      paste(data$group, sample(3, people, TRUE)))
  covariates <- one_of(NULL, "x", c("x", "f"), ~ ns(x, 2), ~ x * group)
  awkward_ending(check_awkward_fit(awkward_fit(
    data, if (is.null(covariates) || stats::runif(1) < 0.7) "group",
    c("auto", "gpcm", "1pl", "3pl"),
    items = grep("^item", names(data)), covariates = covariates, clusters = one_of(NULL, "site")
  )))
}

#' The same with subscales that are named at random, or with an item that nearly repeats another
#' @param seed Integer.
awkward_subscale_call <- function(seed) {
  set.seed(seed)
  data <- awkward_ratings()
  items <- grep("^item", names(data))
  copied <- stats::runif(nrow(data)) < one_of(0, 0.5, 0.9)
  data$item2[copied] <- data$item1[copied]
  data$x <- stats::rbinom(nrow(data), 3, 0.5)
  subscales <- one_of(NULL, split(seq_along(items), sample(one_of(2, 3, 6), length(items), TRUE)))
  awkward_ending({
    fit <- awkward_fit(data, models = c("auto", "gpcm", "1pl", "3pl"), items = items,
                       subscales = subscales, covariates = one_of(NULL, NULL, "x"))
    if (is_usable(fit) && has_results(fit) && length(fit$design$subscales) > 0) {
      tables <- list(subscale_bias(fit), item_fit(fit), local_dependence(fit),
                     test_information(fit, 0))
      stopifnot("a number is not finite" = !vapply(tables, has_wild_number, NA))
    }
    check_awkward_fit(fit)
  })
}
