binary <- simulated_answers()
graded <- simulated_answers(categories = rep(3, 5))
words <- c("not at all", "a little", "a lot")

test_that("the notes give the order of words, and which end counts", {
  data <- map_items(graded, function(x) ordered(words[x + 1], words))
  expect_snapshot(writeLines(read_responses(data, "sex")$notes))
  expect_snapshot(writeLines(read_responses(data, "sex", reverse = "q2")$notes))
  data[1:5] <- Map(function(x, j) `levels<-`(x, paste(words, j)), data[1:5], 1:5)
  expect_snapshot(writeLines(read_responses(data, "sex")$notes))
})

test_that("Yes = 1 and No = 2 is asked about in any language, and either answer can count", {
  skip_if_not_installed("haven")
  for (labels in list(c(Yes = 1, No = 2), c(Kyllae = 1, Ei = 2))) {
    data <- map_items(binary, function(x) haven::labelled(2 - x, labels))
    yeses <- follow_advice(read_responses(data, "sex"), unclear_direction = 1)
    expect_same_responses(yeses, read_responses(map_items(binary, `+`, 1), "sex"))
    expect_match(yeses$notes, paste0(names(labels)[1], "\" counts most"), all = FALSE)
    noes <- follow_advice(read_responses(data, "sex"), unclear_direction = 2)
    expect_equal(decode_scores(noes$codes, noes$values)[, 1], 2 - binary$q1)
  }
  keyed <- follow_advice(read_responses(data, "sex", reverse = "q2"), unclear_direction = 1)
  expect_same_responses(keyed, read_responses(map_items(binary, `+`, 1), "sex", reverse = "q2"))
  plain <- map_items(binary, function(x) haven::labelled(x + 1, c(No = 1, Yes = 2)))
  expect_snapshot(writeLines(read_responses(plain, "sex")$notes))
})

test_that("the advice on bare words loses no spelling, on the narrowest console", {
  withr::local_options(cli.condition_width = 20)
  data <- map_items(graded, function(x) c("a  little ", "b some more", "c a lot")[x + 1])
  data$q1 <- toupper(data$q1)
  expect_same_responses(follow_advice(read_responses(data, "sex"), unknown_order = 1),
                        read_responses(graded, "sex"))
})

test_that("the advice on a factor of words keeps the order of its levels", {
  data <- map_items(graded, function(x) factor(words[x + 1], words))
  expect_same_responses(follow_advice(read_responses(data, "sex"), unknown_order = 1),
                        read_responses(graded, "sex"))
})

test_that("real word answers are led to their instrument", {
  data <- utils::read.csv(public_data("aq10_answers_metamenta.csv"))
  described <- follow_advice(describe_items(data, "sample", cutoff = 6), not_an_item = 1,
                             unknown_order = 1)
  expect_equal(glance(described)$positive, c(70 / 501, 38 / 44))
})
