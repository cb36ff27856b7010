test_that("labels are compared without case, spacing or the spelling of a number", {
  expect_equal(text_key(c(" Very\u00a0 Good ", "+01.50", "-0", "1e2", "", NA)),
               c("very good", "1.5", "0", "100", NA, NA))
})

test_that("only decimal numbers are numbers", {
  expect_equal(parse_number(c("1.", ".5", "0x10", "inf", "1d2", "1,5")), c(1, 0.5, NA, NA, NA, NA))
})

test_that("long lists are cut short", {
  expect_equal(join_words(1:3), "1, 2 and 3")
  expect_equal(join_words(1:9, most = 3), "1, 2 and 7 more")
})
