clean <- simulated_answers(categories = rep(4, 5))
expected <- read_responses(clean, "sex")
read_as <- function(f, ..., missing = NULL) {
  read_responses(map_items(clean, f, ...), "sex", missing = missing)
}
words <- c("never", "rarely", "often", "always")

test_that("numbers score as coded, and logicals as 0 and 1", {
  from_one <- read_as(function(x) x + 1)
  expect_identical(from_one$codes, expected$codes)
  expect_equal(from_one$values[[1]], 1:4)
  expect_equal(read_as(function(x) c(0, 1, 2, 4)[x + 1])$values[[1]], c(0, 1, 2, 4))
  expect_same_responses(read_as(function(x) x * 0.1 * 3 / 0.3), expected)
  binary <- read_as(function(x) as.integer(x > 1))
  expect_same_responses(read_as(function(x) x > 1), binary)
  expect_same_responses(read_as(function(x) as.character(x > 1)), binary)
})

test_that("digits as text or factors are their numbers", {
  for (format in c("%d", " %d ", "%02d", "%d.0", "%d,00", "\u00a0%d", "+%d")) {
    expect_same_responses(read_as(function(x) sprintf(format, x)), expected)
  }
  expect_same_responses(read_as(factor, levels = c(2, 7, 0, 3, 1)), expected)
  expect_same_responses(read_as(ordered), expected)
  skip_if_not_installed("bit64")
  expect_same_responses(read_as(bit64::as.integer64), expected)
})

test_that("ordered factors of words score by level, and unused levels keep their place", {
  expect_same_responses(read_as(function(x) ordered(words[x + 1], words)), expected)
  expect_equal(read_as(function(x) ordered(words[x + 1], c("none", words)))$values[[1]], 1:4)
  skipping <- function(x) ordered(words[x + 1], c("", "don't know", words))
  expect_same_responses(read_as(skipping, missing = "Don't know"), expected)
})

test_that("empty text, NaN and codes in `missing` are no answer", {
  blank <- read_responses(with_cells(clean, "q1", 1:3, NA), "sex")
  read_with <- function(values, missing = NULL) {
    read_responses(with_cells(clean, "q1", 1:3, values), "sex", missing = missing)
  }
  expect_same_responses(read_with(c("", " ", "NA")), blank)
  expect_same_responses(read_with(NaN), blank)
  expect_same_responses(read_with(c(9, -9, 1e5), c("9", "-9.0", "100000")), blank)
  coded <- read_with(c("?", " 9.0", "N/A"), c("?", 9, "n/a"))
  expect_same_responses(coded, blank)
  expect_snapshot(writeLines(coded$notes))
})

test_that("haven's declared missing values are missing", {
  skip_if_not_installed("haven")
  blank <- read_responses(with_cells(clean, "q1", 1:2, NA), "sex")
  labelled <- function(..., missing = NULL) {
    clean$q1 <- haven::labelled_spss(c(8, 9, clean$q1[-(1:2)]), c(never = 0, refused = 8), ...)
    read_responses(clean, "sex", missing = missing)
  }
  expect_same_responses(labelled(na_values = c(8, 9)), blank)
  expect_same_responses(labelled(na_range = c(8, Inf)), blank)
  expect_same_responses(labelled(na_values = 9, missing = "Refused"), blank)
  expect_refusal(labelled(), "stray_value")
})

test_that("cells that are no answers are named", {
  read_with <- function(value) read_responses(with_cells(clean, "q2", 7, value), "sex")
  expect_refusal(read_with("?"), "stray_value")
  expect_refusal(read_with("q2"), "header_row")
  expect_refusal(read_with(1.5), "bad_value")
  for (value in list(Inf, -Inf, 1e300, 9999, "0x1", "1,5", "1,000", "caf\xe9", "{x}")) {
    expect_error(read_with(value), "row 7", class = "difkit_error")
  }
  expect_refusal(read_as(function(x) words[x + 1]), "unknown_order")
  expect_error(read_as(function(x) factor(words[x + 1], words)), class = "difkit_unknown_order")
  expect_refusal(read_as(ordered, levels = 3:0), "unknown_order")
  expect_error(read_as(function(x) ordered(c(words[-4], "?")[x + 1])), class = "difkit_stray_value")
  expect_refusal(read_responses(clean, "sex", missing = list(q1 = 9)), "bad_argument")
})
