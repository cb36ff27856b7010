# The published rules, one person at a time: the total, and 0, 1 or 2 for the class.
score_by_hand <- function(row, paper) {
  add <- function(codes) {
    ratings <- unlist(row[scan(text = codes, what = "", quiet = TRUE)])
    sum(pmin(ratings[ratings < 7], 2))
  }
  if (row$module == 4) {
    sums <- c(add("A4 A8 A9 A10"), add("B1 B2 B6 B8 B9 B11 B12"))
    sums <- c(sums, sum(sums))
    return(c(sums[3], all(sums >= c(2, 4, 7)) + (!paper && all(sums >= c(3, 6, 10)))))
  }
  few <- row$A1 == 3
  total <- add("D1 D2 D4") + add(switch(row$module,
    paste("A2 A8 B1 B3 B4 B5 B9 B10 B12", if (few || paper) "B11 A3", if (!few || paper) "A7 A5"),
    "A6 A7 B1 B2 B3 B5 B6 B8 B11 B12 A4",
    paste("A7 A8 A9 B1 B2 B4 B7 B9 B10 A4", if (paper) "B8" else "B11")
  ))
  cutoffs <- switch(row$module,
    if (few) c(11, 16) else c(8, 12), if (row$age < 5) c(7, 10) else c(8, 9), c(7 + paper, 9)
  )
  c(total, sum(total >= cutoffs[seq_len(2 - paper)]))
}

test_that("both algorithms agree with scoring by hand", {
  withr::local_seed(1)
  data <- ados_record(1)[rep(1, 240), ]
  data[-(1:2)] <- sample(c(0:3, 7, 8), 240 * 33, TRUE, c(10, 4, 2, 1, 0.5, 0.5))
  data[c("module", "age", "A1")] <- lapply(list(1:4, 3:6, 2:3), sample, 240, TRUE)
  for (paper in c(FALSE, TRUE)) {
    data$B11[paper & data$module == 3] <- NA
    scored <- score_ados(data, algorithm = if (paper) "wolff2022" else "ados2")
    expected <- vapply(1:240, function(i) score_by_hand(data[i, ], paper), numeric(2))
    expect_equal(rbind(scored$total, as.integer(scored$classification) - 1), expected)
    expect_equal(scored$positive, expected[2, ] > 0)
    expect_equal(scored$margin >= 0, scored$positive)
  }
})

test_that("a verdict is unknown only if what is missing could change it", {
  six <- function(...) ados_record(2, B1 = 2, B2 = 2, B3 = 2, ...)
  data <- rbind(
    six(B5 = NA), six(B5 = 2, B6 = NA), ados_record(2, B5 = NA), six(B5 = 1, age = NA),
    six(B5 = 2, age = NA), ados_record(1, A1 = NA),
    ados_record(1, A1 = NA, B1 = 2, B3 = 2, B4 = 2, B5 = 2)
  )
  expect_equal(score_ados(data)$positive, c(NA, TRUE, FALSE, NA, TRUE, FALSE, NA))
  expect_equal(score_ados(data, algorithm = "wolff2022")$positive,
               c(FALSE, TRUE, FALSE, NA, TRUE, FALSE, TRUE))
})

test_that("more than four missing ratings exclude a person", {
  four <- function(...) ados_record(2, E1 = NA, E2 = NA, E3 = NA, C1 = NA, A10 = NA, ...)
  scored <- score_ados(rbind(four(), four(C2 = NA)))
  expect_equal(scored$excluded, c(FALSE, TRUE))
  expect_equal(scored$positive, c(FALSE, NA))
})

test_that("ages in months and the user's own columns are not mistaken", {
  child <- ados_record(2, B1 = 2, B2 = 2, B3 = 2, B5 = 1, age = 48)
  expect_true(score_ados(child, age_unit = "months")$positive)
  expect_false(score_ados(child, age_unit = "years")$positive)
  expect_snapshot(error = TRUE, {
    score_ados(child)
    score_ados(ados_record(2, age = -9))
    score_ados(cbind(ados_record(4), total = 3))
  })
  expect_equal(score_ados(score_ados(ados_record(4))), score_ados(ados_record(4)))
})

test_that("the workbook's sheets are scored as readxl returns them", {
  scored <- score_ados(workbook_sheets(), algorithm = "wolff2022")
  expect_equal(scored[["Modul 1"]]$total, c(25, 17, 9))
  expect_equal(scored[["Modul 4"]]$positive, c(FALSE, TRUE, TRUE))
})

test_that("IQ levels change at the published scores", {
  expect_equal(iq_level(c(130, 115, 85, 70, 50, 35, 20, 19)), 1:8)
  expect_equal(iq_level(c(129.5, 114, 84, 69, 49, 34)), 2:7)
  expect_equal(iq_level(c("93", "nc", "", "999"), missing = 999), c(3, NA, NA, NA))
  expect_snapshot(iq_level(c(100, 999)), error = TRUE)
})

toddler <- function(age, ...) {
  record <- cbind(ados_record("T", age = age), B14 = 0, B15 = 0, B16a = 0, B16b = 0, B18 = 0)
  replace(record, ...names(), list(...))
}

test_that("a toddler's rule follows their age and words, and B1 counts in full", {
  # Only the rule for the young has A2 and B14, and only the other has B16b and B18.
  rated <- function(age, words) {
    toddler(age, A1 = words, B1 = 1, B4 = 3, B5 = 2, D5 = 1, D1 = 8, A2 = 2, B14 = 1, B16b = 3,
            B18 = 2, B16a = 2, B7 = 1)
  }
  data <- do.call(rbind, Map(rated, c(12, 20.9, 21, 21, 30, 25), c(0, 0, 4, 2, 0, NA)))
  scored <- score_ados(data, age_unit = "months")
  expect_equal(scored$total, c(10, 10, 10, 12, 12, NA))
  expect_equal(scored$margin, c(0, 0, 0, 4, 4, NA))
  expect_equal(as.integer(scored$classification), c(2, 2, 2, 3, 3, NA))
  expect_true(scored$positive[6])
  expect_equal(score_ados(data[-1], module = "toddler", age_unit = "months"), scored[-1])
  expect_equal(score_ados(list(Toddler = data[-1]), age_unit = "months")$Toddler, scored[-1])
})

test_that("toddlers are scored beside others, and what cannot be done is named", {
  both <- rbind(toddler(1.5, B1 = 1), toddler(8, module = "3", B1 = 1))
  expect_equal(score_ados(both)$total, 2:1)
  expect_error(score_ados(toddler(18)), class = "difkit_age_unit")
  expect_warning(scored <- score_ados(toddler(31), age_unit = "months"),
                 class = "difkit_toddler_age")
  expect_identical(scored$positive, NA)
  expect_error(score_ados(both[1, ], algorithm = "wolff2022"), "module T")
  expect_error(pool_ados_modules(both), class = "difkit_bad_module")
})
