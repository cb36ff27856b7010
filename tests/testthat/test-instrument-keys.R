test_that("the keys give a point for agreeing on the published items", {
  agreeing <- function(name) which(instrument(name)$points[, 1] == 1)
  expect_equal(agreeing("aq10"), c(1, 7, 8, 10))
  expect_equal(agreeing("aq10_adolescent"), c(1, 5, 8, 10))
  expect_equal(agreeing("aq10_child"), c(1, 5, 7, 10))
  expect_length(agreeing("AQ-50"), 24)
  expect_equal(instrument("qchat10")$points[9:10, ], rbind(c(0, 0, 1, 1, 1), c(1, 1, 1, 0, 0)))
})

test_that("the AQ-10's key is that of its items in the AQ-50", {
  short <- instrument("aq10")
  expect_equal(instrument("aq50")$points[short$long_form$items, ], short$points)
  within <- lapply(instrument("aq50")$subscales, function(j) which(short$long_form$items %in% j))
  expect_mapequal(short$subscales, within)
  expect_equal(unname(lengths(instrument("aq50")$subscales)), rep(10, 5))
})

test_that("an unknown instrument is refused", {
  expect_refusal(instrument("phq9"), "bad_instrument")
})
