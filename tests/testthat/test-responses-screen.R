binary <- simulated_answers()
likert <- map_items(simulated_answers(categories = rep(5, 6)), `+`, 1)

test_that("stray missing codes are refused, in one item or in all", {
  expect_refusal(read_responses(with_cells(binary, "q3", c(4, 8), 9), "sex"), "stray_value")
  for (data in list(binary, likert, map_items(binary, `+`, 1))) {
    for (code in c(7, 8, 9, 11, 77, 99, 999, -1, -2, -9, -99)) {
      for (rows in list(1, 1:20)) {
        one <- with_cells(data, "q2", rows, code)
        expect_error(read_responses(one, "sex"), class = "difkit_stray_value")
        all <- map_items(data, replace, rows, code)
        expect_error(read_responses(all, "sex"), class = "difkit_stray_value")
      }
    }
  }
})

test_that("a missing code is found when it is most of an item, or when a longer scale has it", {
  for (data in list(with_cells(binary, "q1", 1:200, 9), transform(binary, q1 = 99),
                    transform(binary, q1 = 9 * q1),
                    transform(with_cells(likert, "q1", 1:5, 9), q6 = rep_len(0:10, 240)))) {
    expect_error(read_responses(data, "sex"), "q1", class = "difkit_stray_value")
  }
})

test_that("a row of totals is refused", {
  totals <- rbind(binary, data.frame(as.list(colSums(binary[1:5])), sex = "Total"))
  expect_error(read_responses(totals, "sex"), "row 241", class = "difkit_stray_value")
})

test_that("mixed, gapped, spaced and centred scales are accepted", {
  mixed <- simulated_answers(categories = c(2, 2, 2, 5, 7, 11, 3))
  expect_equal(lengths(read_responses(mixed, "sex")$values), c(2, 2, 2, 5, 7, 11, 3))
  gapped <- transform(likert, q1 = c(5, pmin(q1, 3)[-1]))
  expect_equal(read_responses(gapped, "sex")$values[[1]], c(1, 2, 3, 5))
  expect_equal(read_responses(map_items(likert, function(x) 25 * x - 25), "sex")$values[[1]],
               c(0, 25, 50, 75, 100))
  centred <- read_responses(map_items(likert, `-`, 3), "sex")
  expect_equal(centred$values[[1]], -2:2)
  expect_snapshot(writeLines(centred$notes))
})

test_that("a rare top category is accepted, and noted when no other item has it", {
  read <- read_responses(with_cells(binary, "q1", 1, 2), "sex")
  expect_equal(read$values[[1]], 0:2)
  expect_snapshot(writeLines(read$notes))
})

test_that("a rare high answer is accepted where other items reach it", {
  days <- simulated_answers(600, c(8, 8, 4, 4, 4, 4))
  days$q3 <- c(7, 3, 3, 3, pmin(days$q3, 2)[-(1:4)])
  expect_equal(read_responses(days, "sex")$values[[3]], c(0:3, 7))
})

test_that("an ordered factor settles a doubtful value", {
  data <- transform(with_cells(binary, "q1", 1, 9), q1 = ordered(q1))
  expect_equal(read_responses(data, "sex")$values[[1]], c(0, 1, 9))
})

test_that("ids and ages among the items are refused", {
  read_with <- function(...) read_responses(data.frame(..., binary), "sex", 1:6)
  expect_refusal(read_with(x = 1:240), "not_an_item")
  expect_refusal(read_with(months = 18:23), "not_an_item")
  expect_refusal(read_with(child_age = 1:6), "not_an_item")
  expect_refusal(read_responses(data.frame(q0 = 1:960, binary), "sex"), "not_an_item")
})

test_that("answers that lost a decimal comma in readr are refused", {
  skip_if_not_installed("readr")
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(map_items(likert, paste0, ",0"), file, row.names = FALSE)
  expect_refusal(read_responses(readr::read_csv(file, show_col_types = FALSE), "sex"),
                 "decimal_mark")
})
