counted_power <- function(cutoff = 4) {
  population <- list(items = c("q1", "{q2}"), biased = c(TRUE, FALSE), groups = c("m", "f"),
                     shares = c(0.4, 0.6))
  options <- list(anchor_method = "subset", density = "flexible", alpha = 0.05, p_adjust = "holm")
  found <- function(flagged, verdict, gap) list(flagged = flagged, verdict = verdict, gap = gap)
  plan <- list(options = options, cutoff = cutoff, margin = 0.02)
  new_power(population, plan, c(200L, 1000L), list(
    list(failure = "the fit was singular"), found(c(TRUE, FALSE), "biased", 0.04),
    found(c(TRUE, NA), "inconclusive", 0.01), found(c(TRUE, FALSE), "biased", 0.02)
  ))
}

test_that("chances are shares of all replications, with their errors", {
  items <- tidy(counted_power())
  expect_equal(items$estimate, c(0.5, 0, 1, 0))
  expect_equal(items$std.error[1], sqrt(0.25 / 2))
  expect_equal(items$conf.low[3], suppressWarnings(prop.test(2, 2, correct = FALSE))$conf.int[1])
  expect_identical(items$untested, c(1L, 2L, 0L, 0L))
  expect_true(is_simulated(items))
  verdicts <- tidy(counted_power(), "verdicts")
  expect_equal(verdicts$estimate, c(0, 0, 0, 0.5, 0.5, 1, 0, 0, 0, 0))
  expect_equal(verdicts$median_gap, rep(c(0.01, 0.03), each = 5))
})

test_that("the printout says that it is simulated, and counts the failures", {
  expect_snapshot(counted_power())
  expect_snapshot(counted_power(NULL))
  expect_refusal(tidy(counted_power(NULL), "verdicts"), "bad_argument")
})
