data <- simulated_answers()

test_that("small groups get a warning, and tiny ones an error", {
  sized <- function(rows) check_group_sizes(read_responses(data[rows, ], "sex"))
  expect_silent(sized(1:200))
  expect_warning(sized(1:40), class = "difkit_small_group")
  expect_snapshot(sized(1:199))
  expect_refusal(sized(1:39), "small_group")
  expect_refusal(check_group_sizes(read_responses(data[1:19, 1:5])), "small_group")
})

test_that("a group of one is named as a slip, with the closest group", {
  slip <- with_cells(data, "sex", 5, "femal")
  expect_refusal(fit_dif(slip, "sex"), "mistyped_group")
  expect_same_responses(follow_advice(read_responses(slip, "sex"), mistyped_group = 1),
                        read_responses(data[-5, ], "sex"))
  expect_length(follow_advice(read_responses(slip, "sex"), mistyped_group = 2)$groups, 3)
})

test_that("leaving out a small group keeps the missing codes that were passed", {
  data$sex[1:40] <- rep(c("?", "Middle Eastern"), c(30, 10))
  fit <- suppressWarnings(follow_advice(fit_irt(data, "sex"), stray_value = 1, small_group = 1))
  expect_equal(fit$design$groups, c("female", "male"))
})

test_that("codes that are offset in one group are refused, and the advice restores them", {
  for (categories in c(2, 4)) {
    clean <- simulated_answers(categories = rep(categories, 6))
    clean$q2 <- categories - 1 - clean$q2
    offset <- map_items(clean, function(x) x + (clean$sex == "male"))
    expect_same_responses(
      follow_advice(read_responses(offset, "sex", reverse = "q2"), offset_codes = 1),
      read_responses(clean, "sex", reverse = "q2")
    )
  }
  coded <- with_cells(offset, "q1", 1:4, 9)
  expect_same_responses(follow_advice(read_responses(coded, "sex", missing = 9), offset_codes = 1),
                        read_responses(with_cells(clean, "q1", 1:4, NA), "sex"))
  expect_refusal(read_responses(offset, "sex"), "offset_codes")
  expect_equal(follow_advice(read_responses(offset, "sex"), offset_codes = 2)$values[[1]], 0:4)
})

test_that("a group that only lacks an end of the scale is no offset", {
  clean <- simulated_answers(categories = rep(4, 6))
  capped <- map_items(clean, pmin, 3 - (clean$sex == "male"))
  expect_equal(read_responses(capped, "sex")$tallies[[1]][2, 4], 0)
})
