binary <- structure(simulated_answers(), simulated = TRUE)
mixed <- with_cells(simulated_answers(categories = c(2, 5, 5, 3)), "q2", 1:20, NA)

test_that("figures equal a hand calculation", {
  data <- data.frame(a = c(0, 1, 1, 1), b = c(0, 0, 1, 1), c = c(0, 0, 0, 1)) + 1
  described <- describe_items(data, cutoff = 2)
  expect_equal(tidy(described)$endorsed, c(0.75, 0.5, 0.25))
  # The totals are 3 to 6. KR-20 = 3/2 * (1 - (3 + 4 + 3) / 16 / 1.25).
  expect_equal(glance(described), data.frame(
    group = "all", n = 4, n_complete = 4, mean = 4.5, sd = sqrt(5 / 3), positive = 0.5, alpha = 0.75
  ))
})

test_that("figures equal psych's", {
  skip_if_not_installed("psych")
  data <- stats::na.omit(psych::bfi[c(16:20, 26)])
  described <- describe_items(data, "gender")
  for (g in 1:2) {
    peer <- psych::alpha(data[data$gender == g, 1:5])
    items <- tidy(described)[tidy(described)$group == g, ]
    expect_equal(glance(described)$alpha[g], peer$total$raw_alpha)
    expect_equal(items[c("n", "mean", "sd", "item_rest")],
                 peer$item.stats[c("n", "mean", "sd", "r.drop")], ignore_attr = TRUE)
  }
})

test_that("weighted figures with missing answers equal cov.wt()'s", {
  weights <- rep(c(1, 2, 7), 80)
  described <- describe_items(mixed, "sex", cutoff = 6, weights = weights)
  rows <- mixed$sex == "male" & !is.na(mixed$q2)
  total <- rowSums(mixed[rows, 1:4])
  peer <- stats::cov.wt(cbind(mixed[rows, 1:4], total, total - mixed$q2[rows]), weights[rows],
                        cor = TRUE)
  variances <- unname(diag(peer$cov))
  expect_equal(unlist(glance(described)[2, -1]), c(
    n = 120, n_complete = 110, mean = peer$center[[5]], sd = sqrt(variances[5]),
    positive = stats::weighted.mean(total >= 6, weights[rows]),
    alpha = 4 / 3 * (1 - sum(variances[1:4]) / variances[5])
  ))
  expect_equal(unlist(tidy(described)[4, c("mean", "sd", "item_rest")]),
               c(mean = peer$center[[2]], sd = sqrt(variances[2]), item_rest = peer$cor[2, 6]))
})

test_that("counts equal the expanded rows, with or without weights", {
  counts <- rep(1:3, 80)
  mixed$w <- c(1, 2, 2, 9, 4)
  for (weights in list(NULL, "w")) {
    expect_equal(describe_items(mixed, "sex", 1:4, 6, weights = weights, counts = counts),
                 describe_items(mixed[rep(1:240, counts), ], "sex", 1:4, 6, weights = weights))
  }
})

test_that("what the data do not define is NA, never NaN", {
  lone <- with_cells(transform(binary, q1 = 1), "sex", 1, "other")
  for (data in list(lone, transform(binary, q2 = NA), map_items(binary, function(x) 1))) {
    described <- describe_items(data, "sex", weights = rep(1:3, 80), missing = list(keep = "other"))
    figures <- unlist(c(tidy(described)[-(1:2)], glance(described)[-1]))
    expect_true(anyNA(figures))
    expect_false(any(is.nan(figures) | is.infinite(figures)))
    expect_output(print(described), "alpha")
  }
})

test_that("the table prints readably", {
  expect_snapshot(describe_items(binary, "sex", cutoff = 3))
  expect_snapshot(describe_items(mixed, "sex", weights = rep(1:3, 80), reverse = "q3"))
})

test_that("under a design, means and shares have survey's standard errors", {
  data <- withr::with_seed(1, survey_data(categories = 3))
  data[1:50, 2] <- NA
  design <- design_of(transform(data, total = rowSums(data[1:5])))
  errors <- function(formula) {
    unname(survey::SE(survey::svyby(formula, ~group, design, survey::svymean, na.rm = TRUE)))
  }
  found <- describe_items(design, "group", 1:5, cutoff = 6)
  expect_equal(tidy(found)$std.error[3:4], errors(~item.2))
  expect_equal(glance(found)$std.error, errors(~total))
  expect_equal(glance(found)$positive.std.error, errors(~as.numeric(total >= 6)))
  expect_output(print(found), "standard error.*24 clusters")
  expect_identical(found, describe_items(data, "group", cutoff = 6, weights = "w",
                                         clusters = "psu", strata = "area"))
})
