test_that("exact correlations give back their loadings and their sets", {
  general <- c(0.7, 0.5, -0.6, 0.4, 0.6, 0.5, 0.7, 0.6, 0.5, 0.4)
  specific <- c(0.4, 0.6, -0.5, 0.5, 0.45, 0.45, 0, 0, 0, 0)
  set <- c(1, 1, 1, 1, 2, 2, 3:6)
  pairs <- list(values = outer(general, general) + outer(specific, specific) *
                  outer(set, set, `==`),
                precision = matrix(5000, 10, 10))
  pairs$precision[1, 9] <- pairs$precision[9, 1] <- pairs$values[1, 9] <- pairs$values[9, 1] <- 0
  sets <- find_clusters(pairs)
  expect_identical(unname(sets), list(1:4, 5:6))
  expect_within(unlist(core_bifactor(pairs, sets)), c(general, specific), 0.005)
})

test_that("a polychoric correlation's precision is that of its sampling error", {
  withr::local_seed(1)
  drawn <- replicate(300, {
    responses <- read_responses(simulate_responses(400, c(1.5, 1.5, 1), c(-0.5, 0.8, 0)))
    vapply(polychoric_pairs(responses, 1)$pairs[c("values", "precision")], `[`, 0, 1, 2)
  })
  expect_within(stats::sd(drawn[1, ]) * sqrt(mean(drawn[2, ])), 1, 0.12)
})

test_that("omega hierarchical and the explained common variance are the population's", {
  withr::local_seed(1)
  factors <- matrix(stats::rnorm(4e4), ncol = 4)
  latent <- 0.6 * factors[, 1] + 0.5 * factors[, rep(2:4, each = 3)] +
    stats::rnorm(9e4, 0, sqrt(0.39))
  data <- as.data.frame(matrix(findInterval(latent, c(-0.5, 0.5)), ncol = 9))
  check <- function(...) check_dimensionality(data, replications = 1, factor_models = FALSE, ...)
  truth <- c(5.4^2 / (5.4^2 + 3 * 1.5^2 + 9 * 0.39), 0.36 / 0.61)
  expect_within(unlist(glance(check())[c("omega_h", "ecv")]), truth, 0.02)
  expect_equal(glance(check(subscales = list(1:3, 4:6, 7:9))), glance(check()))
  expect_identical(glance(check(subscales = list()))$ecv, 1)
  expect_output(print(check()), "Beside 3 sets of related items, the general trait has (58|59|60)%")
})
