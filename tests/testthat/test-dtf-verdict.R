test_that("the first verdict that holds is given", {
  verdict <- function(inner, outer, margin = NULL) {
    choose_verdict(list(ratio = inner, gap = 0.1 * (1 / rev(inner) - 1)),
                   list(gap = 0.1 * (1 / rev(outer) - 1)), margin)
  }
  expect_identical(verdict(c(0.91, 0.96), c(0.90, 0.97)), "equivalent")
  expect_identical(verdict(c(0.89, 0.96), c(0.88, 0.97)), "biased")
  expect_identical(verdict(c(1.02, 1.12), c(1.01, 1.13)), "biased")
  expect_identical(verdict(c(0.81, 1.24), c(0.75, 1.3)), "no large bias")
  expect_identical(verdict(c(0.79, 1.1), c(0.75, 1.2)), "inconclusive")
  expect_identical(verdict(c(0.9, 1.26), c(0.85, 1.3)), "inconclusive")
  # The gaps are from -9 to 25 in 1,000.
  verdicts <- vapply(c(0.026, 0.013, 0.012), verdict, "", inner = c(0.8, 1.1), outer = c(0.7, 1.2))
  expect_identical(verdicts, c("equivalent", "no large bias", "inconclusive"))
})

test_that("a small gap that takes a large share of rare referrals is bias", {
  set.seed(1)
  b <- 2.2 + seq(-0.6, 0.6, length.out = 10)
  data <- simulate_responses(c(3e4, 3e4), rep(1.7, 10), list(b, b + (1:10 <= 2)))
  fit <- fit_dif(data, "group", cutoff = 6)
  expect_lt(term_of(cutoff_bias(fit), "referral_gap")$estimate, 0.01)
  expect_identical(cutoff_bias(fit)$verdict[5], "biased")
  expect_identical(cutoff_bias(fit, margin = 0.02)$verdict[5], "equivalent")
  absolute <- fit_dif(data, "group", cutoff = 6, margin = 0.02)
  expect_identical(cutoff_bias(absolute), cutoff_bias(fit, margin = 0.02))
  expect_identical(cutoff_bias(absolute, margin = NULL), cutoff_bias(fit))

  # The same people, seen from the other side: nearly all are positive.
  lower <- fit_dif(data, "group", cutoff = 5, direction = "lower")
  expect_within(term_of(cutoff_bias(lower), "referral_ratio")$estimate, 1, 0.01)
  expect_equal(lower$results$verdicts[c("verdict", "ratio.low")],
               fit$results$verdicts[c("verdict", "ratio.low")])
})

test_that("the gaps within the margin are those whose ratio is", {
  zone <- equivalent_gaps(c(0.1, 0.8), NULL)
  expect_equal(0.1 / (0.1 + c(zone$high[1], zone$low[1])), c(0.9, 1 / 0.9))
  expect_equal(0.2 / (0.2 - c(zone$low[2], zone$high[2])), c(0.9, 1 / 0.9))
})

test_that("no result depends on the seed, and none moves it", {
  data <- biased_data()
  for (anchors in list(NULL, 3:8)) {
    run <- function(seed) {
      withr::with_seed(seed, fit_dif(data, "group", cutoff = 5, anchors = anchors))
    }
    expect_identical(run(1), run(2))
  }
  before <- .Random.seed
  fit_dif(data, "group", cutoff = 5)
  expect_identical(.Random.seed, before)
})
