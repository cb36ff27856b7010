set.seed(1)
data <- survey_data(size = 60)
by_design <- function(fit, data, ...) {
  fit(data, "group", items = 1:5, weights = "w", clusters = "psu", strata = "area", ...)
}

test_that("standard errors are the jackknife's, with covariates too", {
  set.seed(1)
  data <- survey_data(size = 150)
  replicates <- survey::as.svrepdesign(design_of(data), "JKn")
  data$age <- rnorm(nrow(data)) + data$psu
  for (covariates in list(NULL, "age")) {
    numbers <- function(weights, ...) {
      model <- fit_irt(data, "group", 3:5, 1:5, weights = weights, covariates = covariates)
      # Each replicate has its own mean age, at which the other parameters are given.
      if (is.null(covariates)) c(coef(model), dtf(model, draws = 0)$estimate[1]) else
        coef(model)[startsWith(names(coef(model)), "age")]
    }
    jackknife <- survey::SE(survey::withReplicates(replicates, numbers))
    model <- by_design(fit_irt, data, anchors = 3:5, covariates = covariates)
    errors <- sqrt(diag(vcov(model)))
    errors <- if (is.null(covariates)) c(errors, dtf(model, draws = 5000)$std.error[1]) else
      errors[startsWith(names(errors), "age")]
    expect_within(unname(errors / jackknife), rep(1, length(errors)), 0.1)
  }
})

test_that("the sandwich equals one built from numerical scores by the survey package", {
  skip_if_not_installed("numDeriv")
  kept <- subset(design_of(data), psu == 1 | area > 2)
  answers <- kept$variables[1:5]
  model <- fit_irt(kept, items = 1:5, density = "normal")
  theta <- seq(-6, 6, by = 0.25)
  by_person <- function(x) {
    curves <- lapply(1:5, function(j) oracle_probabilities(theta, x[2 * j - 1], x[2 * j]))
    log(colSums(oracle_likelihoods(curves, answers) * dnorm(theta)))
  }
  scores <- numDeriv::jacobian(by_person, coef(model)) / mean(kept$variables$w)
  bread <- model$estimates$naive_covariance
  expect_within(unname(vcov(model)), bread %*% vcov(survey::svytotal(scores, kept)) %*% bread, 1e-5)
})

test_that("a design object gives what its columns do", {
  expect_equal(fit_numbers(fit_dif(design_of(data), "group", 1:5, draws = 100)),
               fit_numbers(by_design(fit_dif, data, draws = 100)))
})

test_that("intervals and tests have t references", {
  model <- by_design(fit_irt, data, anchors = 3:5)
  groups <- group_parameters(model)[2, ]
  expect_equal(groups$mean.conf.high - groups$mean, qt(0.975, 12) * groups$mean.std.error)
  expect_equal(unname(confint(model, "b:mean")[2]), groups$mean.conf.high)
  signed <- dtf(model, draws = 20000)[1, ]
  expect_equal((signed$conf.high - signed$conf.low) / signed$std.error / 2, qt(0.975, 12),
               tolerance = 0.03)
  expect_equal(signed$p.value, 2 * pt(-abs(signed$estimate) / signed$std.error, 12))
  few <- within(data, group <- ifelse(area <= 2, "b", "a"))
  expect_identical(design_freedom(by_design(fit_irt, few)), 3)
})

test_that("sites that differ on the items flag no more fair items than they should", {
  cell <- cluster_cell(20, "between", numeric(), items = 6, people = 1500, on_items = 0.35)
  set.seed(1)
  flags <- replicate(25, {
    sample <- cluster_sample(cell)
    share <- function(...) mean(tidy(cluster_fit(sample, cell, ..., draws = 0))$p.value < 0.05)
    lord <- dif_classical(sample$data, "group", "lord", items = 1:6, clusters = "cluster")
    c(ignored = share(NULL, anchors = 1:6), named = share(anchors = 1:6), default = share(),
      lord = mean(lord$p.value < 0.05, na.rm = TRUE))
  })
  expect_gt(mean(flags["ignored", ]), 0.25)
  expect_lt(max(rowMeans(flags)[-1]), 0.075)
})

test_that("the same answers twice show no change, with no error", {
  once <- cbind(biased_data(600)[1:8], id = 1:600)
  twice <- rbind(cbind(once, wave = 1), cbind(once, wave = 2))
  twice$item8[1:20] <- 1 - twice$item8[1:20]
  error <- function(...) {
    group_parameters(fit_irt(twice, "wave", items = 1:8, ...))$mean.std.error[2]
  }
  expect_lt(error(clusters = "id"), error() / 10)
  raju <- function(...) dif_classical(twice, "wave", "raju", items = 1:8, ...)$std.error[1]
  expect_lt(raju(clusters = "id"), raju() / 5)
})

test_that("repeated measures are change over time, and count people once", {
  cell <- cluster_cell(400, "repeated", items = 6, on_trait = 0.8)
  set.seed(1)
  seen <- cluster_sample(cell)$data
  names(seen)[7:8] <- c("wave", "id")
  fit <- fit_dif(seen, "wave", 1:6, cutoff = 4, clusters = "id", draws = 100)
  expect_identical(nobs(fit), 400L)
  expect_snapshot(fit)
  expect_match(block_text(dif_report(fit)$blocks), "400 people, who answered 800 times")
  names(seen)[7:8] <- c("partner", "couple")
  expect_identical(nobs(fit_irt(seen, "partner", items = 1:6, clusters = "couple")), 800)
})

test_that("a third group in the same clusters changes nothing for the others", {
  third <- within(data[seq(1, nrow(data), 3), ], group <- "c")
  gap <- function(data) {
    term_of(cutoff_bias(by_design(fit_dif, data, cutoff = 3)), "referral_gap", "b")
  }
  expect_equal(gap(rbind(data, third)), gap(data), tolerance = 1e-5)
})

test_that("the finding and the methods name the design", {
  fit <- by_design(fit_dif, data, cutoff = 3, draws = 100)
  expect_match(one_line(capture.output(fit)), "24 clusters (psu) in 12 strata (area)", fixed = TRUE)
  expect_match(block_text(dif_report(fit)$blocks), "F and t references on 12 degrees of freedom")
  expect_error(dif_power(fit, 1000), class = "difkit_bad_argument")
})

test_that("threads and the order of rows change nothing, with covariates too", {
  data$age <- round(rnorm(nrow(data)), 1)
  numbers <- function(data, threads) {
    withr::local_options(difkit.threads = threads)
    fit <- by_design(fit_dif, data, covariates = "age", draws = 100)
    c(fit_numbers(fit), list(covariate_effects(fit)))
  }
  expected <- numbers(data, 1)
  expect_identical(numbers(data, 2), expected)
  expect_equal(numbers(data[sample(nrow(data)), ], 2), expected, tolerance = 1e-4)
})
