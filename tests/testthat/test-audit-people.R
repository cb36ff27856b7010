patients <- withr::with_seed(1, draw_patients(400))
audit_patients <- function(data, ...) audit_errors(data, "dx", "x", cutoff = 0, ...)

test_that("those who are left out are counted by outcome and cohort, and the finding says so", {
  patients$x[!patients$dx & patients$site != "north"] <- NA
  patients$dx[1:3] <- NA
  audit <- audit_patients(patients, "site")
  rows <- tidy(audit, "left_out")
  by_site <- function(x) c(sum(x, na.rm = TRUE), tapply(x, patients$site, sum, na.rm = TRUE))
  expect_equal(rows[-(1:2)], with(patients, data.frame(
    by_site(dx), 0, by_site(!dx), by_site(!dx & is.na(x)), by_site(is.na(dx))
  )), ignore_attr = TRUE)
  expect_match(audit$finding[2], sprintf("%d of %d non-cases.*depends on the outcome",
                                         rows$non_cases_left_out[1], rows$non_cases[1]))
  expect_match(audit$notes, "left out differs by site: .* in \"north\"", all = FALSE)
})

test_that("a slight loss is only noted, and none gives no rows", {
  expect_equal(nrow(tidy(audit_patients(patients), "left_out")), 0)
  patients$x[1:4] <- NA
  audit <- audit_patients(patients)
  expect_false(any(grepl("leave out", audit$finding)))
  expect_match(audit$notes, "leave out", all = FALSE)
})

test_that("the table does not reveal the outcomes of a small cohort, audited or not", {
  patients$site[1:3] <- "east"
  for (unscored in list(1:30, 3:30)) {
    data <- within(patients, x[unscored] <- NA)
    expect_identical(audit_patients(within(data, dx[1:3] <- !dx[1:3]), "site"),
                     audit_patients(data, "site"))
  }
})

test_that("an audit needs no cohorts", {
  audit <- audit_patients(patients)
  expect_equal(tidy(audit)[1:8], tidy(audit_patients(patients, "site"), "overall"))
  expect_equal(nrow(tidy(audit, "overall_tests")), 0)
  expect_false(any(grepl("cohort", utils::capture.output(print(audit)))))
  for (block in audit_report(audit)$blocks) if (block$kind == "figure") expect_drawn(block$figure)
  expect_error(audit_patients(patients[1:4, ]), class = "difkit_small_group")
})

test_that("an intersection equals the pasted column, and its small cells stay hidden", {
  patients$both <- paste(patients$site, "/", patients$rating)
  crossed <- audit_patients(patients, list(c("site", "rating")), reference = "west / 1")
  expect_equal(tidy(crossed)[-1],
               tidy(audit_patients(patients, "both", reference = "west / 1"))[-1])
  patients$rating[1:6] <- 3
  patients$site[1:6] <- c("north", "south")
  cohorts <- list("site", c("site", "rating"))
  expect_identical(audit_patients(within(patients, dx[1:6] <- !dx[1:6]), cohorts),
                   audit_patients(patients, cohorts))
})
