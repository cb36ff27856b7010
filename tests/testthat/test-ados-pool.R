test_that("corresponding items line up, recoded, with -5 for what is absent", {
  data <- rbind(ados_record(1, B3 = 3, A7 = 8), ados_record(3, B2 = 1, B6 = NA),
                ados_record(4, B7 = 2))
  pooled <- pool_ados_modules(data)
  expect_named(pooled, c(names(pooled_topics), "module", "age"))
  expect_equal(pooled[["B3/B2/B2/B2"]], c(2, 1, 0))
  expect_equal(pooled[["A7/A6/-/-"]], c(0, -5, -5))
  expect_equal(pooled[["-/-/B6/B7"]], c(-5, -5, 2))
})

test_that("sheets give the same as one table, wherever the module is stated", {
  pooled <- pool_ados_modules(ados_sim)
  expect_true(is_simulated(pooled))
  sheets <- split(ados_sim, ados_sim$module)
  expect_equal(pool_ados_modules(sheets), pooled)
  bare <- lapply(sheets, `[`, names(ados_sim) != "module")
  for (modules in list(bare, unname(bare))) {
    expect_equal(pool_ados_modules(modules)[names(pooled)], pooled, ignore_attr = TRUE)
  }
})

test_that("other columns keep their values when sheets differ", {
  one <- cbind(ados_record(1), id = "007", iq = "nc", sex = factor("f"),
               seen = as.Date("2020-01-01"))
  two <- cbind(ados_record(2), id = "8", iq = 93, sex = "m")
  pooled <- pool_ados_modules(list(two, one))
  expect_equal(as.list(pooled[c("id", "iq", "sex", "seen")]), list(
    id = c("8", "007"), iq = c(93, NA), sex = c("m", "f"), seen = as.Date(c(NA, "2020-01-01"))
  ))
})

test_that("exclusions and faulty sheets are named", {
  data <- rbind(ados_record(2), ados_record(2, A1 = NA, A2 = NA, A3 = NA, A4 = NA, A5 = NA))
  expect_snapshot(pooled <- pool_ados_modules(data))
  expect_equal(c(nrow(pooled), attr(pooled, "excluded")), c(1, 1))
  expect_snapshot(pool_ados_modules(list(first = ados_record(1, B2 = 6))), error = TRUE)
})

test_that("the workbook is pooled as readxl returns it", {
  pooled <- pool_ados_modules(workbook_sheets())
  expect_equal(dim(pooled), c(12, 44 + 13))
  expect_equal(pooled[["A8/A7/A9/A9"]], c(2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1))
  expect_equal(pooled[["1_IQ_Gesamt"]][4:6], c(NA, 93, 103))
})
