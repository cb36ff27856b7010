test_that("a cut-off is on the sum as coded", {
  expect_null(check_cutoff(NULL, list(0:1)))
  expect_equal(check_cutoff(6, rep(list(0:1), 10)), 6)
  expect_equal(check_cutoff(15, c(rep(list(1:5), 3), list(numeric()))), 15)
})

test_that("on items coded 1/2, a count of higher answers is converted", {
  values <- rep(list(1:2), 10)
  expect_equal(vapply(c(1, 6, 10, 11, 16, 20), check_cutoff, 0, values), c(11, 16, 20, 11, 16, 20))
  expect_equal(check_cutoff(6, replace(values, 1, 2)), 16)
})

test_that("a cut-off outside the range is refused", {
  expect_refusal(check_cutoff(11, rep(list(0:1), 10)), "bad_cutoff")
  expect_refusal(check_cutoff(6, rep(list(1:5), 10)), "bad_cutoff")
  for (cutoff in c(0, -1, 21, Inf)) {
    expect_error(check_cutoff(cutoff, rep(list(1:2), 10)), class = "difkit_bad_cutoff")
  }
  expect_error(check_cutoff("6", list(0:1)), class = "difkit_bad_argument")
})
