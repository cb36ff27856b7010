# From one verdict a person, or a matrix of them by repeats.
compare_verdicts <- function(verdicts, is_case) {
  compare_overall(lapply(verdicts, as.matrix), list(is_case = is_case), 0.05)
}

test_that("paired tests are exact McNemar tests, and differences are rule minus learner", {
  withr::local_seed(1)
  is_case <- stats::runif(200) < 0.4
  verdicts <- lapply(c(rule = 0.7, tree = 0.8, forest = 0.9), function(accuracy) {
    is_case == (stats::runif(200) < accuracy)
  })
  rates <- compare_verdicts(verdicts, is_case)$rates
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
  verdicts <- list(rule = is_case, tree = logical(100))
  expect_equal(compare_verdicts(verdicts, is_case)$skill$estimate, 1:0)
})

test_that("repeats add no evidence, and their disagreement takes some away", {
  is_case <- rep(c(TRUE, FALSE), 50)
  wrong_on <- function(...) vapply(list(...), function(rows) xor(is_case, 1:100 %in% rows), is_case)
  p <- function(tree) {
    rule <- wrong_on(1:30)[, rep(1, ncol(tree))]
    compare_verdicts(list(rule = rule, tree = tree), is_case)$rates$p.value[2]
  }
  expect_equal(p(wrong_on(21:40, 21:40, 21:40)), stats::binom.test(10, 30)$p.value)
  expect_gt(p(wrong_on(21:32, 21:40, 21:48)), stats::binom.test(10, 30)$p.value)
})
