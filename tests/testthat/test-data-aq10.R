test_that("aq10_sim has the paper's people and totals", {
  expect_named(aq10_sim, c(paste0("AQ", c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45)), "sex",
                           "diagnosis"))
  expect_equal(c(table(aq10_sim$sex, aq10_sim$diagnosis)), c(2894, 4462, 680, 557))
  total <- split(rowSums(aq10_sim[1:10]), aq10_sim$diagnosis)
  expect_lt(max(abs(c(sapply(total, mean), sapply(total, sd)) - c(2.86, 8, 2.02, 1.97))), 0.02)
})

test_that("the paper's procedure gives the paper's findings on aq10_sim", {
  withr::local_seed(1)
  fit <- fit_dif(aq10_sim, "sex", 1:10, anchor_method = "lord", density = "normal",
                 p_adjust = "none")
  tests <- tidy(fit)
  expect_equal(fit$anchors, c("AQ5", "AQ20"))
  expect_setequal(tests$item[tests$flagged], paste0("AQ", c(28, 32, 37, 41, 45)))
  expect_setequal(tests$item[tests$practical], c("AQ28", "AQ32"))
  expect_gt(dtf(fit, weighting = "uniform")$p.value[1], 0.05)
})
