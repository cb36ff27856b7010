test_that("each kind of DIF is named, with the group it favours", {
  set.seed(1)
  a <- rep(1.5, 8)
  b <- c(0, 0, 2.2, -1, -0.5, 0, 0.5, 1)
  data <- simulate_responses(c(2e4, 2e4), list(a, replace(a, 2:3, c(0.7, 1))),
                             list(b, b + c(0.5, 0, -1, rep(0, 5))), sd = c(1, 0.9))
  effects <- item_effects(fit_irt(data, "group", anchors = 4:8), alpha = 0.001, draws = 100)
  expect_identical(is.na(effects$conf.low), effects$anchor)
  expect_identical(effects$type, c("uniform", "disordinal", "ordinal", rep("none", 5)))
  expect_identical(effects$favours[c(1, 3, 4)], c("reference", "focal", NA))
})

test_that("effect sizes equal direct integration over each focal group", {
  model <- fit_irt(biased_data(categories = 3, groups = 3), "group", 3:8, density = "normal")
  effects <- item_effects(model, draws = 0)
  groups <- group_parameters(model)
  for (g in 2:3) {
    theta <- qnorm(ppoints(2e4), groups$mean[g], groups$sd[g])
    scores <- vapply(groups$group[c(1, g)], function(group) {
      oracle_expected(oracle_curves(model, group, theta)[1])
    }, theta)
    gap <- scores[, 1] - scores[, 2]
    row <- effects[effects$item == "item1" & effects$group == groups$group[g], ]
    expect_within(unlist(row[c("signed", "unsigned", "standardised")], use.names = FALSE),
                  c(mean(gap), mean(abs(gap)), mean(gap) / sqrt(mean(diag(var(scores))))), 1e-4)
  }
})

test_that("the Wald tests single out the group that differs", {
  set.seed(1)
  b <- seq(-1, 1, length.out = 6)
  data <- simulate_responses(rep(3000, 3), rep(1.5, 6), list(b, b, b + 0.5 * (1:6 == 1)))
  effects <- item_effects(fit_irt(data, "group", anchors = 3:6), draws = 0)
  expect_identical(paste(effects$item, effects$group)[which(effects$p.value < 1e-4)],
                   "item1 focal2")
  pair <- fit_irt(data[data$group != "focal1", ], "group", anchors = 3:6)
  expect_equal(item_effects(pair, draws = 0)$statistic[1], test_dif(pair)$statistic[1],
               tolerance = 0.1)
})
