test_that("a large sample from a fitted population gives the model back", {
  withr::local_seed(1)
  for (model in c("graded", "gpcm")) {
    fit <- fit_irt(rating_data(2000, 6, c(4, 2, 3), shift = 0.5), "group", 3:6, model = model)
    sample <- draw_sample(fitted_population(fit), c(40000, 40000))
    again <- fit_irt(sample, "group", 3:6, model = model)
    expect_lt(max(abs(coef(again) - coef(fit)) / sqrt(diag(vcov(again)))), 4)
  }
})

test_that("samples keep the shape of a flexible density", {
  withr::local_seed(1)
  fit <- fit_irt(aq10_sim, "sex", 1:3, 1:10)
  shares <- function(data) tabulate(rowSums(data) + 1, 11) / nrow(data)
  distance <- function(fit) {
    sample <- draw_sample(fitted_population(fit), 10 * fit$data$n)
    sum(abs(shares(data.matrix(sample[1:10]) - 1) - shares(aq10_sim[1:10])))
  }
  expect_lt(distance(fit), distance(fit_irt(aq10_sim, "sex", 1:3, 1:10, density = "normal")) / 2)
})

test_that("samples keep merged answers, constant and ungiven items, and rates of skipping", {
  withr::local_seed(1)
  data <- uneven_ratings()
  sample <- draw_sample(fitted_population(fit_irt(data, "group", 4:6)), rep(10000, 3))
  group <- letters[sample$group]
  expect_setequal(as.character(sample$item1), c(0:3, NA))
  expect_setequal(as.character(sample$item2[group == "c"]), "1")
  skipped <- function(data, group) rowsum(is.na(data[1:8]) + 0, group) / c(table(group))
  expect_within(skipped(sample, group), skipped(data, data$group), 0.01)
})

test_that("given parameters may be ordinal, in several groups, with any names", {
  b <- cbind(c(-1, -0.5, 0, 0.5), c(0.5, NA, 1, NA))
  power <- withr::with_seed(1, dif_power(
    n = 900, a = c(group = 1, "{x}" = 1.5, c = 2, d = 1.5), b = list(b, b, b + c(0, 2, 0, 0)),
    model = "gpcm", missing = 0.05, shares = c(x = 1, "-9" = 1, z = 1), cutoff = 3,
    anchors = c("group", "c", "d"), replications = 2, draws = 50
  ))
  expect_identical(tidy(power)$item[tidy(power)$biased], "{x}")
  expect_identical(tidy(power)$estimate[2], 1)
  expect_identical(unique(tidy(power, "verdicts")$group), c("-9", "z"))
})
