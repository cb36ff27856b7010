test_that("an item that is constant in one group is evidence of DIF", {
  data <- biased_data()
  data$item5[data$group == "b"] <- 0L
  for (anchors in list(NULL, c(3:4, 6:8))) {
    fit <- fit_dif(data, "group", cutoff = 4, anchors = anchors, draws = 100)
    expect_identical(tidy(fit)$flagged, 1:8 %in% c(1, 2, 5))
    expect_within(core_item_curves(as_reported(fit), 2L, 0)[5], 0, 0.005)
    expect_identical(item_effects(fit)$size[5], "large")
  }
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

test_that("an answer that a group never gave has no chance there, as if it did not exist", {
  for (model in c("graded", "gpcm")) {
    data <- without_top_answer(biased_data(categories = 4), "item5")
    data$item6[data$group == "b" & data$item6 == 0] <- 1L
    if (model == "graded") data$item7[data$group == "b" & data$item7 == 1] <- 2L
    fit <- function(data, ...) fit_irt(data, ..., model = model, density = "normal")
    apart <- fit(data, "group", anchors = character())
    alone <- lapply(split(data[1:8], data$group), fit)
    expect_equal(logLik(apart)[1], logLik(alone$a)[1] + logLik(alone$b)[1], tolerance = 1e-9)
    expect_identical(length(coef(apart)), length(coef(alone$a)) + length(coef(alone$b)))
    expect_false(has_wild_number(item_parameters(apart)))
    expect_true(all(test_dif(fit(data, "group", anchors = c(3, 4, 8)))$flagged[5:6]))
  }
})

test_that("a form that lacks the top answer is biased, by as much as it is", {
  set.seed(1)
  fair <- rating_data(8000, items = 9, categories = 4, impact = 0)
  data <- without_top_answer(fair, 1:3)
  referred <- function(data) mean(rowSums(data[data$group == "b", 1:9]) >= 18)
  for (anchors in list(NULL, 4:9)) {
    gap <- term_of(cutoff_bias(fit_dif(data, "group", cutoff = 18, anchors = anchors)),
                   "referral_gap")
    expect_identical(gap$verdict, "biased")
    expect_within(gap$estimate, referred(fair) - referred(data), 0.02)
  }
})

test_that("totals are on the scale of the answers as coded", {
  data <- biased_data(categories = 3)
  recoded <- data
  recoded[1:8] <- 10 + 5 * data[1:8]
  plain <- fit_dif(data, "group", cutoff = 9, draws = 50)
  scaled <- fit_dif(recoded, "group", cutoff = 80 + 5 * 9, draws = 50)
  expect_equal(dtf(scaled)$conf.high, 5 * dtf(plain)$conf.high)
  expect_equal(cutoff_bias(scaled)$estimate,
               cutoff_bias(plain)$estimate * rep(c(1, 5, 1), c(2, 2, 5)))
  expect_match(finding_text(scaled), "125 or more, on a scale from 80 to 160")
  expect_identical(item_parameters(scaled)$answer[1:5], c(NA, 15, 20, 15, 20))
})

test_that("models that cannot be fitted are refused", {
  data <- biased_data(400, categories = c(2, 3))
  expect_refusal(fit_irt(data, "group", model = "2pl"), "not_binary")
  data[data$group == "b", 1:6] <- 0L
  expect_refusal(fit_irt(data, "group"), "too_few_items")
  expect_refusal(fit_irt(rating_data(3000, items = 90, groups = 24), "group"), "too_large")
})

test_that("half points count as halves in the total", {
  data <- biased_data(categories = 3)
  halved <- transform(data, item2 = item2 / 2)
  model <- fit_irt(halved, "group", anchors = 3:8, density = "normal")
  focal <- group_parameters(model)[2, ]
  theta <- qnorm(ppoints(4000), focal$mean, focal$sd)
  patterns <- expand.grid(rep(list(0:2), 8))
  patterns <- patterns[rowSums(patterns) - patterns[[2]] / 2 >= 12.5, ]
  positive <- function(group) {
    mean(rowSums(oracle_likelihoods(oracle_curves(model, group, theta), patterns)))
  }
  expect_within(cutoff_bias(model, 12.5, draws = 0)$estimate[5], positive("a") - positive("b"),
                1e-4)
  expect_identical(referral_gaps(model, draws = 0)$cutoff, seq(0.5, 15, 0.5))
})
