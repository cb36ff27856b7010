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

test_that("the advice lists the items", {
  wide <- cbind(id = 1:240, data[1:2], in_wave2_sample = 0:1, data[-(1:2)])
  expect_equal(follow_advice(read_responses(wide, "sex"), not_an_item = 1)$items, paste0("q", 1:5))
})

test_that("positions are refused as a key where Q10 stands before Q2", {
  ten <- simulated_answers(categories = rep(2, 10))
  sorted <- ten[c(1, 10, 2:9, 11)]
  read <- follow_advice(read_responses(sorted, "sex", reverse = 2:3), column_order = 1)
  expect_equal(read$items[lengths(read$coding$scales) > 0], c("q2", "q3"))
  expect_error(read_responses(sorted, "sex", anchors = 1:3), class = "difkit_column_order")
})
