test_that("the printout gives the finding in words, for each focal group", {
  set.seed(1)
  data <- rating_data(3000, groups = 3, shift = 0.8)
  data$item6[data$group == "c"] <- 0
  data$group[data$group == "b"] <- "{b}"
  attr(data, "simulated") <- TRUE
  expect_snapshot(dif_classical(data, "group", purify = TRUE, reference = "a"))
})

test_that("parts of the table are plain data frames", {
  set.seed(2)
  result <- dif_classical(rating_data(400), "group")
  expect_s3_class(tidy(result), "data.frame", exact = TRUE)
  expect_s3_class(result[1:2, c("item", "p.value")], "data.frame", exact = TRUE)
  expect_identical(result[, "item"], result$item)
  result$flagged <- NULL
  expect_output(print(result), "std.error")
})
