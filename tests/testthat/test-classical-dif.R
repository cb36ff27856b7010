classical_methods <- c("mh", "logistic", "lord", "raju")

test_that("differences are reference minus focal, and swapping the groups flips them", {
  set.seed(1)
  data <- rating_data(3000, items = 10, shift = 1)
  for (method in classical_methods) {
    result <- dif_classical(data, "group", method)
    swapped <- dif_classical(data, "group", method, reference = "b")
    expect_true(result$flagged[1] && result$estimate[1] > 0)
    expect_equal(c(result$higher[1], swapped$higher[1]), c("a", "a"))
    expect_equal(swapped$statistic, result$statistic, tolerance = 1e-5)
    expect_equal(swapped$estimate, -result$estimate, tolerance = 1e-4)
  }
})

test_that("each focal group is compared as if it were the only one", {
  set.seed(2)
  data <- drop_answers(rating_data(3000, items = 8, groups = 3, shift = 0.8), 0.05)
  for (method in classical_methods) {
    all <- dif_classical(data, "group", method, purify = TRUE, p_adjust = "none")
    pair <- dif_classical(data[data$group != "b", ], "group", method, TRUE, p_adjust = "none")
    expect_equal(all[all$group == "c", ], tidy(pair), ignore_attr = TRUE, tolerance = 1e-4)
  }
})

test_that("counts, order, coding and threads change nothing", {
  set.seed(3)
  data <- drop_answers(rating_data(1500, shift = 0.8), 0.05)
  recoded <- data[sample(1500), c(6:1, 7)]
  recoded[1:6] <- recoded[1:6] + 1
  for (method in classical_methods) {
    result <- tidy(dif_classical(data, "group", method))
    counted <- dif_classical(count_rows(data), "group", method, counts = "n")
    expect_equal(tidy(counted), result, tolerance = 1e-5)
    expect_equal(dif_classical(recoded, "group", method)[6:1, ], result, ignore_attr = TRUE,
                 tolerance = 1e-5)
    withr::with_options(list(difkit.threads = 1), {
      expect_identical(tidy(dif_classical(data, "group", method)), result)
    })
  }
})

test_that("ETS classes need both size and significance", {
  effects <- ets_effects(
    estimate = c(0.9, 1.2, -2, 2, 2, NA) / 2.35, error = c(0.1, 0.1, 0.1, 0.7, 1.5, NA) / 2.35,
    p_value = c(0, 0, 0, 0.004, 0.18, NA), alpha = 0.05
  )
  expect_equal(effects$effect_class, c("A", "B", "C", "B", "A", NA))
})

test_that("a purification that leaves no anchors says so", {
  set.seed(4)
  data <- rating_data(6000, items = 4, shift = c(1, -1, 1, -1))
  expect_snapshot(result <- dif_classical(data, "group", purify = TRUE))
  expect_equal(tidy(result), tidy(dif_classical(data, "group")))
})

test_that("bad arguments are refused", {
  set.seed(5)
  data <- rating_data(300, categories = 3)
  expect_snapshot(error = TRUE, {
    dif_classical(data)
    dif_classical(data, "group", "sibtest")
    dif_classical(data, "group", purify = "yes")
    dif_classical(data, "group", "raju")
    dif_classical(data[1:30, ], "group")
  })
})

test_that("awkward data end in a finite result or a classed condition", {
  set.seed(6)
  results <- 0
  for (i in 1:120) {
    method <- classical_methods[i %% 4 + 1]
    result <- result_or_refusal(dif_classical(awkward_ratings(), "group", method, i %% 3 == 0))
    if (is.null(result)) next
    results <- results + 1
    expect_false(has_wild_number(result))
    expect_true(all(result$statistic >= 0 | !is.na(result$note)))
    expect_output(print(result), "flagged")
  }
  expect_gt(results, 40)
})
