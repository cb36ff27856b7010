people <- withr::with_seed(1, transform(survey_data(size = 60), item.1 = pmax(
  item.1, (group == "a") * stats::rbinom(1440, 1, 0.1)
)))

classical <- function(data, ...) {
  dif_classical(data, "group", items = 1:5, weights = "w", clusters = "psu", strata = "area", ...)
}

matched <- function(data) {
  transform(data, y = data$item.1, total = rowSums(data[1:5]), reference = data$group == "a")
}

# Mantel's excess and Liu and Agresti's log odds ratio, from their definitions.
mh_by_definition <- function(weights, data) {
  table <- stats::xtabs(weights ~ reference + y + total, data)
  wins <- pmax(outer(seq_len(ncol(table)), seq_len(ncol(table)), "-"), 0)
  sums <- rowSums(apply(table, 3, function(x) {
    c(x[2, ] %*% wins %*% x[1, ], x[1, ] %*% wins %*% x[2, ]) / max(sum(x), 1e-9)
  }))
  c(sums[1] - sums[2], log(sums[1] / sums[2]))
}

test_that("Mantel-Haenszel agrees with survey's jackknife, for binary and ordinal items", {
  ordinal <- withr::with_seed(1, survey_data(size = 60, categories = 3))
  for (data in list(people, ordinal)) {
    found <- classical(data)[1, ]
    replicates <- survey::as.svrepdesign(design_of(matched(data)))
    expected <- survey::withReplicates(replicates, mh_by_definition)
    errors <- unname(survey::SE(expected))
    expect_equal(found$estimate, expected[[2]])
    expect_equal(found$std.error, errors[2], tolerance = 0.02)
    expect_equal(stats::qt(1 - found$p.value / 2, 12), abs(expected[[1]]) / errors[1],
                 tolerance = 0.02)
  }
})

test_that("logistic regression agrees with svyglm", {
  design <- design_of(matched(people))
  fit <- function(formula) {
    survey::svyglm(formula, design, family = stats::quasibinomial(), epsilon = 1e-12)
  }
  found <- classical(people, method = "logistic")[1, ]
  uniform <- fit(y ~ total + reference)
  expect_equal(c(found$estimate, found$std.error), unname(stats::coef(summary(uniform))[3, 1:2]),
               tolerance = 1e-5)

  null <- fit(y ~ total)
  weights <- people$w / mean(people$w)
  x <- stats::model.matrix(~ total * reference, matched(people))
  bread <- solve(crossprod(x * sqrt(weights * null$fitted.values * (1 - null$fitted.values))))
  influence <- (x * (null$y - null$fitted.values) / mean(people$w)) %*% bread[, 3:4]
  effects <- eigen(solve(bread[3:4, 3:4], stats::vcov(survey::svytotal(influence, design))))$values
  ratio <- null$deviance - fit(y ~ total * reference)$deviance
  expect_equal(found$p.value, survey::pFsum(ratio, c(1, 1), effects, 12, FALSE, "satterthwaite"),
               tolerance = 1e-4)
})

test_that("cumulative logits agree with svyolr", {
  data <- withr::with_seed(1, survey_data(categories = 4))
  design <- design_of(transform(matched(data), y = ordered(y)))
  expected <- survey::svyolr(y ~ total + reference, design, control = list(reltol = 1e-14))
  found <- classical(data, method = "logistic")[1, ]
  expect_equal(found$estimate, stats::coef(expected)[[2]], tolerance = 1e-4)
  expect_equal(found$std.error, sqrt(stats::vcov(expected)[2, 2]), tolerance = 1e-3)
})

test_that("weights alone give the sandwich, on any scale and with counts", {
  skip_if_not_installed("survey")
  test <- function(data, ...) tidy(dif_classical(data, "group", items = 1:5, weights = "w", ...))
  design <- survey::svydesign(~1, weights = ~w, data = matched(people))
  expected <- survey::svyglm(y ~ total + reference, design, family = stats::quasibinomial())
  expect_equal(test(people, method = "logistic")$std.error[1],
               survey::SE(expected)[[3]] * sqrt(1439 / 1440), tolerance = 1e-4)
  gaps <- people
  gaps[seq(1, 1440, 7), 2] <- NA
  for (method in c("mh", "logistic")) {
    expect_equal(test(transform(gaps, n = 1:2, w = 50 * w), method = method, counts = "n"),
                 test(gaps[rep(1:1440, rep(1:2, 720)), ], method = method), tolerance = 1e-6)
  }
})

test_that("a design object gives the same tests, and each pair those that it would have alone", {
  three <- within(people, group[area > 9] <- "c")
  for (method in c("mh", "logistic", "raju")) {
    found <- classical(three, method = method, p_adjust = "none")
    alone <- dif_classical(subset(design_of(three), group != "c"), "group", method,
                           p_adjust = "none")
    expect_equal(found[1:5, ], tidy(alone), tolerance = 1e-5)
  }
  expect_equal(found$p.value[1:5], 2 * stats::pt(-abs(found$statistic[1:5]), 9))
  expect_match(attr(found, "about")$notes, "weights and a design of 24 clusters .* 12 degrees",
               all = FALSE)
  expect_error(classical(within(people, group[area > 2] <- "c")), "\"a\" and \"b\" are in 4",
               class = "difkit_too_few_clusters")
})

test_that("clusters that differ on the items are not taken for DIF", {
  withr::local_seed(1)
  rates <- rowMeans(replicate(60, {
    data <- survey_data(40, 20, between = TRUE, spread = 0.8)
    p <- cbind(classical(data)$p.value, classical(data, method = "logistic")$p.value,
               dif_classical(data, "group", items = 1:5)$p.value)
    colMeans(p < 0.05)
  }))
  # Three standard errors above the level, for 300 tests.
  expect_lt(max(rates[1:2]), 0.09)
  expect_gt(rates[3], 0.15)
})
