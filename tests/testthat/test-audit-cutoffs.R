test_that("the trade-off and the pair equal direct counts", {
  withr::local_seed(1)
  data <- draw_patients(400)
  data$score <- round(3 * data$x)
  audit <- audit_errors(data, "dx", "score", "site", cutoff = 1)
  curves <- tidy(audit, "cutoffs")
  direct <- mapply(function(cohort, cutoff) {
    own <- data[cohort == "Everyone" | data$site == cohort, ]
    c(mean(own$score[own$dx] >= cutoff), mean(own$score[!own$dx] < cutoff))
  }, curves$cohort, curves$cutoff, USE.NAMES = FALSE)
  expect_equal(rbind(curves$sensitivity, curves$specificity), direct)
  everyone <- curves[curves$cohort == "Everyone", ]
  expect_equal(tidy(audit, "pair")$cutoff[1:2], c(
    max(everyone$cutoff[everyone$sensitivity >= 0.9]),
    min(everyone$cutoff[everyone$specificity >= 0.9])
  ))
  data$rule <- data$score >= 1
  expect_equal(tidy(audit), tidy(audit_errors(data, "dx", "rule", "site")))
})

test_that("no one's own continuous score is kept", {
  withr::local_seed(1)
  data <- draw_patients(101)
  cutoffs <- tidy(audit_errors(data, "dx", "x", "site", cutoff = 0), "cutoffs")$cutoff
  expect_false(any(cutoffs %in% data$x))
})

test_that("a cut-off must lie within the score's range", {
  data <- data.frame(dx = c(TRUE, FALSE), risk = c(0.9, 0.2), site = "a")
  expect_snapshot(audit_errors(data, "dx", "risk", "site", cutoff = 50), error = TRUE)
})

test_that("a score that runs the other way gives the same audit, on its own scale", {
  data <- withr::with_seed(1, within(draw_patients(300), x <- round(3 * x)))
  higher <- audit_errors(data, "dx", "x", "site", cutoff = 1)
  lower <- audit_errors(within(data, x <- 20 - x), "dx", "x", "site", cutoff = 19,
                        direction = "lower")
  for (table in c("rates", "auc", "cutoffs", "pair", "cohort_cutoffs")) {
    turned <- tidy(lower, table)
    if (!is.null(turned$cutoff)) turned$cutoff <- 20 - turned$cutoff
    expect_equal(turned, tidy(higher, table))
  }
  expect_error(audit_errors(within(data, x <- x > 0), "dx", "x", direction = "lower"),
               class = "difkit_bad_argument")
})

test_that("the specific cut-off is never below the sensitive one, and one must serve everyone", {
  withr::local_seed(1)
  data <- data.frame(dx = c(TRUE, FALSE), adult = rep(c(TRUE, FALSE), c(200, 1800)))
  data$x <- round(50 + 45 * data$dx + stats::rnorm(2000, sd = 10))
  audit <- function(data) audit_errors(data, "dx", "x", "adult", cutoff = 72)
  expect_equal(tidy(audit(data), "pair")$cutoff[1:2], c(72, 72))
  expect_match(audit(data)$finding, "One cut-off is enough", all = FALSE)
  for (shift in c(8, 20)) {
    finding <- audit(within(data, x <- x + shift * (adult & !dx)))$finding
    expect_false(any(grepl("One cut-off is enough", finding)))
  }
  expect_match(finding, "not in every cohort: specificity is .* in adult \"TRUE\"", all = FALSE)
})

test_that("each cohort's own cut-off has the rates of leaving out each person, or each site", {
  data <- withr::with_seed(1, within(draw_sites(240, 6), x <- round(8 * x)))
  cutoff_of <- function(rows) {
    cases <- data$x[rows & data$dx]
    max(Filter(function(cutoff) mean(cases >= cutoff) >= 0.8, data$x))
  }
  for (clusters in list(NULL, "site")) {
    unit <- if (is.null(clusters)) 1:240 else data$site
    verdict <- data$x >= vapply(1:240, function(i) {
      cutoff_of(data$sex == data$sex[i] & unit != unit[i])
    }, 0)
    own <- tidy(audit_errors(data, "dx", "x", "sex", cutoff = 0, target = 0.8, clusters = clusters),
                "cohort_cutoffs")
    expect_equal(own$cutoff, c(cutoff_of(data$sex == "f"), cutoff_of(data$sex == "m")))
    right <- tapply(verdict == data$dx, data[c("sex", "dx")], mean)
    expect_equal(cbind(own$specificity, own$sensitivity), right, ignore_attr = TRUE)
  }
})
