# Simulated clusters. tools/validate/survey.R runs the study in full.

#' One cell of the study. Group "b" lies 0.4 lower, and the trait's SD is 1 in both groups.
#' @param layout "within" clusters, "between" them, "few" (a fifth of the clusters are "b"), or
#'   "repeated" (each cluster is one person, seen in both groups).
#' @param shifts What the first items' difficulties gain in "b".
#' @param on_trait,on_items The SDs of a cluster's effect on the trait, and on each difficulty.
#' @param strata Are there two clusters a stratum, and weights?
cluster_cell <- function(clusters, layout, shifts = c(0.5, 0.5), items = 10, categories = 2,
                         on_trait = 0.3, on_items = 0.25, strata = FALSE, people = 3000) {
  as.list(environment())
}

cluster_people <- function(cell) {
  count <- cell$clusters
  if (cell$layout == "repeated") {
    return(data.frame(cluster = seq_len(count), b = rep(0:1, each = count), weight = 1))
  }
  cluster <- c(rep(seq_len(count), 2),
               sample(count, cell$people - 2 * count, TRUE, stats::rgamma(count, 4)))
  b <- switch(cell$layout,
    within = stats::rbinom(cell$people, 1, stats::rbeta(count, 4, 4)[cluster]),
    between = cluster %% 2, few = 1 * (cluster %% 5 == 0)
  )
  data.frame(cluster, b, weight = exp(stats::rnorm(cell$people, 0, 0.5 * cell$strata)))
}

cluster_sample <- function(cell) {
  people <- cluster_people(cell)
  effect <- function(sd) stats::rnorm(cell$clusters, 0, sd)[people$cluster]
  theta <- -0.4 * people$b + effect(cell$on_trait) +
    stats::rnorm(nrow(people), 0, sqrt(1 - cell$on_trait^2))
  steps <- 0.7 * (seq_len(cell$categories - 1) - cell$categories / 2)
  items <- list(a = stats::runif(cell$items, 1, 2.2), b = stats::runif(cell$items, -1, 1),
                shift = c(cell$shifts, numeric(cell$items))[seq_len(cell$items)], steps = steps)
  answers <- lapply(seq_len(cell$items), function(j) {
    level <- theta - items$b[j] - items$shift[j] * people$b + effect(cell$on_items)
    findInterval(level + stats::rlogis(length(theta)) / items$a[j], steps)
  })
  data <- data.frame(stats::setNames(answers, paste0("item", seq_along(answers))),
                     group = letters[1 + people$b], cluster = people$cluster,
                     stratum = (people$cluster + 1) %/% 2, weight = people$weight)
  cutoff <- round(0.6 * cell$items * (cell$categories - 1))
  list(data = data, cutoff = cutoff, biased = items$shift != 0,
       truth = cluster_truth(items, cell, cutoff))
}

# Over all clusters, an item's curves are the mean of theirs.
cluster_truth <- function(items, cell, cutoff) {
  theta <- stats::qnorm(stats::ppoints(400), -0.4)
  effects <- cell$on_items * c(scale(stats::qnorm(stats::ppoints(20)))) * sqrt(20 / 19)
  curves <- lapply(0:1, function(b) {
    Map(function(a, location) {
      Reduce(`+`, lapply(effects, function(effect) {
        oracle_probabilities(theta + effect, a, -a * (location + items$steps)) / 20
      }))
    }, items$a, items$b + b * items$shift)
  })
  c(sdtf = mean(oracle_expected(curves[[1]]) - oracle_expected(curves[[2]])), mean = -0.4,
    gap = mean(oracle_positive_by_sums(curves[[1]], cutoff) -
                 oracle_positive_by_sums(curves[[2]], cutoff)))
}

cluster_fit <- function(sample, cell, clusters = "cluster", ...) {
  suppressWarnings(fit_dif(
    sample$data, "group", seq_len(cell$items), cutoff = sample$cutoff, weights = "weight",
    clusters = clusters, strata = if (cell$strata && !is.null(clusters)) "stratum", ...
  ))
}
