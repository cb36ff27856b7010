test_that("totals are found by their values, whatever their name", {
  data <- simulated_answers(categories = rep(2, 8))
  read_with <- function(total) read_responses(cbind(data, q9 = total), "sex")
  expect_refusal(read_with(rowSums(data[1:8])), "not_an_item")
  expect_error(read_with(data$q1 + data$q4 + 1 - data$q7), "total of other items")
  data$q2[1:30] <- NA
  expect_error(read_with(rowSums(data[1:8])), "total of other items")
  expect_error(read_with(rowSums(data[1:8], na.rm = TRUE)), "total of other items")
  short <- transform(simulated_answers(categories = rep(2, 3)), q4 = q1 + q2 + q3)
  expect_error(read_responses(short, "sex"), "total of other items")
})

test_that("long items beside short ones are not taken for totals", {
  for (seed in 1:40) {
    data <- simulated_answers(40, c(2, 2, 2, 3, 5), seed)
    expect_length(read_responses(data, "sex")$items, 5)
  }
})
