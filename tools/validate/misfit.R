# The level and power of item_fit() and local_dependence(), on simulated answers.
#
#   Rscript tools/validate/misfit.R [REPLICATIONS]
.libPaths(c("build/lib", "build/deps", .libPaths()))
library(difkit)
replications <- as.integer(c(commandArgs(TRUE), 500)[1])
set.seed(1)

# People high on the trait are up to ten times as likely to be sampled.
inclusion <- function(theta) 0.1 + 0.9 * stats::plogis(theta)

draw_traits <- function(size, mean, cases, trait) {
  switch(trait,
    normal = stats::rnorm(size, mean),
    mixture = stats::rnorm(size, 2 * stats::rbinom(size, 1, cases) - 0.7, 0.7),
    weighted = {
      pool <- stats::rnorm(20 * size, mean)
      pool[stats::runif(20 * size) < inclusion(pool)][seq_len(size)]
    }
  )
}

one_sample <- function(size = 1500, items = 10, categories = 2, trait = "normal", missing = 0,
                       fault = "none", ...) {
  theta <- c(draw_traits(size, 0, 0.5, trait), draw_traits(size, -0.4, 0.1, trait))
  b <- outer(stats::runif(items, -1, 1), 0.8 * (seq_len(categories - 1) - categories / 2), `+`)
  data <- simulate_responses(c(size, size), stats::runif(items, 0.8, 2.2), b, theta = theta,
                             missing = missing)
  if (fault == "curve") {
    data$item1 <- stats::rbinom(2 * size, 1, stats::plogis(0.8 * theta + 0.5 * theta^2 - 1))
  } else if (fault == "pair") {
    data$item2 <- ifelse(stats::runif(2 * size) < 0.4, data$item1, data$item2)
  }
  weights <- if (trait == "weighted") 1 / inclusion(theta)
  fit <- suppressWarnings(fit_irt(data, "group", 3:5, weights = weights, ...))
  tests <- item_fit(fit)
  pairs <- local_dependence(fit)
  c(
    p_below_05 = mean(tests$p.value < 0.05, na.rm = TRUE),
    any_item = any(tests$flagged, na.rm = TRUE), any_pair = any(pairs$flagged, na.rm = TRUE),
    item_1 = any(tests$flagged[tests$item == "item1"], na.rm = TRUE),
    pair_1_2 = any(pairs$flagged[pairs$item2 == "item2"], na.rm = TRUE)
  )
}

cells <- list(
  "normal density" = list(density = "normal"), "flexible density" = list(),
  "cases and controls" = list(trait = "mixture"), "weights by trait" = list(trait = "weighted"),
  "10% missing" = list(missing = 0.1), "150 a group" = list(size = 150),
  "five categories" = list(size = 300, categories = 5), "five items" = list(items = 5),
  "item 1 turns back" = list(fault = "curve"), "item 2 copies item 1" = list(fault = "pair")
)
results <- vapply(cells, function(cell) {
  runs <- replicate(replications, do.call(one_sample, cell))
  errors <- apply(runs, 1, stats::sd) / sqrt(replications)
  stats::setNames(sprintf("%.3f (%.3f)", rowMeans(runs), errors), rownames(runs))
}, character(5))
cat("Simulated shares, with Monte Carlo errors, from", replications, "samples a cell.\n")
print(noquote(t(results)), width = 120)
