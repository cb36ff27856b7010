people <- withr::with_seed(1, transform(survey_data(categories = 3), n = 1 + item.1 * item.2))

check <- function(data, ..., factor_models = FALSE) {
  check_dimensionality(data, items = 1:5, factor_models = factor_models, ...)
}

test_that("weighted correlations are those of the expanded data, and lavaan's", {
  gaps <- people
  gaps[1:100, 3] <- NA
  expect_equal(check(gaps, "group", weights = gaps$n / 7)$correlations,
               check(gaps, "group", counts = "n")$correlations, tolerance = 1e-6)
  items <- names(people)[1:5]
  model <- lavaan::cfa(paste("f =~", paste(items, collapse = " + ")), people, ordered = items,
                       sampling.weights = "n", std.lv = TRUE)
  found <- check(people, weights = "n", factor_models = TRUE)
  expect_equal(c(found$correlations$all), c(lavaan::lavInspect(model, "sampstat")$cov),
               tolerance = 1e-4)
  expect_equal(found$loadings$general, c(lavaan::lavInspect(model, "est")$lambda), tolerance = 1e-4)
})

test_that("a pair's effective size is its people over survey's design effect", {
  design <- design_of(people)
  centre <- function(x) x - stats::weighted.mean(x, people$w)
  product <- centre(people$item.1) * centre(people$item.2)
  variance <- c(stats::vcov(survey::svymean(matrix(product), design)))
  expect_equal(correlate_group(read_responses(design, items = 1:5), 1)$pair_people[1, 2],
               stats::weighted.mean(centre(product)^2, people$w) / variance)
})

test_that("filling an empty cell takes no more than a light cell holds", {
  data <- data.frame(a = rep(c(0, 1, 1), c(100, 1, 100)), b = rep(c(0, 0, 1), c(100, 1, 100)),
                     c = rep_len(0:1, 201), w = rep(c(1, 1, 0.001), c(100, 1, 100)))
  found <- check_dimensionality(data, weights = "w", factor_models = FALSE)$correlations$all[1, 2]
  expect_true(found > 0.5 && found < 0.998)
})

test_that("parallel analysis finds no trait in unrelated items that are clustered", {
  withr::local_seed(1)
  rates <- rowMeans(replicate(60, {
    data <- survey_data(slope = 0, spread = 1.5)
    c(glance(check(data, weights = "w", clusters = "psu", strata = "area"))$parallel,
      glance(check(data))$parallel) > 0
  }))
  # Three standard errors above the level.
  expect_lt(rates[1], 0.135)
  expect_gt(rates[2], 0.3)
})

test_that("the result names the design, and what the factor models cannot honour", {
  found <- check(design_of(people), factor_models = TRUE)
  expect_match(found$notes, "24 clusters .* 12 strata .* 12 degrees", all = FALSE)
  expect_match(found$notes, "cannot allow for clusters", all = FALSE)
  expect_identical(is.na(unlist(glance(found)[c("p.value", "rmsea")])),
                   c(p.value = TRUE, rmsea = FALSE))
})
