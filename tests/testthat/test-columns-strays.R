clean <- simulated_answers(categories = rep(4, 5))
without_cells <- function(...) {
  cells <- list(...)
  Reduce(function(data, name) with_cells(data, name, cells[[name]], NA), names(cells), clean)
}

test_that("one error lists every stray code, and its advice keeps those already passed", {
  data <- with_cells(with_cells(clean, "q1", 1:4, c(7, 9, -1, 9999)), "q3", 5:6, c("?", "refused"))
  data$sex[7] <- "n/a"
  expect_refusal(read_responses(data, "sex", missing = 7), "stray_value")
  for (passed in list(7, list(items = 7), list(q1 = 7, group = "x"))) {
    expect_same_responses(
      follow_advice(read_responses(data, "sex", missing = passed), stray_value = 1),
      read_responses(without_cells(q1 = 1:4, q3 = 5:6, sex = 7), "sex")
    )
  }
})

test_that("advice throws away no real answer, and no group", {
  clean$q5 <- simulated_answers(categories = rep(11, 5))$q5
  read <- follow_advice(read_responses(with_cells(clean, "q1", 1:9, 9), "sex"), stray_value = 1)
  expect_same_responses(read, read_responses(with_cells(clean, "q1", 1:9, NA), "sex"))
  clean$sex <- c(1, 2, 9)
  read <- follow_advice(read_responses(clean, "sex"), stray_value = 1)
  expect_equal(read[c("groups", "n")], list(groups = c("1", "2"), n = c(80, 80)))
  expect_equal(read$values[[5]], 0:10)
  clean$sex <- 4:7
  data <- with_cells(clean[-5], "q1", 1:9, 7)
  expect_length(follow_advice(read_responses(data, "sex"), stray_value = 1)$groups, 4)
  read <- follow_advice(read_responses(data, "sex", missing = 7), ambiguous_group = 1)
  expect_length(read$groups, 4)
})

test_that("a value can be kept", {
  read <- follow_advice(read_responses(with_cells(clean, "q1", 1:9, 9), "sex"), stray_value = 2)
  expect_equal(read$values[[1]], c(0:3, 9))
})

test_that("real data reach a right run by their messages' advice", {
  nhanes <- utils::read.csv(public_data("phq9_nhanes.csv"))
  read <- follow_advice(read_responses(nhanes, "RIDRETH3"), not_an_item = 1, stray_value = 1)
  expect_equal(read$n, as.vector(table(nhanes$RIDRETH3[rowSums(nhanes[8:16] <= 3, TRUE) > 0])))
  expect_equal(unique(read$values), list(0:3))
  uci <- utils::read.csv(public_data("aq10_adults_uci.csv"))
  fit <- suppressWarnings(
    follow_advice(fit_irt(uci, "ethnicity", items = 1:10), stray_value = 1, small_group = 1)
  )
  expect_equal(fit$design$groups[1], "Asian")
})
