test_that("an instrument turns reversed items round, or takes a matrix of points", {
  points <- rbind(0:2, 2:0)
  expect_equal(instrument("Mood", 2, c("no", "some", "much"), reverse = 2)$points, points)
  expect_equal(instrument("Mood", 2, c("no", "some", "much"), points)$points, points)
})

test_that("an instrument prints its key", {
  expect_snapshot(instrument("aq10"))
  expect_snapshot(instrument("{Mood}", 1, list(c("no", "n"), "yes")))
})

test_that("a faulty definition is refused", {
  define <- function(...) instrument("Mood", 3, c("no", "yes"), ...)
  expect_refusal(instrument("Mood", 3), "bad_instrument")
  expect_refusal(instrument("Mood", 3, c("no", "No ")), "bad_instrument")
  expect_refusal(define(points = 1:3), "bad_instrument")
  expect_refusal(define(reverse = 4), "bad_instrument")
  expect_refusal(define(cutoff = 4), "bad_argument")
  expect_refusal(define(long_form = 1:3), "bad_instrument")
  expect_error(define(long_form = list(length = 5, items = 4:6)), class = "difkit_bad_instrument")
})

test_that("subscales are named sets of items, each with a cut-off that it can reach", {
  define <- function(subscales, cutoffs = NULL) {
    instrument("Mood", 3, c("no", "yes"), subscales = subscales, subscale_cutoffs = cutoffs)
  }
  expect_snapshot(define(list(low = 1:2, tense = 3), c(low = 2)))
  expect_identical(define(list()), define(NULL))
  expect_refusal(define(list(1:2)), "bad_instrument")
  expect_refusal(define(list(low = 1:2, tense = 2:3)), "bad_instrument")
  expect_refusal(define(list(low = 1:2), c(tense = 1)), "bad_instrument")
  expect_refusal(define(list(low = 1:2), c(low = 3)), "bad_argument")
})

test_that("items may have options of their own, or be left out of the total", {
  define <- function(...) instrument("Sleep", 3, c("badly", "fairly", "well"), ...)
  own <- list("3" = c("no", "yes"))
  expect_snapshot(define(item_options = own, reverse = 3, unsummed = 1, direction = "lower",
                         cutoff = c(young = 2, old = 1)))
  expect_refusal(define(item_options = list(c("no", "yes"))), "bad_instrument")
  expect_refusal(define(item_options = own, points = 0:2), "bad_instrument")
  expect_refusal(define(unsummed = 1:3), "bad_instrument")
  expect_refusal(define(cutoff = 6, direction = "lower"), "bad_argument")
})
