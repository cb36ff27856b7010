clean <- simulated_answers()
expected <- read_responses(clean, "sex")
read_groups <- function(sex, ...) {
  clean$sex <- if (is.object(sex)) sex else rep_len(sex, 240)
  read_responses(clean, "sex", ...)
}

test_that("labels that differ in case or spaces are one group, in its commonest spelling", {
  read <- read_groups(replace(clean$sex, 1:4, c("Female ", "MALE", "\u00a0female", "male")))
  expect_same_responses(read, expected)
  expect_equal(read$notes, c("In sex, read \"Female \" and \"\u00a0female\" as \"female\".",
                             "In sex, read \"MALE\" as \"male\"."))
  expect_equal(read_groups(c("f", "M", "F", "m"))$groups, c("F", "M"))
  expect_equal(read_groups(c("1", "2.0", "01", "2"))$groups, c("1", "2"))
})

test_that("groups follow their levels, their numbers, or the alphabet in any case", {
  expect_equal(read_groups(factor(clean$sex, c("x", "male", "female")))$groups, c("male", "female"))
  expect_equal(read_groups(c(10, 2, 100000))$groups, c("2", "10", "100000"))
  expect_equal(read_groups(c("10", "2"))$groups, c("2", "10"))
  expect_equal(read_groups(c("Male", "female"))$groups, c("female", "Male"))
  expect_equal(read_groups(c(TRUE, FALSE), reference = TRUE)$groups, c("TRUE", "FALSE"))
})

test_that("one label in two encodings is one group, and invalid bytes do no harm", {
  utf8 <- "m\u00e4nnlich"
  expect_equal(read_groups(c("w", utf8, iconv(utf8, "UTF-8", "latin1")))$n, c(160, 80))
  expect_equal(read_groups(c("w", "M\u00c4NNLICH", "ma\u0308nnlich"))$n, c(160, 80))
  expect_equal(read_groups(c("w", "m\xe4nnlich"))$groups, c("m<e4>nnlich", "w"))
})

test_that("people with no group are left out and counted", {
  for (sex in list(replace(clean$sex, 1:3, c(NA, "", " ")),
                   addNA(factor(replace(clean$sex, 1:3, NA))))) {
    read <- read_groups(sex)
    expect_same_responses(read, read_responses(clean[-(1:3), ], "sex"))
    expect_equal(read$left_out[["no_group"]], 3)
  }
})

test_that("haven's labels are shown, and its missing codes left out", {
  skip_if_not_installed("haven")
  sex <- haven::labelled_spss(rep(c(2, 1, 3), 80), c(male = 1, female = 2), na_values = 3)
  expect_equal(read_groups(sex)[c("groups", "n")],
               list(groups = c("male", "female"), n = c(80, 80)))
  expect_equal(read_groups(sex, reference = 2)$groups, c("female", "male"))
  expect_equal(read_groups(sex, reference = "Female")$groups, c("female", "male"))
})

test_that("a missing code is never a group by accident, nor a group a missing code", {
  expect_refusal(read_groups(c("f", "m", "?")), "stray_value")
  expect_error(read_groups(c(1, 2, 9)), class = "difkit_stray_value")
  expect_error(read_groups(c(0, 1, -1)), class = "difkit_stray_value")
  expect_equal(read_groups(c(1, 2, 9), missing = 9)$groups, c("1", "2"))
  expect_equal(read_groups(c(1, 2, 9), missing = list(group = NULL))$groups, c("1", "2", "9"))
  expect_length(read_groups(c(3, 6, 9))$groups, 3)
  expect_length(read_groups(c("+", "-"))$groups, 2)
  expect_refusal(read_groups(1:12, missing = 9), "ambiguous_group")
  expect_length(read_groups(1:12, missing = list(items = 9))$groups, 12)
  expect_length(read_groups(1:12, missing = list(group = 9))$groups, 11)
})
