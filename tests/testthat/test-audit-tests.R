test_that("the overall test equals R's, in large cohorts and in small ones", {
  expect_equal(test_rates(c(20, 30, 45), c(100, 120, 130))$p.value,
               stats::prop.test(c(20, 30, 45), c(100, 120, 130))$p.value)
  for (events in list(c(3, 0, 1, 0, 1), c(1, 1, 2, 2, 0), c(12, 20, 70, 42, 23))) {
    n <- c(15, 20, 72, 42, 26)
    exact <- stats::fisher.test(cbind(events, n - events))$p.value
    draws <- min(500 / exact, 10000)
    expect_within(test_rates(events, n)$p.value, exact, 3 * sqrt(exact * (1 - exact) / draws))
  }
})

test_that("it holds for counts beyond its table of factorials", {
  exact <- fisher_p(9100, 30000, 11800, 40000)
  expect_within(core_fisher_p(c(9100, 11800), c(30000, 40000)), exact, 3 * sqrt(exact / 10000))
  expect_error(core_fisher_p(3, 2), "more events")
})

test_that("its draws neither follow nor move the user's seed", {
  p <- function(order = 1:3) test_rates(c(3, 0, 1)[order], c(15, 20, 72)[order])$p.value
  withr::local_seed(5)
  before <- .Random.seed
  expect_identical(p(), withr::with_seed(6, p(3:1)))
  expect_identical(.Random.seed, before)
})

test_that("the reference does not decide the finding", {
  missed <- c(20, 10, 30, 11, 29)
  table <- data.frame(cohort = letters[1:5], asd = rep(c(TRUE, FALSE), each = 10),
                      positive = rep(c(TRUE, FALSE), each = 5),
                      n = c(100 - missed, missed, rep(c(10, 90), each = 5)))
  middle <- audit_counts(table, reference = "a")
  expect_false(any(tidy(middle)$flagged, na.rm = TRUE))
  expect_match(middle$finding[2],
               "Missed cases differ by cohort.*10.0% in \"b\", but 30.0% in \"c\"")
  expect_identical(audit_counts(table, reference = "b")$finding[2], middle$finding[2])
})

test_that("no cohort is flagged where the overall test finds nothing", {
  rates <- new_table(variable = "v", term = "fnr", p.value = 0.001, note = NA)
  flag <- function(overall) {
    flag_rates(rates, new_table(variable = "v", term = "fnr", flagged = overall), 0.05,
               "holm")$flagged
  }
  expect_identical(c(flag(TRUE), flag(FALSE)), c(TRUE, FALSE))
})
