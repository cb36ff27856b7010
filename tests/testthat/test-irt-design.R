test_that("an item that is constant in one group is not tested, but counts in the total", {
  data <- biased_data()
  data$item8[data$group == "b"] <- 0L
  fit <- fit_dif(data, "group", cutoff = 4, draws = 100)
  expect_identical(is.na(tidy(fit)$statistic), 1:8 == 8)
  expect_identical(tidy(fit)$note[8], "constant in group \"b\"")
  expect_identical(tidy(fit)$flagged[1:7], 1:7 <= 2)
  theta <- c(-1, 1)
  expected <- vapply(c("a", "b"), function(g) oracle_expected(oracle_curves(fit, g, theta)), theta)
  expect_equal(dtf(fit, at = theta)$estimate, expected[, 1] - expected[, 2])
  expect_snapshot(cat(fit_notes(fit)))
})

test_that("an item never given to one group is not tested, and adds no bias", {
  for (group in c("a", "b")) {
    data <- biased_data()
    data$item8[data$group == group] <- NA
    fit <- fit_dif(data, "group", cutoff = 4, draws = 100)
    expect_identical(tidy(fit)$note[8], sprintf("no answers in group \"%s\"", group))
    expect_identical(tidy(fit)$flagged[1:7], 1:7 <= 2)
    expect_identical(item_effects(fit)$unsigned[8], 0)
  }
})

test_that("a category that one group never uses is merged, and totals keep their meaning", {
  data <- biased_data(categories = 4)
  data$item5[data$group == "b" & data$item5 == 3] <- 2L
  model <- fit_irt(data, "group", anchors = 6:8)
  by_hand <- fit_irt(transform(data, item5 = pmin(item5, 2L)), "group", anchors = 6:8)
  expect_equal(test_dif(model), test_dif(by_hand))
  expect_identical(max(referral_gaps(model, draws = 0)$cutoff), 24)
  top <- core_item_curves(model, 1L, 40)[5]
  expect_equal(top, mean(data$item5[data$item5 >= 2]))
  expect_snapshot(cat(model_notes(model)))
})

test_that("merged categories are used by every group", {
  set.seed(1)
  for (i in 1:200) {
    used <- matrix(runif(18) < 0.7, 3)
    used[, sample(6, 1)] <- TRUE
    category <- merge_categories(used, rep(TRUE, 3))
    expect_true(all(rowsum(t(used) + 0, category) > 0) && all(diff(category) %in% 0:1))
  }
})

test_that("totals are on the scale of the answers as coded", {
  data <- biased_data(categories = 3)
  recoded <- data
  recoded[1:8] <- 10 + 5 * data[1:8]
  plain <- seeded(fit_dif(data, "group", cutoff = 9, draws = 50))
  scaled <- seeded(fit_dif(recoded, "group", cutoff = 80 + 5 * 9, draws = 50))
  expect_equal(dtf(scaled)$conf.high, 5 * dtf(plain)$conf.high)
  expect_equal(cutoff_bias(scaled)$estimate, cutoff_bias(plain)$estimate * c(1, 1, 5, 5, 1, 1, 1))
  expect_match(dif_finding(scaled)[1], "125 or more, on a scale from 80 to 160")
})

test_that("models that cannot be fitted are refused", {
  data <- biased_data(400, categories = c(2, 3))
  expect_refusal(fit_irt(data, "group", model = "2pl"), "not_binary")
  data[data$group == "b", 1:6] <- 0L
  expect_refusal(fit_irt(data, "group"), "too_few_items")
  expect_refusal(fit_irt(rating_data(3000, items = 90, groups = 24), "group"), "too_large")
})
