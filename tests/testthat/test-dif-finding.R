test_that("an interval is put in words with its direction", {
  say <- function(...) {
    row <- stats::setNames(list(...), c("estimate", "conf.low", "conf.high"))
    directed(row, function(x) format_fixed(x, 0), c("more", "fewer"))
  }
  expect_identical(say(12, 4, 20), "12 (4 to 20) more")
  expect_identical(say(-12, -20, -4), "12 (4 to 20) fewer")
  expect_identical(say(3, -5, 11), "3 more (5 fewer to 11 more)")
  expect_identical(say(-6, -11, 0.2), "6 (0 to 11) fewer")
})

test_that("items that are harder for the focal group keep its members from being referred", {
  data <- transform(biased_data(8000), group = ifelse(group == "a", "male", "female"))
  finding <- finding_text(fit_dif(data, "group", reference = "male", cutoff = 5))
  expect_match(finding, "Of every 1,000 female respondents, \\d+ \\(\\d+ to \\d+\\) more would")
  expect_match(finding, "\\d+% to \\d+% too few are referred")
  expect_match(finding, "female respondents score .* points lower")
  expect_match(finding, "sensitivity gap concerns the trait .*, not a diagnosis")
  expect_match(finding, "more than negligible in item[12] and item[12]\\.")
  expect_match(finding_text(fit_dif(data, "group")), "^At the same trait level, male .* higher")
})

test_that("the bound says how many too few or too many are referred", {
  say <- function(low, high, negatives = FALSE) {
    bound_sentence(list(ratio.low = low, ratio.high = high, negatives = negatives))
  }
  expect_identical(say(0.86, 1.18), "So at most 14% too few, or 18% too many, are referred.")
  expect_identical(say(0.5, 0.7), "So 30% to 50% too few are referred.")
  expect_match(say(1.1, 1.2, TRUE), "10% to 20% too many screen negative")
})

test_that("several groups are a table, under each kind of margin", {
  data <- biased_data(6000, groups = 3)
  expect_snapshot(fit_dif(data, "group", cutoff = 6))
  expect_snapshot(fit_dif(data, "group", cutoff = 4, direction = "lower", margin = 0.03))
  expect_snapshot(fit_dif(data, "group", anchors = 3:8))
})

test_that("the PHQ-9 by ethnicity fits on a screen, and its rates are the survey's", {
  data <- utils::read.csv(public_data("phq9_nhanes.csv"))
  fit <- fit_dif(data, "RIDRETH3", items = 8:16, reference = 3, cutoff = 10, weights = "WTMEC2YR",
                 missing = list(items = c(7, 9)))
  printed <- capture.output(fit)
  expect_true(length(printed) <= 40 && max(nchar(printed)) <= 80)
  complete <- data[rowSums(data[8:16] <= 3) %in% 9 & data$RIDRETH3 != 3, ]
  observed <- vapply(split(complete, complete$RIDRETH3), function(group) {
    weighted.mean(rowSums(group[8:16]) >= 10, group$WTMEC2YR)
  }, 0)
  expect_within(subset(cutoff_bias(fit), term == "positive_rate")$estimate, unname(observed), 0.015)
})

test_that("names stay text", {
  data <- biased_data()
  names(data)[1] <- "{stop()} %s"
  data$group[data$group == "b"] <- "{1 + 1} %d"
  printed <- capture.output(fit_dif(data, "group", reference = "a", cutoff = 4, draws = 50))
  expect_match(printed, "{stop()} %s", fixed = TRUE, all = FALSE)
  expect_match(printed, "{1 + 1} %d", fixed = TRUE, all = FALSE)
})
