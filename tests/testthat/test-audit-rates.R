test_that("intervals and exact tests equal R's", {
  withr::local_seed(1)
  for (k in 1:40) {
    n <- sample(c(1:30, 5000), 2, TRUE)
    events <- stats::rbinom(2, n, stats::runif(1))
    expect_equal(fisher_p(events[1], n[1], events[2], n[2]),
                 stats::fisher.test(cbind(events, n - events), conf.int = FALSE)$p.value)
    limits <- suppressWarnings(stats::prop.test(events[1], n[1], correct = FALSE))$conf.int
    expect_equal(unlist(wilson(events[1], n[1], 0.05)[4:5]), limits, ignore_attr = TRUE)
  }
})

test_that("contrasts combine the Wilson limits", {
  own <- wilson(48, 80, 0.05)
  reference <- wilson(56, 70, 0.05)
  gap <- contrast_rates(own, reference)
  limits <- function(x, n) stats::prop.test(x, n, correct = FALSE)$conf.int - x / n
  expect_equal(c(gap$difference.low, gap$difference.high),
               0.2 + c(-1, 1) * sqrt(limits(56, 70)^2 + rev(limits(48, 80))^2), ignore_attr = TRUE)
  # At each end of the ratio's interval, the interval for own - ratio * reference touches 0.
  ends <- c(gap$ratio.low, gap$ratio.high)
  expect_equal(abs(0.6 - ends * 0.8), sqrt(limits(48, 80)^2 + (ends * rev(limits(56, 70)))^2),
               ignore_attr = TRUE)
})

test_that("a gap between shares is prevalence plus rate", {
  shares <- tidy(audit_counts(ados_counts$iq), "shares")
  expect_equal(shares$prevalence_part + shares$rate_part, shares$difference)
  table <- data.frame(cohort = rep(c("a", "b"), each = 4), asd = c(TRUE, TRUE, FALSE, FALSE),
                      positive = c(TRUE, FALSE), n = c(16, 4, 8, 72, 40, 10, 5, 45))
  fair <- tidy(audit_counts(table), "shares")[3:4, ]
  expect_equal(fair$rate_part, c(0, 0))
  expect_equal(fair$prevalence_part, c(-0.06, 0.03))
})

test_that("cohort is tested against diagnosis", {
  test <- tidy(audit_counts(ados_counts$iq), "prevalence")
  peer <- stats::chisq.test(stats::xtabs(n ~ cohort + asd, ados_counts$iq))
  expect_equal(c(test$statistic, test$df, log(test$p.value)),
               c(peer$statistic, peer$parameter, log(peer$p.value)), ignore_attr = TRUE)
  expect_equal(test_prevalence(c(1, 4), c(6, 5))$p.value,
               stats::fisher.test(cbind(c(1, 4), c(5, 1)))$p.value)
})

test_that("a cohort with no cases gets NA and a note", {
  table <- ados_counts$sex
  table$n[5:6] <- 0
  rates <- tidy(audit_counts(table))
  expect_identical(c(rates$estimate[6], rates$p.value[6]), c(NA_real_, NA_real_))
  expect_equal(rates$note[6], "The cohort has no cases.")
  expect_equal(rates$p.adjusted[7], rates$p.value[7])
  expect_equal(tidy(audit_counts(table, "Female"))$note[1], "The reference cohort has no cases.")
})
