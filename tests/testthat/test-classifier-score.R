# All that can be learnt is the score's best cut-off, which is 0.
scores <- withr::with_seed(1, {
  data <- data.frame(score = round(10 * stats::rnorm(400)), noise = stats::rnorm(400))
  within(data, dx <- stats::runif(400) < stats::plogis(score / 3))
})
compare_scores <- function(data, rule, ...) {
  withr::with_seed(1, compare_classifiers(data, "dx", rule, grid = small_grid, repeats = 2, ...))
}

test_that("a learner that has only moved the cut-off is not called more accurate", {
  comparison <- compare_scores(scores, "score", cutoff = 10)
  expect_lt(tidy(comparison)$p.adjusted[2], 0.001)
  verdicts <- tidy(comparison, "verdicts")
  expect_identical(verdicts$verdict == "more accurate", c(FALSE, FALSE, TRUE))
  expect_identical(verdicts$against, c("score", "score", "rule"))
  expect_match(comparison$finding[3], "best cut-off \\(score >= -?[0-2]\\) is more accurate")
  # The same, where the score is only a predictor, or runs the other way.
  plain <- with(scores, data.frame(srs = score, noise, dx, rule = score >= 10))
  expect_equal(tidy(compare_scores(plain, "rule"), "verdicts"), verdicts)
  turned <- compare_scores(within(scores, score <- -score), "score", cutoff = -10,
                           direction = "lower")
  expect_equal(tidy(turned)[c(1, 4), ], tidy(comparison)[c(1, 4), ])
})

test_that("a learner that knows more than the score is called more accurate", {
  scores$noise <- scores$noise + 4 * scores$dx
  verdicts <- tidy(compare_scores(scores, "score"), "verdicts")
  expect_identical(verdicts$verdict, rep("more accurate", 2))
})

test_that("without the score, a gain by trading errors is called into question", {
  data <- within(scores, rule <- score + 3 * noise >= 10)
  expect_match(compare_scores(data, "rule")$finding, "as another cut-off would", all = FALSE)
})

test_that("the tuned cut-off is the most accurate, and no one has a say in their own", {
  sorted <- scores[order(scores$score), ]
  accuracy <- function(cutoff) mean((sorted$score >= cutoff) == sorted$dx)
  expect_equal(accuracy(best_cutoff(sorted$score, sorted$dx)), max(vapply(-40:40, accuracy, 0)))
  fold <- rep_len(1:5, 400)
  expect_identical(cross_cutoffs(fold, scores$score, scores$dx | fold == 1)[fold == 1],
                   cross_cutoffs(fold, scores$score, scores$dx)[fold == 1])
})

test_that("a reversed score, a stray code and a missing cut-off are named", {
  expect_match(compare_scores(within(scores, score <- -score), "score")$finding, "reversed",
               all = FALSE)
  expect_error(compare_scores(within(scores, score[1:5] <- -999), "score"),
               class = "difkit_stray_value")
  expect_error(compare_scores(scores, "score", "wolff2022"), "cutoff")
})
