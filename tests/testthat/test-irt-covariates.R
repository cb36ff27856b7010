frozen <- readRDS(test_path("fixtures", "covariates.rds"))

aged_data <- function(people = 600, ...) {
  set.seed(1)
  covariate_sample(covariate_cell(people, 5, ...))$data
}

test_that("one binary covariate gives the multigroup fit", {
  data <- biased_data(1000)
  for (model in c("2pl", "1pl", "3pl")) {
    for (anchors in list(NULL, 4:8, character())[c(TRUE, TRUE, model != "3pl")]) {
      fit <- function(...) {
        fit_irt(data, ..., anchors = anchors, items = 1:8, model = model, density = "normal")
      }
      expect_within(c(logLik(fit(covariates = "group"))), c(logLik(fit("group"))), 1e-4)
    }
  }
})

test_that("estimates are regDIF's unpenalised ones", {
  peer <- frozen$moderated
  model <- fit_irt(peer$data, anchors = 1:2, items = 1:6, density = "normal",
                   covariates = c("age", "iq"))
  items <- covariate_effects(model)
  effect <- function(kind) unname(peer$dif[paste(items$item, kind, items$covariate, sep = ".")])
  expect_within(c(items$estimate, items$slope), c(effect("int"), effect("slp")), 0.02)
  trait <- covariate_effects(model, "trait")
  expect_within(c(trait$estimate, 2 * trait$log_sd), unname(peer$impact), 0.02)
  expect_within(unname(coef(model)[paste0("V", 1:6, rep(c(":d", ":a"), each = 6))]),
                unname(peer$base), 0.02)
  expect_equal(unname(sqrt(diag(vcov(model)))["age:V3:d"]), items$std.error[3])
})

# From the reported coefficients alone: each person's log-likelihood, and their trait's mean.
integrate_people <- function(model, data, items, estimate = coef(model)) {
  z <- seq(-7, 7, by = 0.1)
  x <- scale(data[c("age", "iq")], scale = FALSE)
  value <- function(name, none = 0) c(estimate[intersect(name, names(estimate))], none)[1]
  t(vapply(seq_len(nrow(data)), function(i) {
    own <- function(name, none = 0) value(c(paste0(data$sex[i], ":", name), name), none)
    effect <- function(name) sum(x[i, ] * vapply(paste0(colnames(x), ":", name), value, 0))
    theta <- own("mean") + effect("mean") + own("sd", 1) * exp(effect("log_sd")) * z
    curves <- lapply(items, function(item) {
      steps <- if (model$design$partial_credit) 1:2 else 1
      d <- vapply(paste0(item, ":d", 1:2), own, 0) + steps * effect(paste0(item, ":d"))
      oracle_probabilities(theta, own(paste0(item, ":a")) + effect(paste0(item, ":a")), d,
                           model$design$partial_credit)
    })
    joint <- oracle_likelihoods(curves, data[i, items]) * dnorm(z) * 0.1
    c(log(sum(joint)), sum(joint * theta) / sum(joint))
  }, c(0, 0)))
}

test_that("the likelihood and the trait scores equal direct integration", {
  data <- aged_data(300, categories = 3, missing = 0.1)
  for (family in c("graded", "gpcm")) {
    model <- fit_irt(data, "sex", 3:5, 1:5, model = family, density = "normal",
                     covariates = c("age", "iq"))
    direct <- integrate_people(model, data, names(data)[1:5])
    expect_within(c(logLik(model)), sum(direct[, 1]), 0.002)
    expect_within(predict(model)$estimate, direct[, 2], 0.002)
    expect_equal(predict(model, data[9:7, ]), predict(model)[9:7, ], ignore_attr = TRUE)
  }
})

test_that("the gradient and the Hessian equal numerical derivatives", {
  skip_if_not_installed("numDeriv")
  data <- aged_data(250, categories = 3, missing = 0.15, weighted = TRUE)
  data[1:2] <- lapply(data[1:2], pmin, 1L)
  for (family in c("graded", "gpcm", "1pl", "3pl")) {
    for (covariates in list(~ age * sex, if (family == "3pl") NULL else "iq")) {
      expect_exact_derivatives(result_or_refusal(
        fit_irt(data, "sex", c(2, 4, 5), 1:5, model = family, weights = "weight",
                covariates = covariates)
      ))
    }
  }
})

test_that("the 3PL is mirt's under the same prior", {
  peer <- frozen$guessing
  model <- fit_irt(peer$data, model = "3pl", density = "normal")
  expect_within(c(logLik(model)), peer$log_likelihood, 0.01)
  expect_within(unname(coef(model)), c(t(peer$items[, 1:3])), 0.002)
  expect_within(unname(sqrt(diag(model$estimates$covariance))), unname(peer$errors), 0.002)
  table <- item_parameters(model)
  expect_within(table$estimate[table$term == "g"], unname(peer$items[, "g"]), 0.002)
})

