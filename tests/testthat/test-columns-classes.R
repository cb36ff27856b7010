truth <- c(TRUE, TRUE, TRUE, FALSE, FALSE, FALSE, FALSE, FALSE)
guess <- c(TRUE, TRUE, FALSE, TRUE, FALSE, FALSE, FALSE, FALSE)

errors_of <- function(dx, rule, ...) {
  audit <- audit_errors(list2DF(list(dx = dx, rule = rule, site = rep("a", 8))), 1, 2, 3, ...)
  unlist(tidy(audit, "cohorts")[c("cases", "missed", "false_alarms")], use.names = FALSE)
}

test_that("plain codings mean the same, in any pairing", {
  codings <- list(
    c(FALSE, TRUE), 0:1, c("0", "1 "), c("non-ASD", "ASD"), c("Not autistic", "autistic"),
    factor(c("no", "yes"), c("yes", "no")), factor(0:1, 1:0), factor(c("control", "ASD"))
  )
  for (k in seq_along(codings)) {
    expect_equal(errors_of(codings[[k]][1 + truth], rev(codings)[[k]][1 + guess]), c(3, 1, 1))
  }
})

test_that("haven's labels count for more than its codes", {
  skip_if_not_installed("haven")
  expect_equal(errors_of(haven::labelled(1 - truth, c(ASD = 0, "non-ASD" = 1)), guess), c(3, 1, 1))
  unclear <- haven::labelled(1 - truth, c(Ill = 0, Well = 1))
  expect_error(errors_of(unclear, guess), class = "difkit_unclear_class")
  expect_equal(errors_of(unclear, guess, positive = "ill"), c(3, 1, 1))
})

test_that("`positive` settles the rest, and never flips the other column", {
  expect_equal(errors_of(1 + truth, 1 + guess, positive = 2), c(3, 1, 1))
  expect_equal(errors_of(2 - truth, guess, positive = 1), c(3, 1, 1))
  expect_equal(errors_of(1 + truth, as.integer(guess), positive = 2), c(3, 1, 1))
  expect_equal(errors_of(1 + truth, 2 - guess, positive = list(dx = 2, rule = 1)), c(3, 1, 1))
  # A rule that is never positive holds only 1s, which here mean 'no'.
  expect_equal(errors_of(1 + truth, rep(1, 8), positive = 2), c(3, 3, 0))
  expect_equal(errors_of(!truth, !guess, positive = FALSE), c(3, 1, 1))
  expect_error(errors_of(ifelse(truth, "control", "ASD"), guess, positive = "control"),
               class = "difkit_unclear_class")
})

test_that("unclear classes are refused by name", {
  expect_error(errors_of(ifelse(truth, "non-typical", "typical"), guess),
               class = "difkit_unclear_class")
  expect_snapshot(error = TRUE, {
    errors_of(1 + truth, guess)
    errors_of(1 + truth, ifelse(guess, "{refer}", "wait"), positive = 2)
    errors_of(truth, guess, positive = "ASD")
    errors_of(replace(ifelse(truth, "ASD", "non-ASD"), 1, "unsure"), guess)
    errors_of(truth, 1:8 / 10)
  })
})

test_that("the advice on unclear classes keeps what was settled", {
  expect_equal(follow_advice(errors_of(1 + truth, ifelse(guess, "refer", "wait")),
                             unclear_class = 2, unclear_class = 1), c(3, 1, 1))
  unsure <- replace(ifelse(truth, "ASD", "non-ASD"), 1, "unsure")
  expect_equal(follow_advice(errors_of(unsure, guess), many_classes = 1), c(2, 1, 1))
})
