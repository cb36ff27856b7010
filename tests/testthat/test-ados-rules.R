test_that("the ADOS-2 rule never reads first-edition numbers as its own", {
  first <- ados_record(3, B8 = 1, B9 = 2, B11 = NULL)
  second <- ados_record(3, B8 = 2, B9 = 1, B10 = 2)
  expect_snapshot(error = TRUE, {
    score_ados(first)
    score_ados(second, algorithm = "wolff2022")
  })
  expect_error(score_ados(ados_record(3, B11 = NA)), class = "difkit_ados_edition")
  expect_error(score_ados(second, edition = 1), class = "difkit_ados_edition")
  totals <- c(
    score_ados(first, edition = 1)$total, score_ados(first, algorithm = "wolff2022")$total,
    score_ados(second)$total, score_ados(second, algorithm = "wolff2022", edition = 2)$total
  )
  expect_equal(totals, rep(3, 4))
})

test_that("users can supply their own rules", {
  own <- data.frame(module = 2, items = "a1, b1", spectrum = 3)
  expect_equal(score_ados(ados_record(2, A1 = 2, B1 = 1, B2 = 2), algorithm = own)$margin, 0)
  record <- ados_record(1, B1 = 2)
  expect_equal(score_ados(record, algorithm = ados_rules()), score_ados(record))
  expect_snapshot(error = TRUE, {
    score_ados(record, algorithm = own)
    score_ados(record, algorithm = own[-3])
  })
})
