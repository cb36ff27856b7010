quick_check <- function(data, ...) {
  force(data)
  set.seed(99)
  check_dimensionality(data, ..., factor_models = FALSE)
}

lavaan_correlations <- function(items) {
  found <- suppressWarnings(lavaan::lavCor(items, ordered = names(items), missing = "pairwise"))
  unclass(found)
}

test_that("correlations and eigenvalues equal lavaan's", {
  set.seed(1)
  sets <- list(
    binary = rating_data(500), mixed = rating_data(400, categories = c(2, 5, 3)),
    missing = drop_answers(rating_data(500, categories = c(2, 4)), 0.2),
    sparse = rating_data(100, slopes = 6)
  )
  for (data in sets) {
    result <- quick_check(data[1:6])
    expected <- lavaan_correlations(data[1:6])
    expect_lt(max(abs(result$correlations$all - expected)), 1e-4)
    expect_lt(max(abs(tidy(result)$eigenvalue - eigen(expected)$values)), 1e-4)
  }
  expect_match(result$notes, "half a person", all = FALSE)
})

# lavaan's search is unreliable this close to 1, so direct integration decides.
test_that("correlations near 1 maximise the likelihood", {
  set.seed(7)
  data <- rating_data(2000, categories = 5, slopes = c(12, -12, 12))[1:3]
  data$item3 <- pmin(data$item1, 2)
  cuts <- lapply(data, function(x) c(-9, stats::qnorm(cumsum(table(x)) / 2000.000001)))
  log_likelihood <- function(rho) {
    cell <- Vectorize(function(r, c) {
      below <- function(x, k) stats::pnorm(cuts[[2]][k], rho * x, sqrt(1 - rho^2))
      density <- function(x) stats::dnorm(x) * (below(x, c + 1) - below(x, c))
      stats::integrate(density, cuts[[1]][r], cuts[[1]][r + 1], rel.tol = 1e-10)$value
    })
    people <- table(data$item1, data$item2)
    sum((people * log(outer(seq_len(nrow(people)), seq_len(ncol(people)), cell)))[people > 0])
  }
  best <- stats::optimise(log_likelihood, c(-0.995, -0.9), maximum = TRUE, tol = 1e-7)$maximum
  expect_equal(quick_check(data)$correlations$all[1, ], c(1, best, 0.999), tolerance = 1e-5,
               ignore_attr = TRUE)
})

test_that("real answers give lavaan's correlations in each group", {
  data <- read.csv(public_data("aq10_adults_uci.csv"))
  result <- quick_check(data, "gender", items = 1:10)
  for (gender in c("f", "m")) {
    expected <- lavaan_correlations(data[data$gender == gender, 1:10])
    expect_lt(max(abs(result$correlations[[gender]] - expected)), 1e-5)
  }
})

test_that("MAP equals psych's, and both counts find the five scales of the bfi", {
  skip_if_not_installed("psych")
  result <- quick_check(psych::bfi, items = 1:25)
  expected <- psych::vss(result$correlations$all, n.obs = 2800, fm = "pc", plot = FALSE)$map
  expect_equal(tidy(result)$map[1:8], expected)
  expect_equal(c(glance(result)$parallel, glance(result)$map), c(5, 5))
})

test_that("unrelated items beat the chance level one time in twenty", {
  set.seed(2)
  beats <- function(data) {
    glance(check_dimensionality(data, replications = 60, factor_models = FALSE))$parallel > 0
  }
  noise <- function() rating_data(400, categories = c(2, 3), slopes = 0)[1:6]
  in_blocks <- function(data) replace(data, row(data) <= 280 & col(data) > 2, NA)
  for (thin in c(identity, in_blocks)) {
    rate <- mean(replicate(200, beats(thin(noise()))))
    expect_true(rate > 0.015 && rate < 0.12)
  }
})

test_that("the chance level falls with the root of the sample size, past the shuffled size too", {
  set.seed(3)
  counted <- count_rows(rating_data(1000)[1:6])
  excess <- function(times) {
    tidy(quick_check(counted[1:6], counts = counted$n * times))$chance[1] - 1
  }
  expect_equal(excess(10) / excess(1e5), 100, tolerance = 0.15)
})

test_that("counts, row order and threads change nothing", {
  set.seed(4)
  data <- drop_answers(rating_data(2000, items = 4, categories = c(2, 3)), 0.1)
  result <- quick_check(data, "group")
  expect_equal(quick_check(count_rows(data), "group", counts = "n"), result)
  expect_equal(quick_check(data[sample(2000), ], "group"), result)
  withr::local_options(difkit.threads = 1)
  expect_identical(quick_check(data, "group"), result)
})

test_that("items without correlations are left out of that group only", {
  set.seed(5)
  data <- rating_data(800, items = 7)
  in_b <- data$group == "b"
  data$item1[in_b] <- 0
  data$item2[in_b & seq_len(800) > 400] <- NA
  data[in_b & seq_len(800) <= 400, c("item3", "item4")] <- NA
  result <- quick_check(data, "group")
  expect_equal(lapply(result$correlations, colnames),
               list(a = names(data)[1:7], b = names(data)[3:7]))
  expect_snapshot(writeLines(result$notes))
})

test_that("a matrix that is not positive definite keeps its eigenvalues and gets a MAP", {
  set.seed(6)
  data <- rating_data(60, items = 12, slopes = 4)[1:12]
  data$item2 <- data$item1
  result <- suppressWarnings(quick_check(data), classes = "difkit_small_group")
  expect_lt(min(tidy(result)$eigenvalue), 0)
  expect_true(all(is.finite(tidy(result)$map[1:11])))
  expect_match(result$notes, "not positive definite", all = FALSE)
  expect_match(result$notes, "Perfect correlation: item1 by item2", all = FALSE)
})
