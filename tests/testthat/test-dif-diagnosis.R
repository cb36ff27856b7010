study <- withr::with_seed(1, draw_case_control(0.8, 0.4))
fit_study <- function(data = study$data, cutoff = 6, diagnosis = "dx", ...) {
  fit_dif(data, "group", cutoff = cutoff, diagnosis = diagnosis, anchors = c(1, 3:5, 8:10),
          draws = 200, ...)
}
fit <- fit_study()
gaps <- diagnosis_gaps(fit)
parts <- c(4, 5, 9, 10)

test_that("the rates are those of an audit, and the parts sum to their difference", {
  data <- cbind(study$data, total = rowSums(study$data[1:10]))
  audit <- tidy(audit_errors(data, "dx", "total", "group", "a", cutoff = 6))
  expect_equal(gaps$estimate[c(1, 6, 2, 7)], 1 - audit$estimate[c(1, 2, 6, 7)])
  expect_equal(gaps$conf.low[c(1, 6, 2, 7)], 1 - audit$conf.high[c(1, 2, 6, 7)])
  expect_equal(gaps$conf.low[c(3, 8)], -audit$difference.high[6:7])
  expect_equal(gaps$estimate[c(3, 8)], gaps$estimate[c(4, 9)] + gaps$estimate[c(5, 10)])
})

test_that("in a large case-control study, the default link finds both true parts", {
  large <- withr::with_seed(2, draw_case_control(0.8, 0.4, c(20000, 20000, 8000, 40000)))
  found <- diagnosis_gaps(fit_dif(large$data, "group", cutoff = 6, diagnosis = "dx", draws = 200))
  # Three standard errors of a difference in sensitivity.
  expect_within(found$estimate[parts], large$truth, 0.017)
  expect_gt(found$conf.low[4], 0)
  expect_lt(found$conf.high[5], 0)
})

test_that("counts, another coding and the other direction give the same result", {
  counted <- stats::aggregate(list(n = rep(1, 2400)), study$data, sum)
  expect_equal(diagnosis_gaps(fit_study(counted, counts = "n")), gaps, tolerance = 1e-4)
  coded <- within(study$data, dx <- 2 - dx)
  expect_equal(diagnosis_gaps(follow_advice(fit_study(coded), unclear_class = 1)), gaps)
  # With low totals positive and the classes swapped, sensitivity and specificity change places.
  turned <- fit_study(cutoff = 5, direction = "lower", diagnosis = list(dx = FALSE))
  expect_equal(diagnosis_gaps(turned)[c(6:10, 1:5), -2], gaps[-2], ignore_attr = TRUE)
})

test_that("people who are entered twice count once, as clusters, and weights count", {
  twice <- cbind(study$data, id = 1:2400)[rep(1:2400, 2), ]
  expect_within(diagnosis_gaps(fit_study(twice, clusters = "id"))$conf.low, gaps$conf.low, 0.006)
  weights <- 1 + study$data$q.1
  own <- study$data$dx & study$data$group == "b"
  expect_equal(diagnosis_gaps(fit_study(weights = weights))$estimate[2],
               stats::weighted.mean(rowSums(study$data[own, 1:10]) >= 6, weights[own]))
})

test_that("the finding and the report give the split, and say who is left out", {
  data <- study$data
  data$dx[1:3] <- data$q.2[3:5] <- NA
  printed <- one_line(utils::capture.output(print(fit_study(data))))
  expect_match(printed, "leaving out 5 people with no diagnosis or a missing answer")
  expect_match(printed, "items make it [0-9.]+ \\([0-9. to]+\\) points lower, and the severity")
  expect_match(block_text(dif_report(fit)$blocks), "The items make it.*put down to severity")
})

test_that("several groups get a table, and a group with few cases no rate", {
  data <- study$data
  data$group[c(1201:1205, 2001:2400)] <- "c"
  several <- fit_study(data)
  rows <- diagnosis_gaps(several)
  expect_identical(which(is.na(rows$estimate)), 12:15)
  table <- diagnosis_finding(several)[[2]]
  expect_identical(paste(table$group, table$rate)[c(2, 3, 6)],
                   c("a specificity", "b sensitivity", "c specificity"))
  expect_identical(table$items[6], estimate_cells(rows[19, ], in_points))
})

test_that("what a diagnosis needs is named", {
  expect_error(fit_study(cutoff = NULL), "needs a `cutoff`")
  expect_error(fit_study(cbind(study$data, age = 1:60), covariates = "age"), "cannot be combined")
  expect_error(fit_study(diagnosis = "dy"), class = "difkit_unknown_name")
  expect_error(diagnosis_gaps(fit_study(study$data[1:11], diagnosis = NULL)), "no diagnosis")
})
