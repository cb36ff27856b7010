parts <- list(first = 1:3, pair = c(5, 7))

part_answers <- function(n = c(a = 500, b = 400), categories = 3, ...) {
  b <- outer(seq(-0.6, 0.6, length.out = 7), 0.8 * (seq_len(categories - 1) - categories / 2), `+`)
  withr::with_seed(1, simulate_responses(n, seq(1.2, 1.8, 0.1), list(b, b + 0.5 * (1:7 == 2)),
                                         c(0, -0.5), subscales = parts, s = 1.3, ...))
}

test_that("bifactor fits equal mirt's", {
  for (case in readRDS(test_path("fixtures", "bifactor.rds"))) {
    fit <- fit_irt(case$data, model = tolower(case$model), density = "normal",
                   subscales = case$subscales)
    items <- bifactor_items(fit, fit$design$groups)
    expect_within(c(logLik(fit)), case$log_likelihood, 0.02)
    expect_within(c(items$a, items$s), c(case$a, case$s), 0.05)
  }
})

test_that("the log-likelihood and the scores equal direct integration", {
  data <- part_answers(missing = 0.1)
  for (model in c("graded", "gpcm", "1pl")) {
    fit <- fit_irt(data, "group", 3:7, model = model, density = "normal", subscales = parts)
    links <- group_parameters(fit)
    z <- normal_nodes(61)
    direct <- do.call(rbind, lapply(1:2, function(g) {
      theta <- links$mean[g] + links$sd[g] * z$at
      joint <- z$weights * bifactor_likelihoods(bifactor_items(fit, links$group[g]), parts, theta,
                                                data[data$group == links$group[g], 1:7],
                                                model != "graded")
      cbind(log(colSums(joint)), colSums(theta * joint) / colSums(joint))
    }))
    expect_within(c(logLik(fit)), sum(direct[, 1]), 0.005)
    expect_within(predict(fit)$estimate, direct[, 2], 1e-3)
  }
})

test_that("derivatives equal numerical ones, with covariates and guessing too", {
  graded <- transform(part_answers(c(a = 120, b = 100), missing = 0.1), x = sin(1:220) %/% 0.2)
  binary <- part_answers(c(a = 300, b = 300), 2)
  fits <- suppressWarnings(list(
    fit_irt(graded, "group", c(1, 4:7), 1:7, subscales = parts, covariates = "x"),
    fit_irt(graded, "group", character(), 1:7, model = "gpcm", subscales = parts),
    fit_irt(binary, "group", 3:7, model = "3pl", subscales = parts)
  ))
  for (fit in fits) {
    free <- fit$estimates$free + 0.02 * sin(seq_along(fit$estimates$free))
    at <- core_objective(fit, free)
    differences <- vapply(seq_along(free), function(k) {
      ends <- lapply(c(1e-5, -1e-5), function(h) core_objective(fit, replace(free, k, free[k] + h)))
      c(ends[[1]]$value - ends[[2]]$value, ends[[2]]$gradient - ends[[1]]$gradient) / 2e-5
    }, c(0, free))
    expect_within(at$gradient, differences[1, ], 1e-4)
    expect_within(at$information, differences[-1, ], 1e-4 * max(at$information))
  }
})

test_that("a binary covariate gives the multigroup fit", {
  data <- part_answers(categories = 2)
  fits <- list(fit_irt(data, "group", c(1, 3:7), density = "normal", subscales = parts),
               fit_irt(data, NULL, c(1, 3:7), 1:7, density = "normal", subscales = parts,
                       covariates = "group"))
  expect_within(c(logLik(fits[[2]])), c(logLik(fits[[1]])), 0.002)
})

test_that("a person who is entered twice counts once if that is a cluster", {
  data <- transform(part_answers(), id = 1:900, w = 1 + (1:900) %% 3)
  errors <- function(data, ...) {
    sqrt(diag(vcov(fit_irt(data, "group", 3:7, 1:7, density = "normal", weights = "w",
                           subscales = parts, ...))))
  }
  expect_within(errors(rbind(data, data), clusters = "id") / errors(data), rep(1, 33), 0.03)
})

