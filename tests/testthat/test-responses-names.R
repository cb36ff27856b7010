data <- simulated_answers()

test_that("with `items = NULL`, a covariate that looks like an item is refused", {
  expect_refusal(read_responses(cbind(data, smoker = 0:1, X = 1:0), "sex"), "not_an_item")
  names(data)[1:5] <- c("sleep", "mood", "energy", "worry", "hasDiagnosis")
  expect_refusal(read_responses(data, "sex"), "not_an_item")
  expect_length(read_responses(data, "sex", 1:5)$items, 5)
})

test_that("items may be named in words, by subscale or with a suffix", {
  for (items in list(c("sleep", "mood", "rage", "image", "idle"), c("A1", "A2", "A3", "B1", "C1"),
                     c("q1", "q2r", "q3", "q4_rev", "q5"))) {
    expect_equal(read_responses(stats::setNames(data, c(items, "sex")), "sex")$items, items)
  }
})
