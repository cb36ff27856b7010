test_that("the real counts give the published ratios and p-values", {
  both <- rbind(ados_counts$iq, ados_counts$disability[5:8, ])
  audit <- audit_counts(both)
  rate <- function(cohort, term) {
    audit$rates[audit$rates$cohort == cohort & audit$rates$term == term, ]
  }
  expect_equal(round(rate("Intellectual disability", "fpr")$ratio, 1), 4.1)
  expect_equal(signif(rate("Intellectual disability", "fpr")$p.value, 1) * 1e7, 2)
  expect_equal(round(rate("Low", "fpr")$ratio, 1), 2.5)
  expect_equal(signif(rate("Low", "fpr")$p.value, 1) * 1e5, 2)
  expect_equal(round(rate("Above average", "fnr")$p.value, 2), 0.43)
  # The paper's own factors, which are of errors per head.
  expect_equal(round(tidy(audit, "shares")$ratio[c(3, 8, 10)], 1), c(1.7, 1.5, 2.9))
  expect_equal(round(glance(audit_counts(ados_counts$sex))$accuracy, 3), 0.831)
})

test_that("counts, row order and spelling do not matter, and no row is kept", {
  withr::local_seed(1)
  table <- ados_counts$sex
  rows <- table[sample(rep(1:8, table$n)), 1:3]
  rows$cohort <- as.character(rows$cohort)
  rows$cohort[1:5] <- paste0(toupper(rows$cohort[1:5]), " ")
  audit <- audit_errors(rows, "asd", "positive", "cohort", reference = "male")
  expect_equal(tidy(audit)[c(6:10, 1:5), ], tidy(audit_counts(table)), ignore_attr = TRUE)
  expect_lt(max(rapply(unclass(audit), length)), 20)
})

test_that("people with missing values are counted, and only left out where they must be", {
  withr::local_seed(1)
  data <- with_rule(draw_patients(200))
  data$dx[1:3] <- NA
  data$site[3:7] <- c(NA, "", NA, "?", NA)
  audit <- audit_errors(data, "dx", "rule", c("site", "rating"), c(rating = 2), missing = "?")
  cohorts <- tidy(audit, "cohorts")
  expect_equal(c(tapply(cohorts$n, cohorts$variable, sum)), c(rating = 197, site = 193))
  expect_equal(unique(cohorts$reference), c(names(which.max(table(data$site[-(1:3)]))), "2"))
  expect_snapshot(audit$notes)
})

test_that("equal error rates with unequal prevalence are seldom flagged", {
  withr::local_seed(1)
  flagged <- replicate(200, {
    glance(audit_counts(draw_fair_cohorts(c(390, 347), c(0.25, 0.51))))$n_flagged > 0
  })
  expect_lte(sum(flagged), stats::qbinom(0.99, 200, 0.05))
})

test_that("bad arguments are named, and so is a reversed prediction", {
  table <- ados_counts$sex
  expect_snapshot(error = TRUE, {
    audit_errors(table, "asd", "positive", reference = "Male")
    audit_errors(table, "asd", "asd", "cohort")
    audit_errors(table, "asd", "positive", "cohrt")
    audit_counts(table, reference = "Mael")
    audit_counts(table, reference = c("Male", "Female"))
  })
  table$positive <- !table$positive
  expect_warning(audit_counts(table), class = "difkit_reversed_prediction")
})
