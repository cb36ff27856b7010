test_that("labels are compared without case, spacing or the spelling of a number", {
  expect_equal(text_key(c(" Very\u00a0 Good ", "+01.50", "-0", "1e+05", "", NA)),
               c("very good", "1.5", "0", "100000", NA, NA))
})

test_that("labels that R could read as numbers stay apart", {
  expect_equal(text_key(c("5", "5E", "0x10", "Inf")), c("5", "5e", "0x10", "inf"))
})

test_that("a file's text gives the same groups and reference in any locale", {
  data <- simulated_answers()
  countries <- c("\u00d6sterreich", "Deutschland", "\u00f6sterreich ", "Italia")
  data$sex <- countries[c(1, 1, 2, 3, 4)]
  # As read.csv() leaves them.
  Encoding(data$sex) <- "unknown"
  for (locale in unique(c("C", Sys.getlocale("LC_CTYPE")))) {
    read <- withr::with_locale(c(LC_CTYPE = locale, LC_COLLATE = "C"), read_responses(data, "sex"))
    expect_equal(read[c("groups", "n")], list(groups = countries[c(2, 4, 1)], n = c(48, 48, 144)))
  }
})

test_that("long lists are cut short", {
  expect_equal(join_words(1:3), "1, 2 and 3")
  expect_equal(join_words(1:9, most = 3), "1, 2 and 7 more")
})
