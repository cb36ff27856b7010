# Seeded, awkward little data sets for trees, comparisons and audits. Every call must end in a
# finite result or in one of difkit's own conditions.

awkward_predictor <- function(n, outcome) {
  draw <- function(values) values[sample.int(length(values), n, TRUE)]
  x <- one_of(
    stats::rnorm(n), draw(0:2), draw(c(-5, 0, 1, 2)), draw(1:40), rep(1, n), draw(c(TRUE, FALSE)),
    draw(c(-Inf, Inf, 0, NaN, 1e308, -1e308)), draw(1 + 0:3 * .Machine$double.eps), draw(letters),
    draw(c("a", "A ", "{b}", "", "\u00e9")), factor(draw(1:3), 4:1), draw(c("1", "2", " 3")),
    ordered(draw(c("low", "high")), c("low", "mid", "high")), stats::rnorm(n) + 3 * outcome,
    one_of(seq_len(n), outcome, as.Date("2020-01-01") + draw(1:9), draw(c("1", "2", "nc")),
           rep(NA, n))
  )
  x[stats::runif(n) < one_of(0, 0, 0, 0.1, 0.9)] <- NA
  x
}

awkward_classes <- function(is_positive) {
  labels <- one_of(c(FALSE, TRUE), 0:1, c("non-ASD", "ASD"), factor(c("no", "yes"), c("yes", "no")),
                   one_of(c(FALSE, TRUE), c(FALSE, TRUE), 1:2, c("{x}", "y")))
  replace(labels[1 + is_positive], stats::runif(length(is_positive)) < one_of(0, 0, 0.2), NA)
}

awkward_patients <- function() {
  n <- one_of(sample(1:6, 1), 12, 30, 60, 60, 150)
  outcome <- stats::runif(n) < one_of(0.5, 0.5, 0.5, 0.3, 0.05, 0.97)
  predictors <- replicate(one_of(1, 2, 4, 10), awkward_predictor(n, outcome), simplify = FALSE)
  names(predictors) <- paste0(one_of("x", "{x} ", "%s"), seq_along(predictors))
  agrees <- stats::runif(n) < one_of(0.8, 0.8, 0.5, 1, 0)
  list2DF(c(predictors, list(
    y = awkward_classes(outcome), rule = awkward_classes(one_of(outcome == agrees, agrees)),
    cohort = sample(one_of("a", c("a", "b"), c("a", "b", NA), c(rep("a", 20), "{b}"), 1:12), n,
                    TRUE)
  )))
}

awkward_model <- function(fit, data, ...) {
  model <- fit(
    data, "y", criterion = one_of("gini", "entropy"), max_depth = one_of(1, 3, Inf),
    min_split = one_of(2, 10, Inf), min_leaf = one_of(1, 1, 5, 1e10),
    ccp_alpha = one_of(0, 0, 0.01, Inf), ...
  )
  fresh <- data[sample.int(nrow(data), one_of(0, 1, 20), TRUE), rev(seq_along(data))]
  probability <- predict(model, fresh, type = "prob")
  stopifnot(length(probability) == nrow(fresh), probability >= 0, probability <= 1)
  list(model, tidy(model), glance(model), predict(model), feature_importance(model),
       feature_importance(model, newdata = data))
}

awkward_audit <- function(data) {
  data$score <- awkward_predictor(nrow(data), data$y %in% c(1, "ASD", "yes"))
  data$people <- sample(one_of(1, 0:3, c(1, 1e5)), nrow(data), TRUE)
  data$ward <- sample(one_of(3, 8, 1000), nrow(data), TRUE)
  data$iq <- stats::rnorm(nrow(data), 100, 15)
  audit <- one_of(
    audit_errors(data, "y", "score", one_of(NULL, "iq", "cohort", list(c("cohort", "iq"))),
                 cutoff = 1, direction = one_of("higher", "lower"), clusters = one_of(NULL, "ward"),
                 counts = one_of(NULL, "people"), prevalence = one_of(NULL, 0.01)),
    audit_errors(data, "y", "rule", one_of("iq", "cohort"), clusters = one_of(NULL, "ward"),
                 covariates = one_of("iq", "score", "ward")),
    audit_errors(data, "y", "rule", "cohort"),
    audit_errors(data, "y", "rule", "cohort", counts = "people"),
    audit_errors(data, "y", "score", c("cohort", "rule"), cutoff = 1)
  )
  list(audit, glance(audit))
}

awkward_comparison <- function(data) {
  data$score <- awkward_predictor(nrow(data), data$y %in% c(1, "ASD", "yes"))
  data$ward <- sample(one_of(3, 8, 1000), nrow(data), TRUE)
  rule <- one_of("rule", "score")
  comparison <- compare_classifiers(
    data, "y", rule, one_of("nested", "wolff2022"), cohorts = one_of(NULL, "cohort"),
    cutoff = if (rule == "score") one_of(NULL, 1), clusters = one_of(NULL, NULL, "ward"),
    repeats = one_of(1, 2),
    grid = list(max_depth = c(1, Inf), min_split = 2, min_leaf = one_of(1, 50),
                ccp_alpha = c(0, 0.1),
                trees = one_of(1, 2:3), sample_fraction = one_of(0.001, 1)),
    strata = one_of(NULL, "cohort"), bootstraps = one_of(0, 1, 3)
  )
  list(comparison, glance(comparison))
}

# Thresholds and the predictors themselves may be infinite, and so may a limit that was not set.
is_finite_result <- function(x) {
  if (is.list(x)) {
    x <- unclass(x)
    free <- c("trees", "training", "settings", "threshold", "max_depth")
    return(all(vapply(x[!(names(x) %||% character(length(x))) %in% free], is_finite_result, NA)))
  }
  !is.double(x) || !any(is.nan(x) | is.infinite(x))
}

check_awkward_results <- function(results) {
  printed <- utils::capture.output(print(results[[1]]))
  stopifnot(is_finite_result(results), !grepl("\\b(NaN|NA)\\b", printed))
  "result"
}

#' How one awkward call ends: "result", the class of its error, or "FAULT" and the cause
#' @param seed Integer.
awkward_tree_call <- function(seed) {
  set.seed(seed)
  data <- awkward_patients()
  awkward_ending(check_awkward_results(switch(seed %% 4 + 1,
    awkward_model(fit_tree, data),
    awkward_model(fit_forest, data, trees = one_of(1, 7), sample_fraction = one_of(0.001, 1)),
    awkward_audit(data),
    awkward_comparison(data)
  )))
}
