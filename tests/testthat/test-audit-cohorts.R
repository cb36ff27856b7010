patients <- withr::with_seed(1, with_rule(draw_patients(400)))
audit_sites <- function(data, cohorts = "site", ...) {
  audit_errors(data, "dx", "x", cohorts, cutoff = 0, ...)
}

test_that("the default reference is the largest cohort that has cases and non-cases", {
  patients$site <- factor(rep(c("a", "b", "c"), c(4, 96, 300)))
  expect_equal(unique(tidy(audit_sites(patients))$reference), "c")
  patients$dx[101:400] <- FALSE
  expect_equal(unique(tidy(audit_sites(patients))$reference), "b")
  expect_match(audit_sites(patients, reference = "c")$finding, "could not be compared", all = FALSE)
  expect_refusal(audit_sites(patients, reference = "a"), "small_group")
})

test_that("nothing in an audit or its report depends on the records of a cohort under five", {
  patients$site[1:4] <- "east"
  changed <- patients
  changed[1:4, c("dx", "x")] <- list(!patients$dx[1:4], c(-2, 9, 0.3, 1))
  audit <- audit_sites(patients, c("site", "rating"))
  expect_identical(audit_sites(changed, c("site", "rating")), audit)
  expect_equal(tidy(audit), tidy(audit_sites(patients[-(1:4), ], c("site", "rating"))))
  expect_equal(unlist(tidy(audit, "cohorts")[1, 4:8], use.names = FALSE), c(4, NA, NA, NA, NA))
  blocks <- audit_report(audit)$blocks
  expect_equal(unname(vapply(block_table(blocks, "The cohorts"), `[`, "", 1)),
               c("site: east", "4", "", "", ""))
  expect_snapshot(writeLines(audit$notes))
  for (type in c("rates", "shares", "cohorts", "cutoffs")) {
    expect_drawn(ggplot2::autoplot(audit, type))
  }
})

test_that("small cohorts stay in the totals when they hide each other", {
  patients$site[1:6] <- c("east", "far east")
  audit <- audit_sites(patients)
  expect_equal(glance(audit)$fnr, mean(patients$x[patients$dx] < 0))
  for (table in c("rates", "shares", "cutoffs", "pair")) {
    expect_false(any(grepl("east", tidy(audit, table)$cohort)))
  }
})

test_that("a cohort that withholding shrinks below five is hidden too", {
  patients$site[1:2] <- "east"
  patients$rating[1:6] <- 3
  cohorts <- tidy(audit_sites(patients, c("site", "rating")), "cohorts")
  expect_equal(cohorts$cohort[is.na(cohorts$cases)], c("east", "3"))
  expect_equal(sum(cohorts$cases + cohorts$non_cases, na.rm = TRUE), 2 * 394)
})
