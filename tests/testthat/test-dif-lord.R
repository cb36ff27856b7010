test_that("merged categories are used by every group", {
  set.seed(1)
  for (i in 1:200) {
    used <- matrix(runif(18) < 0.7, 3)
    used[, sample(6, 1)] <- TRUE
    category <- merge_categories(used, rep(TRUE, 3))
    expect_true(all(rowsum(t(used) + 0, category) > 0) && all(diff(category) %in% 0:1))
  }
})

test_that("Lord's test merges an unused answer, but the bias behind it stays in sight", {
  set.seed(1)
  data <- without_top_answer(rating_data(4000, items = 8, categories = 4), "item1")
  lord <- function(data) find_anchors(data, "group", anchor_method = "lord", density = "normal")
  by_hand <- lord(transform(data, item1 = pmin(item1, 2L)))
  expect_equal(tidy(lord(data))$statistic, tidy(by_hand)$statistic, tolerance = 1e-6)
  expect_identical(lord(data)$anchors, setdiff(by_hand$anchors, "item1"))
  expect_true("item1" %in% by_hand$anchors)
})
