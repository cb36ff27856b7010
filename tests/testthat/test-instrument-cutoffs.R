test_that("`positive` follows the direction and the group, and is NA only if they leave it open", {
  rows <- expand.grid(q1 = c(0:2, NA), q2 = c(0:2, NA), sex = c("Male", "female ", NA))
  for (direction in c("higher", "lower")) {
    key <- instrument("Two", 2, 0:2, cutoff = c(male = 3, female = 2), direction = direction)
    possible <- vapply(seq_len(nrow(rows)), function(k) {
      answers <- lapply(rows[k, 1:2], function(x) if (is.na(x)) 0:2 else x)
      cutoffs <- if (is.na(rows$sex[k])) 2:3 else c(3, 2)[rows$sex[k]]
      found <- unique(c(outer(rowSums(expand.grid(answers)), cutoffs,
                              if (direction == "higher") ">=" else "<=")))
      if (length(found) == 1) found else NA
    }, NA)
    expect_equal(score_items(rows, key, group = "sex")$positive, possible)
  }
})

test_that("a cut-off by group needs the groups, under their own labels", {
  drinks <- data.frame(q1 = "B", q2 = "B", q3 = "B", sex = 1:2)
  expect_refusal(score_items(drinks, "audit_c"), "bad_argument")
  expect_refusal(score_items(drinks, "audit_c", group = "sex"), "unknown_name")
  own <- score_items(drinks, "audit_c", group = "sex", cutoff = c("1" = 4, "2" = 3))
  expect_equal(own$positive, c(FALSE, TRUE))
  expect_equal(score_items(drinks, "audit_c", cutoff = 3)$positive, c(TRUE, TRUE))
  expect_refusal(score_items(drinks, "audit_c", cutoff = 3:4), "bad_argument")
})

test_that("a fit takes the key's rule while the items are the key's", {
  answers <- simulated_answers(categories = rep(6, 5))
  scored <- score_items(answers, "who5", codes = 0:5)
  rule <- function(data = scored, ...) {
    fit <- fit_dif(data, "sex", anchors = 1:4, draws = 0, ...)
    paste(fit$options$cutoff, fit$options$direction)
  }
  expect_equal(rule(), "12 lower")
  expect_equal(rule(cutoff = 7), "7 lower")
  expect_equal(rule(cutoff = NULL), " lower")
  expect_equal(rule(items = 1:4), " lower")
  expect_equal(rule(direction = "higher"), " higher")
  scored[1:5] <- scored[1:5] + 1
  expect_equal(rule(), " higher")

  cutoffs <- stats::setNames(c(12, 10), unique(answers$sex))
  by_sex <- score_items(answers, "who5", codes = 0:5, group = "sex", cutoff = cutoffs)
  expect_equal(rule(by_sex, reference = names(cutoffs)[2]), "10 lower")
  expect_output(print(fit_dif(by_sex, "sex", anchors = 1:4, draws = 0)), "differs by group")
})
