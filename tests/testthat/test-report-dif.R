test_that("the report gives the finding, the fit's own numbers, and who was left out", {
  data <- withr::with_seed(1, rating_data(500, 5, shift = 1.5))
  data$group[1:3] <- NA
  data[4:5, 1:5] <- NA
  data$item1[6:12] <- NA
  fit <- fit_dif(data, "group", cutoff = 3, anchors = 3:5, draws = 50)
  blocks <- dif_report(fit)$blocks
  for (sentence in c(Filter(is.character, dif_finding(fit)), "covers 495 people",
                     "3 people with no group", "2 people with no answers",
                     "Of their 2,475 answers, 7 are missing")) {
    expect_match(block_text(blocks), sentence, fixed = TRUE)
  }
  expect_equal(as.numeric(block_table(blocks, "At the cut-off")$Estimate[5]),
               round(1000 * cutoff_bias(fit)$estimate[5]))
  expect_equal(as.numeric(block_table(blocks, "Likelihood")$`Chi-square`),
               round(tidy(fit)$statistic, 2))
})

test_that("a report holds summaries alone: the order of the rows changes nothing", {
  data <- withr::with_seed(1, rating_data(400, 4))
  text <- function(data) {
    withr::local_seed(1)
    fit <- fit_dif(data, "group", anchors = 3:4, density = "normal", draws = 0)
    block_text(dif_report(fit)$blocks)
  }
  expect_equal(text(data[400:1, ]), text(data))
})

test_that("a fit that failed gets a report that says so, with no results", {
  fit <- suppressWarnings(graded_fit(control = list(max_iterations = 1)))
  blocks <- dif_report(fit)$blocks
  expect_match(block_text(blocks), "There is no finding")
  expect_false(any(vapply(blocks, `[[`, "", "kind") == "figure"))
  expect_false(grepl("likelihood-ratio", block_text(blocks)))
})

test_that("a report follows the fit's rule, and shows its link and its tables of groups", {
  fit <- fit_dif(biased_data(groups = 3), "group", cutoff = 2, direction = "lower", margin = 0.03)
  blocks <- dif_report(fit)$blocks
  expect_match(block_text(blocks), "a total of 2 or less.*within 30 in 1,000 either way")
  expect_identical(block_table(blocks, "the verdict on them")$verdict, fit$results$verdicts$verdict)
  expect_match(block_text(blocks), "What each item alone says")
  for (figure in Filter(Negate(is.null), lapply(blocks, `[[`, "figure"))) expect_drawn(figure)
})

test_that("a report on two forms gives no verdict, and says why", {
  data <- biased_data()
  data$item8[data$group == "a"] <- data$item7[data$group == "b"] <- NA
  blocks <- dif_report(fit_dif(data, "group", cutoff = 4))$blocks
  expect_match(block_text(blocks), "no verdict on the total: 2 of the 8 items could not be")
  for (figure in Filter(Negate(is.null), lapply(blocks, `[[`, "figure"))) expect_drawn(figure)
})
