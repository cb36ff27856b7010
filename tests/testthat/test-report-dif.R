test_that("the report gives the finding, the fit's own numbers, and who was left out", {
  data <- withr::with_seed(1, rating_data(500, 5, shift = 1.5))
  data$group[1:3] <- NA
  data[4:5, 1:5] <- NA
  data$item1[6:12] <- NA
  fit <- fit_dif(data, "group", cutoff = 3, anchors = 3:5, draws = 50)
  blocks <- dif_report(fit)$blocks
  for (sentence in c(dif_finding(fit), "covers 495 people", "3 people with no group",
                     "2 people with no answers", "Of their 2,475 answers, 7 are missing")) {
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

test_that("where no draws could be made, the report and its figures say why and show no interval", {
  fit <- undrawable_fit()
  expect_identical(ncol(fit$draws), 0L)
  blocks <- dif_report(fit)$blocks
  expect_match(block_text(blocks), "no intervals, as a group is too small")
  expect_false(grepl("percentile|verdict was", block_text(blocks)))
  expect_false("95% interval" %in% unlist(lapply(blocks, function(block) names(block$cells))))
  in_report <- Filter(Negate(is.null), lapply(blocks, `[[`, "figure"))
  figures <- c(Filter(function(figure) "conf.low" %in% names(figure$data), in_report),
               lapply(c("referral", "dtf", "effects"), ggplot2::autoplot, object = fit),
               list(ggplot2::autoplot(fit, "effects", draws = 100)))
  expect_length(figures, 7)
  for (figure in figures) {
    expect_match(one_line(figure$labels$caption), "no intervals, as a group is too small")
    expect_false(grepl("95%", figure$labels$caption))
    expect_true(all(is.na(figure$data$conf.low)))
  }
  for (figure in figures[1:3]) expect_drawn(figure)
})
