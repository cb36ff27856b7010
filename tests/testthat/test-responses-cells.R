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
  for (format in c("%d", " %d ", "%02d", "%d.0", "\u00a0%d", "+%d")) {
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
  expect_refusal(read_with(1.37), "imputed")
  for (value in list(Inf, -Inf, 1e300, 9999, "1,5", "1,000", "caf\xe9", "{x}")) {
    expect_error(read_with(value), "row 7", class = "difkit_error")
  }
  expect_refusal(read_as(function(x) words[x + 1]), "unknown_order")
  expect_error(read_as(function(x) factor(words[x + 1], words)), class = "difkit_unknown_order")
  expect_refusal(read_as(ordered, levels = 3:0), "unknown_order")
  expect_error(read_as(function(x) ordered(c(words[-4], "?")[x + 1])), class = "difkit_stray_value")
  expect_refusal(read_responses(clean, "sex", missing = list(item = 9)), "unknown_name")
})

test_that("half points are answers, and give the tests of the same answers doubled", {
  halves <- read_as(function(x) x / 2)
  expect_identical(halves$codes, expected$codes)
  expect_equal(halves$values[[1]], c(0, 0.5, 1, 1.5))
  mixed <- transform(clean, q2 = q2 / 2)
  expect_equal(glance(describe_items(mixed, "sex"))$mean,
               as.vector(tapply(rowSums(mixed[1:5]), mixed$sex, mean)))
  expect_equal(dif_classical(mixed, "sex")$statistic,
               dif_classical(map_items(mixed, `*`, 2), "sex")$statistic)
  reversed <- follow_advice(read_responses(mixed, "sex", reverse = "q2"), unclear_scale = 1)
  expect_equal(decode_scores(reversed$codes, reversed$values)[, 2], 1.5 - mixed$q2)
})

test_that("imputed fractions are named, however many there are, and the advice removes them", {
  withr::local_seed(1)
  data <- simulated_answers(3000, rep(4, 5))
  for (filled in list(1.37, stats::runif(700, 0, 3))) {
    imputed <- with_cells(with_cells(data, "q2", 1:700, filled), "q4", 9, 0.8)
    expect_same_responses(
      follow_advice(read_responses(imputed, "sex"), imputed = 1),
      read_responses(with_cells(with_cells(data, "q2", 1:700, NA), "q4", 9, NA), "sex")
    )
  }
})
