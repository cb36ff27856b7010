clean <- simulated_answers()
weights <- rep(c(0.5, 1, 4.5), 80)

test_that("weights on any scale, as a column, vector or text, are the same", {
  expected <- read_responses(clean, "sex", weights = weights)
  expect_equal(expected$weights, weights / 2)
  for (w in list(weights * 1e307, weights / 1e300, as.character(weights), factor(weights))) {
    data <- cbind(clean, w)
    expect_same_responses(read_responses(data, "sex", weights = "w"), expected)
    expect_same_responses(read_responses(data, "sex", weights = data$w), expected)
  }
  expect_null(read_responses(clean, "sex", weights = rep(3, 240))$weights)
})

test_that("counts are the expanded data", {
  counts <- rep(c(0, 1, 5, 2, 3), 48)
  data <- with_cells(cbind(clean, weights), "sex", 3, NA)
  compact <- read_responses(data, "sex", weights = "weights", counts = counts)
  expanded <- read_responses(data[rep(1:240, counts), ], "sex", weights = "weights")
  fields <- c("n", "tallies", "left_out", "notes")
  expect_equal(compact[fields], expanded[fields])
  expect_equal(rep(compact$weights, compact$counts), expanded$weights)
})

test_that("rows of zero weight are left out, with the categories that only they use", {
  read <- read_responses(with_cells(clean, "q1", 1, 9), "sex", weights = c(0, rep(1, 239)))
  expect_same_responses(read, read_responses(clean[-1, ], "sex"))
  expect_snapshot(writeLines(read$notes))
})

test_that("an empty row needs no weight or count", {
  data <- cbind(clean[1:5], w = weights, k = 2)[c(1:240, NA), ]
  expect_equal(read_responses(data, weights = "w", counts = "k")$n, 480)
})

test_that("bad weights and counts are refused", {
  weigh <- function(value) read_responses(clean, "sex", weights = replace(weights, 5, value))
  expect_refusal(weigh(-1), "bad_weights")
  expect_refusal(weigh(NA), "bad_weights")
  expect_refusal(weigh("1,5"), "decimal_mark")
  expect_refusal(weigh("heavy"), "bad_weights")
  expect_error(weigh(Inf), class = "difkit_bad_weights")
  expect_refusal(read_responses(clean, "sex", weights = 1), "bad_argument")
  expect_refusal(read_responses(clean, "sex", counts = weights), "bad_weights")
  expect_refusal(read_responses(clean, "sex", counts = rep(1e7, 240)), "limit")
})

test_that("weights that lost a decimal comma in readr are refused", {
  skip_if_not_installed("readr")
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(cbind(clean, w = c("1,5", "2", "1,25")), file, row.names = FALSE)
  data <- readr::read_csv(file, show_col_types = FALSE)
  expect_error(read_responses(data, "sex", weights = "w"), class = "difkit_decimal_mark")
})
