test_that("paired tests are exact McNemar tests, and differences are rule minus learner", {
  withr::local_seed(1)
  is_case <- stats::runif(200) < 0.4
  verdicts <- lapply(c(rule = 0.7, tree = 0.8, forest = 0.9), function(accuracy) {
    is_case == (stats::runif(200) < accuracy)
  })
  rates <- paired_rates(verdicts, is_case, 0.05)
  disagree <- verdicts$rule != verdicts$tree
  peer <- stats::binom.test(sum((verdicts$rule == is_case)[disagree]), sum(disagree))
  expect_equal(rates$p.value[2], peer$p.value)
  expect_equal(rates$difference[c(3, 6, 9)],
               rates$estimate[c(1, 4, 7)] - rates$estimate[c(3, 6, 9)])
  expect_equal(rates$estimate[5], mean(!verdicts$tree[is_case]))
})

test_that("the paired interval covers", {
  cells <- withr::with_seed(1, stats::rmultinom(4000, 150, c(0.08, 0.03, 0.89)))
  gap <- paired_contrast(cells[1, ], cells[2, ], 150, 0.05)
  expect_equal(mean(gap$difference.low < 0.05 & 0.05 < gap$difference.high), 0.95,
               tolerance = 0.025)
})

test_that("always guessing the majority is no skill", {
  is_case <- rep(c(TRUE, FALSE), c(10, 90))
  expect_equal(skill_table(list(rule = is_case, tree = logical(100)), is_case, 0.05)$estimate, 1:0)
})