test_that("the total's distribution equals the sum over all patterns", {
  fit <- fit_irt(part_answers(), "group", 3:7, density = "normal", subscales = parts)
  links <- group_parameters(fit)
  z <- normal_nodes(41)
  patterns <- expand.grid(rep(list(0:2), 7))
  reaching <- vapply(links$group, function(group) {
    chances <- z$weights %*% bifactor_likelihoods(bifactor_items(fit, group), parts,
                                                  links$mean[2] + links$sd[2] * z$at, patterns)
    vapply(1:14, function(cutoff) sum(chances[rowSums(patterns) >= cutoff]), 0)
  }, numeric(14))
  gaps <- referral_gaps(fit, draws = 0)
  expect_within(gaps$positive_rate, reaching[, 2], 1e-5)
  expect_within(gaps$estimate, reaching[, 1] - reaching[, 2], 1e-5)
  expect_within(term_of(cutoff_bias(fit, 8, draws = 0), "referral_gap")$estimate, gaps$estimate[8],
                1e-9)
  expect_within(term_of(dtf(fit, draws = 0), "sDTF")$estimate, sum(reaching[, 1] - reaching[, 2]),
                1e-4)
})

test_that("a pair has one specific slope, which a reversed item takes with the other sign", {
  data <- part_answers()
  slopes <- function(data) {
    bifactor_items(suppressWarnings(fit_irt(data, "group", subscales = parts)), "a")$s
  }
  plain <- slopes(data)
  turned <- slopes(transform(data, item7 = 2 - item7))
  expect_identical(plain[["item5"]], plain[["item7"]])
  expect_identical(turned[["item5"]], -turned[["item7"]])
  expect_within(abs(turned), plain, 1e-3)
})

test_that("items of a subscale fit their model, and tell less about the trait", {
  data <- part_answers(c(a = 4000, b = 4000))
  fit <- fit_irt(data, "group", c(1, 3:7), subscales = parts)
  expect_lt(max(item_fit(fit)$rmsea), 0.02)
  expect_gt(min(item_fit(fit)$p.adjusted), 0.01)
  scores <- predict(fit)[data$group == "a", ]
  error <- mean(scores$std.error[abs(scores$estimate) < 0.2])
  expect_within(1 / sqrt(1 + test_information(fit, 0)$information[1]), error, 0.03)
})

test_that("subscales are read by name or position, and refused when they are unclear", {
  data <- part_answers()
  by_name <- fit_irt(data, "group",
                     subscales = lapply(parts, function(set) paste0("item", rev(set))))
  expect_identical(coef(by_name), coef(fit_irt(data, "group", subscales = parts)))
  expect_identical(coef(fit_irt(data, "group", subscales = list(all = 1:7))),
                   coef(fit_irt(data, "group")))
  expect_identical(coef(fit_irt(data, "group", subscales = list(one = 1))),
                   coef(fit_irt(data, "group")))
  expect_refusal(fit_irt(data, "group", subscales = 1:3), "bad_argument")
  expect_refusal(fit_irt(data, "group", subscales = list(x = 1:3, y = 3:5)), "bad_argument")
  expect_refusal(fit_irt(data, "group", subscales = list(x = 1:3, x = 4:5)), "duplicate_name")
  expect_refusal(fit_irt(data, "group", subscales = list(x = c("item1", "itme2"))), "unknown_name")
  expect_refusal(fit_dif(data, "group", anchor_method = "lord", subscales = parts), "bad_argument")
})

test_that("a bifactor fit survives saving, and does not depend on the threads", {
  data <- part_answers(c(a = 3000, b = 100), 4)
  fit <- function(threads) {
    withr::with_options(list(difkit.threads = threads),
                        fit_irt(data, "group", 3:7, subscales = parts))
  }
  one <- fit(1)
  expect_identical(unserialize(serialize(fit(2), NULL)), one)
  one$design$specific[1:2] <- 0L
  expect_error(predict(one), "damaged")
})
