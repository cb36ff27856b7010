patients <- withr::with_seed(1, draw_patients(200))
blank <- with_cells(patients, "age", 1:6, NA)

test_that("a code far outside a score or a predictor is refused, and the advice makes it missing", {
  for (codes in list(-9999, -99, -9, 99, 999, c(-99, 888, 999))) {
    data <- with_cells(patients, "age", 1:6, codes)
    audit <- follow_advice(audit_errors(data, "dx", "age", "site", cutoff = 30), stray_value = 1)
    expect_equal(audit, audit_errors(blank, "dx", "age", "site", cutoff = 30))
    tree <- follow_advice(fit_tree(data, "dx"), stray_value = 1)
    expect_equal(tree$trees, fit_tree(blank, "dx")$trees)
  }
  expect_equal(follow_advice(fit_tree(data, "dx"), stray_value = 2)$n, 200)
})

test_that("a code in one predictor stays a value in another", {
  data <- cbind(with_cells(patients, "age", 1:6, 99), iq = 80:119)
  tree <- follow_advice(fit_tree(data, "dx"), stray_value = 1)
  expect_equal(tree$trees, fit_tree(cbind(blank, iq = 80:119), "dx")$trees)
})

test_that("such numbers are values within or near the range", {
  for (numbers in list(60:99, c(-9, -6:30), c(1:80, 99), c(10, 12, 88), c(0:500, 666), NA_real_)) {
    expect_length(far_codes(numbers), 0)
  }
})

test_that("a model refuses a code in new data, even in one row", {
  tree <- fit_tree(patients, "dx")
  expect_refusal(predict(tree, with_cells(patients[1, ], "age", 1, -9999)), "stray_value")
  expect_length(predict(tree, with_cells(patients[1:2, ], "age", 1, 99)), 2)
})
