audit <- audit_counts(ados_counts$sex, prevalence = 0.02)
found <- 369 / 440
alarms <- 112 / 644

test_that("ratios, predictive values and net benefit follow from the counts", {
  expect_equal(tidy(audit, "likelihood_ratios")$estimate[1:2],
               c(found / alarms, (1 - found) / (1 - alarms)))
  expect_equal(c(glance(audit)$ppv, glance(audit)$npv),
               c(2 * found / (2 * found + 98 * alarms),
                 98 * (1 - alarms) / (98 * (1 - alarms) + 2 * (1 - found))))
  benefit <- tidy(audit_counts(ados_counts$sex), "net_benefit", thresholds = c(0.2, 0.5))[1:2, ]
  expect_equal(benefit$estimate, (369 - 112 * c(0.25, 1)) / 1084)
  expect_equal(benefit$refer_all, (440 - 644 * c(0.25, 1)) / 1084)
  expect_error(tidy(audit, "net_benefit", thresholds = 20), class = "difkit_bad_argument")
})

test_that("at a stated prevalence, the number of controls does not matter", {
  table <- within(ados_counts$sex, n[!asd] <- 10L * n[!asd])
  values <- function(x) term_rows(tidy(x), "ppv")$estimate
  expect_equal(values(audit_counts(table, prevalence = 0.02)), values(audit))
})

test_that("their intervals cover", {
  withr::local_seed(1)
  rates <- do.call(new_table, c(list(variable = "v", cohort = "c", term = c("fnr", "fpr")),
                                wilson(stats::rbinom(8000, c(80, 120), c(0.2, 0.1)), c(80, 120),
                                       0.05)))
  drawn <- list(overall = rates, prevalence = data.frame(), stated_prevalence = 0.1)
  covers <- function(rows, truth) mean(rows$conf.low < truth & truth < rows$conf.high)
  ratios <- likelihood_ratio_table(drawn)
  expect_within(c(covers(term_rows(ratios, "positive"), 8),
                  covers(term_rows(ratios, "negative"), 2 / 9),
                  covers(net_benefit_table(drawn, 0.2), 0.08 - 0.09 / 4)), rep(0.95, 3), 0.015)
})

test_that("no false alarms give an infinite ratio with a lower limit, and a PPV of 1", {
  table <- within(ados_counts$sex, n[!asd & positive] <- 0L)
  perfect <- audit_counts(table, prevalence = 0.02)
  ratio <- tidy(perfect, "likelihood_ratios")[1, ]
  expect_identical(c(ratio$estimate, ratio$conf.high, glance(perfect)$ppv), c(Inf, Inf, 1))
  expect_lt(ratio$conf.low, 200)
})
