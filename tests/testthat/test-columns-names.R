clean <- simulated_answers()

test_that("names may hold spaces, accents, braces and a byte order mark", {
  data <- stats::setNames(clean, c("\ufeffq1", "\u00e9tape 2", "{q3} ", "q4", "q5", "sex "))
  read <- read_responses(data, "sex")
  expect_same_responses(read, read_responses(clean, "sex"))
  expect_equal(read$items, c("q1", "\u00e9tape 2", "{q3}", "q4", "q5"))
  expect_equal(read_responses(data, "sex ", names(data)[3:1])$items, read$items[3:1])
  expect_error(read_responses(with_cells(data, 3, 1, 9), "sex"), "{q3}", fixed = TRUE)
})

test_that("items are matched by name or position, with the closest name for a slip", {
  items <- c("sleep", "mood", "energy")
  expect_identical(match_items(c("energy", "sleep"), items, "anchors"), c(3L, 1L))
  expect_identical(match_items(c(2, 1), items, "anchors"), 2:1)
  expect_identical(match_items(character(), items, "anchors"), integer())
  expect_refusal(match_items("Mod", items, "anchors"), "unknown_name")
  expect_refusal(match_items(4, items, "anchors"), "bad_argument")
  expect_refusal(match_items(c(1, 1), items, "anchors"), "duplicate_name")
  expect_refusal(read_responses(clean, "Sex"), "unknown_name")
  expect_refusal(read_responses(clean, "sex", c("q1", "q2", "qq3")), "unknown_name")
  for (bad in list(NA, NA_character_, 1.5, 0, -1, TRUE, list(1))) {
    expect_error(match_items(bad, items, "anchors"), class = "difkit_error")
  }
})

test_that("duplicate names are refused, also when a reader has repaired them", {
  named <- function(...) stats::setNames(clean, c(..., "q3", "q4", "q5", "sex"))
  expect_refusal(read_responses(named("q1", "q1"), "sex"), "duplicate_name")
  expect_error(read_responses(named("sex", "q2"), "sex", 2:5), class = "difkit_duplicate_name")
  expect_refusal(read_responses(named("q1", "q1.1"), "sex"), "duplicate_name")
  expect_error(read_responses(named("q1...1", "q1...2"), "sex"), class = "difkit_duplicate_name")
  expect_length(read_responses(named("q1", "q1.1"), "sex", c("q1", "q1.1", "q3"))$items, 3)
})

test_that("data and columns of the wrong kind are refused", {
  expect_refusal(read_responses(1:3), "bad_argument")
  expect_refusal(read_responses(list2DF(list("q1;q2;q3" = "0;1;0"))), "bad_argument")
  expect_refusal(read_responses(clean[0, ], "sex"), "no_data")
  expect_refusal(read_responses(clean, "sex", 1:2), "too_few_items")
  expect_refusal(read_responses(clean, "sex", 1:6), "bad_argument")
  expect_refusal(read_responses(transform(clean, q1 = as.Date("2020-01-01") + q1), "sex"),
                 "bad_column")
  for (column in list(as.list(clean$q1), clean[1:2], clean$q1 + 0i, raw(240))) {
    clean$q1 <- column
    expect_error(read_responses(clean, "sex"), class = "difkit_bad_column")
  }
})

test_that("the limits hold just inside and refuse just outside", {
  wide <- matrix(0:1, 4, 1001)
  expect_length(read_responses(wide[, -1])$items, 1000)
  expect_refusal(read_responses(wide), "limit")
  data <- simulated_answers(2000, c(20, 20, 21, 20))
  expect_equal(lengths(read_responses(data, "sex", c(1, 2, 4))$values), rep(20, 3))
  expect_refusal(read_responses(data, "sex"), "not_an_item")
  groups <- function(n) read_responses(transform(data[-3], sex = rep_len(1:n, 2000)), "sex")
  expect_length(groups(100)$groups, 100)
  expect_refusal(groups(101), "limit")
  expect_refusal(groups(2000), "limit")
  # R does not expand these sequences, so the refusals allocate nothing.
  expect_refusal(read_responses(list2DF(rep(list(1:50000001), 3))), "limit")
  expect_refusal(read_responses(list2DF(rep(list(1:50000000), 41))), "limit")
})

test_that("the closest name may have more words, or fewer", {
  groups <- c("Other", "Asian", "White or Caucasian", "Black")
  expect_equal(closest_name("White", groups), "White or Caucasian")
  expect_equal(closest_name("black or african american", groups), "Black")
  expect_equal(closest_name("Asain", groups), "Asian")
  expect_equal(closest_name("male", c("female", "Males")), "Males")
})
