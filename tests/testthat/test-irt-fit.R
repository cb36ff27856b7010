test_that("log-likelihoods are mirt's, at a peak that a finer grid does not move", {
  for (case in models_beside_mirt()) {
    expect_true(glance(case$ours)$converged)
    expect_within(as.numeric(logLik(case$ours)), case$mirt$log_likelihood, 0.001)
    case$ours$estimates$nodes[] <- 200L
    fine <- core_objective(case$ours, case$ours$estimates$free)
    expect_lt(max(abs(solve(fine$information, fine$gradient))), 1e-4)
  }
})

# With five groups, mirt's EM stops up to 0.002 short of that peak.
test_that("parameters and standard errors in two groups are mirt's", {
  for (case in Filter(function(case) length(case$ours$data$n) == 2, models_beside_mirt())) {
    both <- merge(item_parameters(case$ours), case$mirt$parameters, by = c("group", "item", "term"))
    expect_identical(nrow(both), sum(case$mirt$parameters$item != "GroupPars"))
    expect_within(both$estimate.x, both$estimate.y, 0.001)
    expect_within(both$std.error.x, both$std.error.y, 0.001)
  }
})

test_that("the groups' means and variances are mirt's", {
  for (case in models_beside_mirt()) {
    ours <- group_parameters(case$ours)
    frozen <- split(case$mirt$parameters, case$mirt$parameters$term)
    expect_within(c(ours$mean, ours$sd^2), c(frozen$MEAN_1$estimate, frozen$COV_11$estimate), 0.001)
    expect_within(c(ours$mean.std.error[-1], (2 * ours$sd * ours$sd.std.error)[-1]),
                  c(frozen$MEAN_1$std.error[-1], frozen$COV_11$std.error[-1]), 0.001)
  }
})

test_that("single-group 2PL and 1PL fits are mirt's", {
  answers <- aggression_data()[1:24]
  expect_within(c(logLik(fit_irt(answers, density = "normal"))), irt_fixture()$single, 0.001)
  rasch <- fit_irt(answers, model = "1pl", density = "normal")
  expect_within(rasch$estimates$log_likelihood, irt_fixture()$rasch, 0.001)
  expect_identical(attr(logLik(rasch), "df"), 25L)
})

test_that("the likelihood of a long, sharp test equals direct integration", {
  set.seed(1)
  data <- drop_answers(rating_data(300, items = 40, categories = c(2, 5), slopes = 3), 0.1)
  theta <- seq(-7, 7, by = 0.01)
  for (family in c("graded", "gpcm")) {
    model <- fit_irt(data, "group", anchors = 1:6, model = family, density = "normal")
    groups <- group_parameters(model)
    direct <- vapply(1:2, function(g) {
      curves <- oracle_curves(model, groups$group[g], groups$mean[g] + groups$sd[g] * theta)
      joint <- oracle_likelihoods(curves, data[data$group == groups$group[g], 1:40])
      sum(log(colSums(joint * dnorm(theta) * 0.01)))
    }, 0)
    expect_within(model$estimates$log_likelihood, sum(direct), 0.001)
  }
})

test_that("the gradient and the Hessian equal numerical derivatives", {
  skip_if_not_installed("numDeriv")
  set.seed(1)
  data <- drop_answers(rating_data(450, items = 4, categories = c(2, 4, 3), groups = 3), 0.15)
  weights <- runif(450, 0.5, 2)
  for (family in c("graded", "gpcm", "1pl")) {
    for (density in c("flexible", "normal")) {
      expect_exact_derivatives(result_or_refusal(
        fit_irt(data, "group", 1:2, model = family, density = density, weights = weights)
      ))
    }
  }
})

test_that("separate fits are the groups' own fits", {
  data <- biased_data(categories = 3)
  separate <- fit_irt(data, "group", anchors = character())
  alone <- lapply(split(data[1:8], data$group), fit_irt)
  expect_within(separate$estimates$log_likelihood,
                alone$a$estimates$log_likelihood + alone$b$estimates$log_likelihood, 1e-4)
  expect_within(item_parameters(separate)$std.error,
                c(item_parameters(alone$a)$std.error, item_parameters(alone$b)$std.error), 1e-4)
})

test_that("the flexible density is standardised, and finds a skewed trait", {
  set.seed(1)
  theta <- (rgamma(8000, 4) - 4) / 2
  data <- simulate_responses(8000, rep(2, 20), seq(-1.5, 2, length.out = 20), theta = theta)
  fitted <- core_densities(fit_irt(data), 400L)
  expect_within(vapply(0:2, function(k) sum(fitted$nodes^k * fitted$weights), 0), c(1, 0, 1), 1e-9)
  distance <- function(shares) max(abs(shares - pgamma(4 + 2 * fitted$nodes, 4)))
  expect_lt(distance(cumsum(fitted$weights)), distance(pnorm(fitted$nodes)) / 3)
  expect_lt(max(fitted$weights[abs(fitted$nodes) > 5.5]), 1e-6)
})

test_that("the sandwich equals one built from numerical scores", {
  skip_if_not_installed("numDeriv")
  set.seed(1)
  answers <- rating_data(500, items = 4)[1:4]
  weights <- exp(rowSums(answers) / 3 + rnorm(500, 0, 0.3))
  model <- fit_irt(answers, weights = weights, density = "normal")
  theta <- seq(-6, 6, by = 0.2)
  by_person <- function(x) {
    curves <- lapply(1:4, function(j) oracle_probabilities(theta, x[2 * j - 1], x[2 * j]))
    weights * log(colSums(oracle_likelihoods(curves, answers) * dnorm(theta)))
  }
  bread <- solve(numDeriv::hessian(function(x) sum(by_person(x)), coef(model)))
  meat <- crossprod(numDeriv::jacobian(by_person, coef(model)))
  expect_within(unname(vcov(model)), bread %*% meat %*% bread, 1e-5)
})

test_that("bad arguments are refused by name", {
  data <- biased_data(400)
  expect_refusal(fit_irt(data, "group", anchors = "itme1"), "unknown_name")
  expect_refusal(fit_irt(data, "group", model = "4pl"), "bad_argument")
  expect_refusal(fit_irt(data, "group", control = list(cycles = 3)), "bad_argument")
  data$item1[data$group == "b"] <- NA
  expect_refusal(fit_irt(data, "group", anchors = 1), "unlinked_group")
})
