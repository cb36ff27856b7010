test_that("answers have the model's probabilities", {
  set.seed(1)
  b <- rbind(c(-1, 0.2, 1), c(0.3, NA, NA))
  for (family in c("graded", "gpcm")) {
    data <- simulate_responses(4e4, c(1.3, 2), b, model = family, theta = rep(0.4, 4e4))
    d <- -1.3 * if (family == "gpcm") cumsum(b[1, ]) else b[1, ]
    expected <- oracle_probabilities(0.4, 1.3, d, family == "gpcm")
    expect_within(tabulate(data$item1 + 1) / 4e4, c(expected), 0.01)
    expect_within(mean(data$item2), plogis(2 * 0.1), 0.01)
  }
})

test_that("groups, names and missing answers follow the arguments", {
  set.seed(1)
  data <- simulate_responses(c(z = 500, y = 700), c(p = 1, q = 1, r = 1), 1:3, missing = 0.2)
  expect_named(data, c("p", "q", "r", "group"))
  expect_identical(c(table(data$group)), c(z = 500L, y = 700L))
  expect_within(mean(is.na(data[1:3])), 0.2, 0.03)
  expect_output(print(fit_irt(data[1:3])), "simulated")
})

test_that("impossible parameters are refused", {
  expect_refusal(simulate_responses(10.5, 1, 0), "bad_argument")
  expect_refusal(simulate_responses(10, 1:2, 0), "bad_argument")
  expect_refusal(simulate_responses(10, 1, rbind(c(1, 0))), "bad_argument")
  expect_refusal(simulate_responses(c(5, 5), list(1, 1, 1), 0), "bad_argument")
})
