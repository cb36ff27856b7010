# The link's posterior by importance sampling, with every set of biased items written out. It is for
# a few binary items and large groups, and shares no code with the package.

# Each item's slope and intercept in each group's own fit, and their covariance given the rest.
oracle_item_estimates <- function(data) {
  lapply(split(data[names(data) != "group"], data$group), function(answers) {
    model <- fit_irt(answers, density = "normal")
    information <- solve(vcov(model))
    lapply(split(seq_along(coef(model)), rep(seq_along(answers), each = 2)), function(rows) {
      list(value = unname(coef(model)[rows]), covariance = solve(information[rows, rows]))
    })
  })
}

oracle_link_prior <- function(count) {
  tidy <- runif(count) < 0.22
  scattered <- runif(count) < 0.3
  lean <- rnorm(2 * count, 0.45, 0.3)
  list(
    tidy = tidy, spread = ifelse(tidy, rexp(count, 1 / 0.004), rgamma(count, 4, 4 / 0.2)),
    detail = rlnorm(count, 0, 1.3), lean = lean[lean > 0][seq_len(count)] * c(-1, 1),
    excess = rlnorm(count, log(ifelse(scattered, 0.5, 0.02)), ifelse(scattered, 0.4, 1))
  )
}

# The density of one item's difference under each draw of the link, the lean and the SDs.
oracle_item_density <- function(reference, focal, link, lean, shift, slope, threshold) {
  pooled <- (reference$value + focal$value) / 2
  unit <- sqrt(pooled[1]^2 + 0.25)
  error <- reference$covariance + focal$covariance
  x <- focal$value[1] - reference$value[1] - link$stretch * pooled[1]
  y <- focal$value[2] - reference$value[2] - (link$mean + lean) * pooled[1]
  xx <- error[1, 1] + (slope * unit)^2
  xy <- error[1, 2] + slope^2 * unit * pooled[2]
  yy <- error[2, 2] + (slope * pooled[2])^2 + (shift * pooled[1])^2 + (threshold * unit)^2
  determinant <- xx * yy - xy^2
  exp(-(yy * x^2 - 2 * xy * x * y + xx * y^2) / determinant / 2) / sqrt(determinant)
}

# The chance that each item is nearly fair, and the posterior means of the link and the spread. The
# groups' means and SDs must be about equal.
oracle_link <- function(data, count = 4e5) {
  fits <- oracle_item_estimates(data)
  prior <- oracle_link_prior(count)
  link <- list(stretch = rnorm(count, 0, 0.08), mean = rnorm(count, 0, 0.2))
  densities <- function(lean, sd, slope = 0.6 * sd * prior$detail, threshold = slope / 1.5) {
    mapply(oracle_item_density, fits[[1]], fits[[2]],
           MoreArgs = list(link, lean, sd, slope, threshold))
  }
  gross <- 0.01 * densities(0, 1, 0.5, 1)
  fair <- 0.99 * densities(0, prior$spread)
  biased <- 0.99 * densities(prior$lean, sqrt(prior$spread^2 + prior$excess^2))
  items <- ncol(fair)
  sizes <- seq(0, (items - 1) %/% 2)
  weights <- outer(ifelse(prior$tidy, 8, prior$spread / 0.1), 10 * sizes / items, `^`)
  weights <- weights / rowSums(weights) / dnorm(link$stretch, 0, 0.08) / dnorm(link$mean, 0, 0.2)
  total <- 0
  as_fair <- numeric(items)
  for (size in sizes) {
    for (set in utils::combn(items, size, simplify = FALSE)) {
      each <- fair + gross
      each[, set] <- biased[, set] + gross[, set]
      weight <- exp(rowSums(log(each))) * weights[, size + 1] / choose(items, size)
      total <- total + weight
      as_fair <- as_fair + colSums(weight * fair / (fair + gross)) * !seq_len(items) %in% set
    }
  }
  list(fair = unname(as_fair) / sum(total), mean = weighted.mean(link$mean, total),
       spread = weighted.mean(prior$spread, total))
}
