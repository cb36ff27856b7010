likert <- map_items(simulated_answers(categories = rep(5, 6)), `+`, 1)
scale_of <- function(data, item = "q1") {
  read_responses(data, "sex", reverse = item)$coding$scales[[match(item, names(data))]]
}

test_that("`reverse` undoes a flipped item", {
  flipped <- transform(likert, q2 = 6 - q2, q5 = 6 - q5)
  for (reverse in list(c("q2", "q5"), c(5, 2), list(q2 = c(1, 5), q5 = 1:5))) {
    read <- read_responses(flipped, "sex", reverse = reverse)
    expect_same_responses(read, read_responses(likert, "sex"))
  }
  expect_snapshot(writeLines(read$notes))
})

test_that("the scale is right when the item does not use an end of it", {
  expect_equal(scale_of(transform(likert, q1 = pmin(q1, 4))), c(1, 5))
  expect_equal(scale_of(transform(likert, q1 = pmax(pmin(q1, 4), 2))), c(1, 5))
  expect_equal(scale_of(transform(likert, q1 = pmin(q1, 4), q2 = pmin(q2, 4))), c(1, 5))
  expect_equal(scale_of(transform(likert, q1 = 1)), c(1, 5))
  expect_equal(scale_of(transform(map_items(likert, pmax, 2), q1 = pmin(likert$q1, 4))), c(1, 5))
  expect_equal(scale_of(with_cells(map_items(likert, pmin, 4), "q2", 1, 5)), c(1, 5))
  expect_equal(scale_of(map_items(likert, function(x) factor(pmin(x, 4), 1:5))), c(1, 5))
  words <- map_items(likert, function(x) ordered(letters[pmin(x, 3)], letters[1:5]))
  expect_equal(scale_of(words), c(0, 4))
})

test_that("each item of a mixed test is reversed on its own scale", {
  mixed <- simulated_answers(categories = c(2, 2, 2, 5, 5, 5, 7, 7))
  mixed$q4 <- pmin(mixed$q4, 3)
  expect_equal(lapply(c("q1", "q4", "q5", "q7"), scale_of, data = mixed),
               list(c(0, 1), c(0, 4), c(0, 4), c(0, 6)))
})

test_that("an unclear or impossible scale, or an unclear position, is refused", {
  expect_refusal(scale_of(simulated_answers(categories = c(4, 4, 4, 5, 5))), "unclear_scale")
  expect_refusal(read_responses(likert, "sex", reverse = list(q1 = c(1, 4))), "bad_argument")
  expect_refusal(read_responses(likert[c(7, 1:6)], "sex", reverse = 3), "bad_argument")
})
