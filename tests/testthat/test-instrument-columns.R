columns <- function(names, items = NULL) {
  names[instrument_columns(items, names, instrument("aq10"), NULL)]
}
ten <- paste0("AQ", 1:10)
in_long_form <- paste0("AQ", c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45))

test_that("numbered columns are found among others, and go by their numbers", {
  expect_equal(columns(c("id", rev(ten), "wave2")), ten)
  expect_equal(columns(sort(ten), 1:10), ten)
  expect_equal(columns(ten, sort(ten)), ten)
  expect_equal(columns(paste0("aq10_", 10:1, "_raw")), paste0("aq10_", 1:10, "_raw"))
})

test_that("an order that the user chose is kept", {
  expect_equal(columns(ten, rev(ten)), rev(ten))
  expect_equal(columns(letters[10:1]), letters[10:1])
})

test_that("the short form is taken from the long, or from columns with its numbers", {
  expect_equal(columns(paste0("AQ", 1:50)), in_long_form)
  expect_equal(columns(sort(in_long_form)), in_long_form)
})

test_that("unclear columns are refused", {
  expect_refusal(columns(c(ten, paste0("EQ", 1:10))), "bad_argument")
  expect_refusal(columns(ten, 1:9), "bad_argument")
})

test_that("columns that are numbered from elsewhere also go by their numbers, or are refused", {
  later <- paste0("Q", 5:14)
  expect_equal(columns(sort(later, method = "radix")), later)
  expect_equal(columns(sort(later, method = "radix"), 1:10), later)
  shuffled <- later[c(2, 1, 3:10)]
  expect_equal(follow_advice(columns(shuffled), column_order = 1), later)
  expect_equal(follow_advice(columns(shuffled), column_order = 2), shuffled)
})