test_that("guessing flags fair items under the 2PL, and not under the 3PL", {
  set.seed(1)
  data <- simulate_responses(c(5000, 5000), rep(2, 10), seq(-1.5, 1.5, length.out = 10), c(0, -1),
                             guessing = 0.25)
  fit <- function(model) fit_dif(data, "group", cutoff = 6, model = model, density = "normal")
  expect_true(any(tidy(fit("2pl"))$flagged))
  three <- fit("3pl")
  expect_false(any(tidy(three)$flagged))
  expect_match(one_line(capture.output(three)), "Model: 3PL")
  expect_within(fitted_population(three)$parameters$guessing[8:10], rep(0.25, 3), 0.05)
  expect_refusal(fit_irt(aged_data(categories = 3)[1:5], model = "3pl"), "not_binary")
})

test_that("the covariates' units, the order of rows and counts change nothing", {
  data <- within(aged_data(), age <- round(age / 10))[c(1:7)]
  numbers <- function(data, ...) {
    fit <- fit_dif(data, "sex", 1:5, cutoff = 3, covariates = ~ ns(age, 2), ...)
    c(tidy(fit)$statistic, cutoff_bias(fit)$conf.low[5], covariate_effects(fit)$standardised)
  }
  expected <- numbers(data)
  expect_within(numbers(within(data[rev(seq_len(nrow(data))), ], age <- 12 * age + 3)), expected,
                1e-4)
  expect_within(numbers(count_rows(data), counts = "n"), expected, 1e-4)
})

test_that("an interaction with the group is the groups' difference in a covariate's effect", {
  data <- within(aged_data(900), old <- age > 45)
  crossed <- fit_irt(data, c("sex", "old"), 3:5, 1:5, density = "normal")
  moderated <- fit_irt(data, "sex", 3:5, 1:5, density = "normal", covariates = ~ old * sex)
  expect_within(c(logLik(moderated)), c(logLik(crossed)), 1e-4)
  expect_identical(moderated$design$covariate_columns, c("old TRUE", "old TRUE:sex b"))
})

test_that("nested models with covariates are compared", {
  data <- aged_data()
  fit <- function(covariates, ...) fit_irt(data, "sex", 3:5, 1:5, covariates = covariates, ...)
  table <- anova(fit(NULL), fit("age"), fit(c("age", "iq")))
  expect_identical(table$df, c(NA, 6L, 6L))
  expect_lt(table$p.value[2], 1e-4)
  weights <- 1 + seq_len(nrow(data)) %% 2 / 100
  weighted <- anova(fit("age", weights = weights), fit(c("age", "iq"), weights = weights))
  expect_equal(weighted$statistic[2], table$statistic[3], tolerance = 0.15)
  expect_warning(anova(fit("iq"), fit(~ ns(age, 2))), class = "difkit_no_test")
})

test_that("collinear, constant and unusable covariates are named", {
  data <- within(aged_data(), {
    months <- round(12 * age)
    site <- 1
    boy <- sex == "b"
  })
  fit <- function(covariates) fit_irt(data, "sex", items = 1:5, covariates = covariates)
  expect_refusal(fit(c("age", "iq", "months")), "collinear")
  expect_refusal(fit(c("age", "boy")), "collinear")
  expect_refusal(fit(c("age", "site")), "constant_covariate")
  expect_refusal(fit(~ age + I(2 * age)), "constant_covariate")
  expect_refusal(fit(~ I(age - mean(age))), "bad_argument")
  expect_refusal(suppressWarnings(fit(~ log(age - 45))), "bad_argument")
  expect_refusal(fit(item1 ~ age), "bad_argument")
  expect_refusal(fit(~ ns(agee, 3)), "unknown_name")
  expect_refusal(fit("sex"), "bad_argument")
  expect_refusal(fit("item1"), "bad_argument")
})

test_that("a saved fit keeps its formula, and no environment", {
  data <- aged_data()
  fit <- local({
    knots <- c(40, 50)
    ballast <- runif(1e6)
    fit_irt(data, "sex", 3:5, 1:5, covariates = ~ splines::ns(age, knots = knots))
  })
  saved <- serialize(fit, NULL)
  expect_lt(length(saved), 3e5)
  expect_equal(predict(unserialize(saved), data[1:3, ]), predict(fit)[1:3, ])
})

test_that("the flexible density is never less likely than the normal one that it contains", {
  withr::local_seed(1302)
  # From a plain start, the last of these samples leads to a maximum that is 11 lower.
  data <- replicate(25, covariate_sample(covariate_cell(by_age = 0.15))$data, simplify = FALSE)
  for (sample in data[23:25]) {
    fit <- function(...) fit_irt(sample, "sex", items = 1:10, covariates = c("age", "iq"), ...)
    expect_gt(as.numeric(logLik(fit())), as.numeric(logLik(fit(density = "normal"))))
  }
})
