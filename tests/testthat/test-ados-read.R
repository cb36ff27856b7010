test_that("ratings, names and modules are read as people keep them", {
  clean <- rbind(ados_record(2, B1 = 3, B2 = 8, B3 = NA), ados_record(4, B1 = 1, A4 = 7))
  kept <- clean
  kept$module <- c("Modul 2", "M4")
  kept$B1 <- factor(c(" 3", "1"), c(" 3", "1"))
  kept$B2 <- c("8 = cannot be judged", "0")
  kept$B3 <- c("NC", "0")
  names(kept) <- paste0(tolower(names(kept)), " ")
  expect_equal(score_ados(rev(kept))[ados_outputs], score_ados(clean)[ados_outputs])
  expect_equal(score_ados(clean)$total, c(2, 1))
  expect_equal(score_ados(as.matrix(clean))$total, c(2, 1))
  expect_equal(score_ados(clean[1, -1], module = 2)$total, 2)
  expect_equal(score_ados(ados_record(2, B1 = 9), missing = 9)$missing_items, 1)
})

test_that("an impossible rating or module is named", {
  expect_snapshot(error = TRUE, {
    score_ados(rbind(ados_record(2), ados_record(2, B3 = 5)))
    score_ados(ados_record(2, A1 = 4))
    score_ados(ados_record(2, D1 = "{x}"))
    score_ados(ados_record("V"))
    score_ados(ados_record(2), module = 3)
    score_ados(ados_record(2)[-1])
    score_ados(ados_record(2)[-(8:9)])
  })
  expect_error(score_ados(ados_record(1, B1 = 1.5)), class = "difkit_bad_rating")
  expect_equal(score_ados(ados_record(1, A1 = 4))$margin, -11)
})

test_that("a rating of 9 counts as 0", {
  nine <- ados_record(2, B1 = 9, B2 = 2)
  expect_equal(c(score_ados(nine)$total, score_ados(nine)$missing_items), c(2, 0))
  expect_equal(pool_ados_modules(nine)[["B1/B1/B1/B1"]], 0)
})

test_that("empty rows get no score, and are not pooled", {
  people <- rbind(ados_record(2, B1 = 2), ados_record(4, B1 = 1))
  sheet <- people[c(1, NA, 2, NA), ]
  expect_equal(score_ados(sheet)$total, c(2, NA, 1, NA))
  expect_message(pooled <- pool_ados_modules(sheet), "2 rows with no module")
  expect_equal(pooled, pool_ados_modules(people))
})

test_that("one error lists every impossible rating, and its advice keeps the user's codes", {
  sheet <- ados_record(2, B1 = -9, B2 = "?", B3 = 99, B5 = 2)
  scored <- follow_advice(score_ados(sheet, missing = 99), bad_rating = 1)
  expect_equal(c(scored$total, scored$missing_items), c(2, 3))
})
