# Age raises the score, and the cohort "old" is older. At the same age the cohorts are alike.
people <- withr::with_seed(1, {
  data <- data.frame(dx = stats::runif(3000) < 0.5, band = sample(c("old", "young"), 3000, TRUE))
  data$age <- round(stats::rnorm(3000, 30 + 12 * (data$band == "old"), 8))
  data$x <- 2 * data$dx - 1 + (data$age - 36) / 15 + stats::rnorm(3000)
  data
})
cases <- within(people[people$dx, ], missed <- x < 0)
audit_people <- function(cohorts, ..., data = people) {
  audit_errors(data, "dx", "x", cohorts, cutoff = 0, ...)
}

test_that("a continuous cohort gets a test, a curve and a band that hold the truth", {
  audit <- audit_people("age")
  expect_match(audit$finding[2], "Missed cases fall with age")
  expect_match(audit$finding[3], "False alarms rise with age")
  expect_equal(nrow(tidy(audit, "cohorts")), 3)
  curve <- term_rows(tidy(audit, "curves"), "fnr")
  truth <- stats::pnorm(-1 - (curve$value - 36) / 15)
  expect_gt(mean(curve$conf.low < truth & truth < curve$conf.high), 0.8)
  knots <- stats::quantile(cases$age, seq(0.05, 0.95, 0.3), type = 1)
  model <- stats::glm(missed ~ splines::ns(age, knots = knots[2:3],
                                           Boundary.knots = knots[c(1, 4)]),
                      "binomial", cases)
  expect_equal(tidy(audit, "overall_tests")$statistic[1], stats::anova(model, test = "Rao")$Rao[2],
               tolerance = 1e-4)
  link <- stats::predict(model, data.frame(age = curve$value), se.fit = TRUE)
  expect_within(curve$conf.high, stats::plogis(link$fit + 1.96 * link$se.fit), 0.005)
})

test_that("a U-shaped error rate is found", {
  people$x <- people$x - (people$age - 36) / 15 - abs(people$age - 36) / 10
  expect_match(audit_people("age", data = people)$finding[2], "Missed cases vary with age")
})

test_that("a continuous cohort may be text, counted or coded, and a number names its third", {
  expected <- tidy(audit_people("age", data = people[-(1:9), ]), "curves")
  coded <- within(people, age <- replace(as.character(age), 1:9, "-999"))
  expect_error(audit_people("age", data = coded), class = "difkit_stray_value")
  for (missing in list(-999, list(group = -999), list(age = -999))) {
    expect_equal(tidy(audit_people("age", data = coded, missing = missing), "curves"), expected)
  }
  counted <- stats::aggregate(list(n = rep(1, 2991)),
                              with(people[-(1:9), ], list(dx = dx, age = age, rule = x >= 0)), sum)
  expect_equal(tidy(audit_errors(counted, "dx", "rule", "age", counts = "n"), "curves"), expected)
  expect_match(tidy(audit_people("age", reference = 20))$reference, "^under")
})

test_that("covariates take away the difference that they explain, as a logistic model does", {
  expect_true(all(tidy(audit_people("band"), "overall_tests")$flagged[1:2]))
  audit <- audit_people("band", reference = "old", covariates = "age")
  tests <- tidy(audit, "overall_tests")
  expect_false(any(tests$flagged[1:2]))
  model <- stats::glm(missed ~ age + band, "binomial", cases)
  expect_equal(tests$statistic[1], stats::anova(model, test = "Rao")$Rao[3], tolerance = 1e-3)
  rates <- term_rows(tidy(audit), "fnr")
  standardised <- vapply(rates$cohort, function(own) {
    mean(stats::predict(model, transform(cases, band = own), "response"))
  }, 0)
  expect_within(rates$adjusted, standardised, 0.002)
  expect_equal(rates$ratio[2], rates$adjusted[2] / rates$adjusted[1])
  expect_equal(rates$difference[2], rates$adjusted[1] - rates$adjusted[2])
  expect_within(rates$p.value[2], stats::coef(summary(model))[3, 4], 0.01)
  expect_equal(tidy(audit_people("band", reference = "old", covariates = ~ I(age / 12))),
               tidy(audit))
})

test_that("a cohort is not adjusted for itself, and a covariate that is the cohort gives no test", {
  expect_equal(tidy(audit_people("age", covariates = "age"), "curves"),
               tidy(audit_people("age"), "curves"))
  people$copy <- toupper(people$band)
  audit <- audit_people("band", covariates = "copy", data = people)
  expect_identical(audit$finding[2], "No error rate could be compared between cohorts.")
  expect_error(audit_people(NULL, covariates = "age"), class = "difkit_bad_argument")
  expect_error(audit_people("band", covariates = ~ log(age - 30)), class = "difkit_bad_argument")
})

test_that("Firth's estimates add a half to each cell of a table", {
  cells <- list(z = matrix(1, 2), n = c(10, 40), events = c(0, 9))
  logits <- stats::qlogis((cells$events + 0.5) / (cells$n + 1))
  expect_equal(fit_firth(cells, cbind(0:1))$coefficients, c(logits[1], diff(logits)),
               tolerance = 1e-6)
})

test_that("the numbers of people or of sites are not taken for a measure", {
  people[c("SUB_ID", "site")] <- list(50000 + 1:3000, 101:140)
  for (column in c("SUB_ID", "site")) {
    expect_error(audit_people(column, data = people), class = "difkit_continuous_group")
  }
})
