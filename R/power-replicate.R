#' Run a power study's replications on the workers of the current plan
#' @param population List. From `given_population()` or `fitted_population()`.
#' @param plan List. `options` for `fit_dif()`, `cutoff`, `direction` and `margin`.
#' @param n Integer. The total size of each replication's sample.
#' @return A list with an outcome of `replicate_study()` for each of `n`.
#' @noRd
run_replications <- function(population, plan, n) {
  # Progress costs time to relay, so at most 100 replications report it.
  reports <- seq_along(n) %% ceiling(length(n) / 100) == 0
  run <- function() {
    tick <- progressr::progressor(sum(reports))
    future.apply::future_mapply(
      replicate_study, n, reports, MoreArgs = list(population, plan, tick),
      SIMPLIFY = FALSE, future.seed = TRUE, future.globals = FALSE
    )
  }
  tryCatch(
    progressr::with_progress(run()),
    difkit_bad_argument = function(error) stop(replace(error, "call", list(quote(dif_power()))))
  )
}

#' Draw one sample and analyse it
#' @param n Integer. Its total size.
#' @param reports Logical. Should it call `tick()` when done?
#' @param population,plan As in `run_replications()`.
#' @param tick Function. A progressor.
#' @return A list with `flagged` (per item), and `verdict` and `gap` (per focal group); or with the
#'   cause of its `failure`.
#' @noRd
replicate_study <- function(n, reports, population, plan, tick) {
  before <- options(difkit.threads = 1L, cli.progress_show_after = Inf)
  on.exit(options(before))
  data <- draw_sample(population, group_sizes(n, population$shares))
  outcome <- tryCatch(
    suppressWarnings(analyse_sample(data, population, plan), classes = "difkit_warning"),
    difkit_error = identity
  )
  if (inherits(outcome, "difkit_bad_argument")) stop(outcome)
  if (reports) tick()
  if (inherits(outcome, "error")) list(failure = failure_cause(outcome)) else outcome
}

analyse_sample <- function(data, population, plan) {
  options <- replace(plan$options, "draws", 0)
  if (!is.null(options[["anchors"]])) options$anchors <- names(data)[options$anchors]
  if (length(options$subscales) > 0) options$subscales <- lapply(options$subscales,
                                                                 function(set) names(data)[set])
  fit <- do.call(fit_dif, c(list(quote(data), "group", which(population$summed)), options))
  if (!has_results(fit)) {
    return(list(failure = paste("the fit was", fit$status)))
  }
  outcome <- list(flagged = fit$results$tests$flagged)
  if (is.null(plan$cutoff)) {
    return(outcome)
  }
  points <- (plan$cutoff - population$lowest) / population$unit
  table <- cutoff_bias(fit, points, plan$margin, plan$options$draws, plan$direction)
  gaps <- table$term == "referral_gap"
  c(outcome, list(verdict = table$verdict[gaps], gap = table$estimate[gaps]))
}

failure_cause <- function(error) {
  cause <- sub("^difkit_", "", class(error)[1])
  switch(cause,
    too_few_items = "too few items had answers that vary",
    bad_cutoff = "the cut-off lay beyond the answers given",
    small_group = "too few people in a group gave answers",
    paste0("the sample was refused (", chartr("_", " ", cause), ")")
  )
}
