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
  finding <- dif_finding(fit_dif(data, "group", reference = "male", cutoff = 4))[1]
  expect_match(finding, "^Of every 1,000 female respondents, \\d+ \\(\\d+ to \\d+\\) more would")
  expect_match(finding, "female respondents score .* points lower")
  expect_match(dif_finding(fit_dif(data, "group"))[1], "^At the same trait level, male .* higher")
})

test_that("names stay text", {
  data <- biased_data()
  names(data)[1] <- "{stop()} %s"
  data$group[data$group == "b"] <- "{1 + 1} %d"
  printed <- capture.output(fit_dif(data, "group", reference = "a", cutoff = 4, draws = 50))
  expect_match(printed, "{stop()} %s", fixed = TRUE, all = FALSE)
  expect_match(printed, "{1 + 1} %d", fixed = TRUE, all = FALSE)
})
