test_that("scores and their errors equal mirt's, with and without adjustment", {
  for (case in mirt_misfit_cases()) {
    expect_within(as.matrix(predict(case$fit)[case$rows, -1]), case$scores, 2e-4)
  }
  for (case in mirt_misfit_cases()[c("anchored", "missing")]) {
    scores <- predict(case$fit, adjust = FALSE)
    expect_within(as.matrix(scores[case$rows, -1]), case$shared_scores, 2e-4)
  }
})

test_that("the prior is the group's flexible density", {
  fit <- fit_irt(aq10_sim, "sex", 1:3, 1:10)
  row <- match(fit$design$groups[2], aq10_sim$sex)
  trait <- fitted_traits(fit)[[2]]
  posterior <- trait$chances
  for (item in fit$design$items) {
    chances <- oracle_curves(fit, fit$design$groups[2], trait$levels)[[item]]
    posterior <- posterior * chances[, aq10_sim[[item]][row] + 1]
  }
  moments <- stats::cov.wt(cbind(trait$levels), posterior, method = "ML")
  expect_within(unlist(predict(fit)[row, -1]), c(moments$center, sqrt(moments$cov)), 1e-4)
})

test_that("there is a row for each input row, in order, and NA for those left out", {
  data <- uneven_ratings()
  data$group[2] <- NA
  data[5, 1:8] <- NA
  weights <- replace(rep(1, nrow(data)), 9, 0)
  fit <- fit_irt(data, "group", 4:6, weights = weights)
  scores <- predict(fit)
  expect_named(scores, c("group", "estimate", "std.error"))
  expect_identical(which(is.na(scores$estimate)), c(2L, 5L, 9L))
  expect_identical(scores$group[-c(2, 5, 9)], data$group[-c(2, 5, 9)])
  backwards <- rev(seq_len(nrow(data)))[-(nrow(data) - 8)]
  for (adjust in c(TRUE, FALSE)) {
    expect_equal(predict(fit, data[backwards, 9:1], adjust),
                 without_row_names(predict(fit, adjust = adjust)[backwards, ]))
  }
})

test_that("new data may be one row, one group, or no one who can be scored", {
  data <- uneven_ratings()
  fit <- fit_irt(data, "group", 4:6)
  for (rows in list(3, which(data$group == "b"))) {
    expect_equal(predict(fit, data[rows, ]), without_row_names(predict(fit)[rows, ]))
  }
  blank <- data[1:2, ]
  blank[1, 1:8] <- NA
  blank$group[2] <- NA
  expect_identical(predict(fit, blank)$estimate, c(NA_real_, NA_real_))
})

test_that("an answer that a group never gave counts in its place, and a lacking item not at all", {
  data <- uneven_ratings()
  fit <- fit_irt(data, "group", 4:6)
  person <- data[rep(2, 4), ]
  person$item1 <- c(2, 3, 2, 1)
  person$item3 <- c(NA, NA, 2, NA)
  scores <- predict(fit, person)$estimate
  expect_equal(scores[3], scores[1])
  expect_true(scores[4] < scores[1] && scores[1] < scores[2])
})

test_that("reversed items and counts score as the plain rows do", {
  data <- uneven_ratings()
  expected <- predict(fit_irt(data, "group", 4:6), count_rows(data))
  turned <- count_rows(transform(data, item5 = 3 - item5))
  fit <- fit_irt(turned, "group", 4:6, counts = "n", reverse = "item5")
  expect_equal(predict(fit), expected, tolerance = 1e-6)
  expect_equal(predict(fit, turned), expected, tolerance = 1e-6)
})

test_that("adjustment removes the bias from a focal group's scores", {
  withr::local_seed(1)
  data <- rating_data(6000, 10, shift = rep(1, 3), impact = 0)
  fit <- fit_dif(data, "group", anchors = 4:10, draws = 0)
  gap <- function(scores) unname(diff(c(tapply(scores$estimate, scores$group, mean))))
  expect_within(gap(predict(fit)), 0, 0.09)
  expect_lt(gap(predict(fit, adjust = FALSE)), -0.12)
})

test_that("threads change nothing", {
  fit <- fit_irt(withr::with_seed(1, rating_data(6000, 12, 3)), "group", 1:4)
  run <- function(threads) {
    withr::local_options(difkit.threads = threads)
    list(predict(fit), item_fit(fit), local_dependence(fit))
  }
  expect_identical(run(1), run(2))
})

test_that("misspelt arguments and unfinished fits do not pass in silence", {
  case <- mirt_misfit_cases()$separate
  expect_refusal(predict(case$fit, new_data = case$data), "bad_argument")
  stopped <- suppressWarnings(fit_irt(case$data, "group", control = list(max_iterations = 1)))
  expect_warning(predict(stopped), class = "difkit_not_converged")
})

test_that("a fit's scores have one prior, the reference's, unless the group's is asked for", {
  data <- remedy_data(n = c(a = 1000, b = 3000))
  fit <- fit_dif(data, "group", anchors = 3:9, density = "normal", draws = 0)
  theta <- seq(-7, 7, by = 0.02)
  chances <- oracle_likelihoods(oracle_curves(fit, "b", theta), data[3991:4000, 1:9]) *
    stats::dnorm(theta)
  expect_within(predict(fit)$estimate[3991:4000], colSums(theta * chances) / colSums(chances), 1e-4)
  model <- fit_irt(data, "group", 3:9, density = "normal")
  expect_equal(predict(fit, prior = "group"), predict(model), tolerance = 1e-5)
  expect_equal(predict(model, prior = "common"), predict(fit), tolerance = 1e-5)
  expect_refusal(predict(fit, prior = "flat"), "bad_argument")
})

test_that("under the common prior, only the items' bias parts people with the same answers", {
  data <- aged_remedy_data()
  fit <- fit_dif(data, "group", 1:6, anchors = 3:6, covariates = "age", draws = 0)
  people <- data.frame(item1 = NA, item2 = NA, data[rep(1, 4), 3:6], group = c("a", "b"),
                       age = c(45, 45, 60, 60))
  expect_lt(stats::sd(predict(fit, people)$estimate), 1e-8)
  # The prior holds the spread that age adds, so the scores and their errors together do too.
  scores <- predict(fit)[data$group == "a", ]
  by_age <- predict(fit, prior = "group")[data$group == "a", ]
  spread <- function(x) stats::var(x$estimate) + mean(x$std.error^2)
  expect_within(spread(scores), spread(by_age), 0.06)
  expect_gt(stats::sd(predict(fit, people, prior = "group")$estimate), 0.05)
})
