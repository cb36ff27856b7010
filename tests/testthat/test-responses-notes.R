test_that("an ordered factor that lost a level is noted", {
  words <- c("never", "rarely", "often")
  data <- map_items(simulated_answers(categories = rep(3, 3)), \(x) ordered(words[x + 1], words))
  data$q2[data$q2 == "often"] <- "rarely"
  expect_false(any(grepl("scores less", read_responses(droplevels(data), "sex")$notes)))
  data$q1[data$q1 == "never"] <- "rarely"
  expect_snapshot(writeLines(read_responses(droplevels(data), "sex")$notes))
})
