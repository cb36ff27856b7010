test_that("the figure draws every chance, and says that it is simulated", {
  withr::local_pdf(NULL)
  withr::local_seed(1)
  power <- planned_power(n = c(300, 900), cutoff = 4, replications = 2, draws = 20)
  figure <- expect_silent(plot(power))
  expect_identical(nlevels(figure$data$panel), 2L)
  expect_match(figure$labels$caption, "^Simulated data")
  expect_equal(sort(plot(power, type = "items")$data$estimate), sort(tidy(power)$estimate))
})

test_that("one size with no cut-off and no biased item can be drawn", {
  withr::local_pdf(NULL)
  power <- planned_power(n = 300, replications = 1, shift = 0)
  expect_silent(plot(power))
  expect_error(plot(power, type = "verdicts"), class = "difkit_bad_argument")
})
