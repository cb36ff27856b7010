test_that("each item is read by its own options", {
  words <- c("Usually", "Quite difficult", rep("A few times a day", 4), "Never",
             "My child doesn\u2019t speak", "Never", "Never")
  scored <- score_items(rbind(words, c("B", "C", rep("B", 4), rep("E", 4))), "qchat10")
  expect_equal(unname(as.matrix(scored[1:10])), rbind(c(0, 1, 0, 0, 0, 0, 1, 1, 1, 0))[c(1, 1), ])
  expect_refusal(score_items(rbind(words, replace(words, 2, "Never")), "qchat10"), "unknown_answer")
})

test_that("an item with fewer options takes the first codes, or the points that the form prints", {
  printed <- rbind(c(0:4, 0:2, 2, 4), c(4:0, 4:2, 4, 0))
  numbered <- cbind(printed[, 1:8] + 1, printed[, 9:10] / 2 + 1)
  expect_equal(score_items(printed, "audit", codes = 0:4)$total, rowSums(printed))
  expect_equal(score_items(printed, "audit", codes = 0:4, keyed = TRUE)$total, rowSums(printed))
  expect_equal(score_items(numbered, "audit", codes = 1:5)$total, rowSums(printed))
  expect_refusal(score_items(numbered - 1, "audit", codes = 0:4), "unknown_answer")
  expect_error(score_items(printed + 1, "audit", codes = 1:5), class = "difkit_unknown_answer")
})
