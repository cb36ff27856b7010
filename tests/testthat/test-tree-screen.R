patients <- withr::with_seed(1, draw_patients(80))

test_that("ids, dates and the results of scoring are no predictors", {
  data <- cbind(
    patients, PatientID = 7 * 80:1, code = paste0("P", 1:80), seen = as.Date("2020-01-01") + 1:80,
    total = patients$x, positive = patients$x > 0
  )
  tree <- fit_tree(data, "dx")
  expect_equal(tree$trees, fit_tree(patients, "dx")$trees)
  expect_snapshot(writeLines(sort(tree$notes)))
})

test_that("look-alikes stay", {
  data <- cbind(patients, ID = c(0, 1), total = patients$x, weight = format(patients$x))
  data$separate <- data$dx + abs(data$x) / 10
  expect_equal(glance(fit_tree(data, "dx"))$predictors, 8)
})

test_that("a serial number or the outcome in disguise stops the fit", {
  fit_with <- function(...) fit_tree(cbind(patients, ...), "dx")
  dx <- patients$dx
  expect_snapshot(error = TRUE, {
    fit_with(X = 1:80)
    fit_with(icd = ifelse(dx, c(84.1, 84.5), NA))
  })
  expect_error(fit_with(copy = 2 - dx), class = "difkit_leak")
  expect_error(fit_with(label = ifelse(dx, c("F84.0", "F84.5"), c("F90", "none"))),
               class = "difkit_leak")
  expect_error(fit_with(result = 5 * dx + 1:4), class = "difkit_leak")
  expect_equal(glance(fit_tree(cbind(patients, copy = dx), "dx", predictors = c(1, 6)))$leaves, 2)
})

test_that("the workbook's diagnosis code is caught", {
  expect_error(fit_tree(pool_ados_modules(workbook_sheets()), "ASD"), "ASD_Diagnosis",
               class = "difkit_leak")
})

test_that("dates as text are refused, and advice keeps what was excluded", {
  days <- as.Date("2020-01-01") + rep(1:8, 10)
  for (form in c("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%b %d, %Y", "%Y-%m-%d 10:30")) {
    data <- cbind(patients, seen = format(days, form), X = 1:80)
    tree <- follow_advice(fit_tree(data, "dx", exclude = "age"), text_date = 1, id_column = 1)
    expect_equal(tree$trees, fit_tree(patients, "dx", exclude = "age")$trees)
  }
})

test_that("a predictor whose being missing gives the outcome away is named, and left out", {
  data <- withr::with_seed(1, draw_patients(300))
  untested <- !data$dx & seq_len(300) %% 10 > 0
  for (module in list(1:4, c("one", "two"))) {
    data$module <- replace(rep_len(module, 300), untested, NA)
    expect_warning(tree <- fit_tree(data, "dx"), "module", class = "difkit_missing_leak")
    expect_equal(tidy(tree), tidy(fit_tree(data, "dx", exclude = "module")))
    expect_match(tree$notes, "away in module: it is missing for 0.0% of cases")
  }
  expect_warning(tree <- fit_tree(data, "dx", predictors = c("x", "module")), "who was tested")
  expect_equal(glance(tree)$predictors, 2)
  data$module <- replace(rep_len(1:4, 300), seq_len(300) %% 10 > 0, NA)
  expect_silent(fit_tree(data, "dx"))
})
