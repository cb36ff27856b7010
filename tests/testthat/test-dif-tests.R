test_that("likelihood ratios are mirt's, for free items and for anchors", {
  for (case in models_beside_mirt()) {
    tests <- test_dif(case$ours)
    expect_within(tests$statistic[match(names(case$mirt$ratios), tests$item)],
                  unname(case$mirt$ratios), 0.02)
  }
})

test_that("the criteria are differences between the two models", {
  data <- biased_data()
  free <- fit_irt(data, "group", anchors = 3:8, density = "normal")
  held <- fit_irt(data, "group", anchors = 2:8, density = "normal")
  tests <- test_dif(free, p_adjust = "BH")
  criteria <- c("AIC", "BIC", "saBIC")
  expect_within(unlist(tests[2, c("delta_aic", "delta_bic", "delta_sabic")]),
                unlist(glance(held)[criteria] - glance(free)[criteria]), 0.001)
  expect_identical(tests$p.adjusted, p.adjust(tests$p.value, "BH"))
  expect_identical(tests$flagged, 1:8 <= 2)
})

test_that("Raftery's grades step at 0, 2, 6 and 10", {
  model <- fit_irt(biased_data(), "group")
  refits <- list(statistic = 2 * log(3000) + c(-1, 1, 1.9, 2.1, 5.9, 6.1, 9.9, 10.1), df = 2,
                 note = NA)
  table <- item_table(model, refits, 0.05, "holm")
  expect_identical(table$evidence, rep(c("none", "weak", "positive", "strong", "very strong"),
                                       c(1, 2, 2, 2, 1)))
  expect_identical(table$practical, 1:8 == 8)
})

test_that("a lone anchor cannot be tested", {
  tests <- test_dif(fit_irt(biased_data(), "group", anchors = 5))
  expect_identical(is.na(tests$statistic), 1:8 == 5)
  expect_identical(tests$note[5], "no other anchor to test it against")
})

test_that("the weighted correction divides by a common design effect", {
  naive <- rbind(c(2, 1), c(1, 3))
  expect_equal(core_rao_scott(30, naive, 2.5 * naive, 2, Inf), 12)
  expect_equal(core_rao_scott(5000, naive, 2 * naive, 2, Inf), 2500)
})

test_that("only an anchored model can be tested", {
  data <- biased_data()
  expect_refusal(test_dif(fit_irt(data, "group", anchors = character())), "not_anchored")
  expect_error(test_dif(fit_irt(data[1:8])), class = "difkit_not_anchored")
  expect_refusal(test_dif(data), "bad_argument")
})

test_that("an item that one group lacks is tested among the others", {
  data <- biased_data(4500, groups = 3)
  data$item1[data$group == "c"] <- NA
  tests <- test_dif(fit_irt(data, "group", anchors = 3:8))
  ratio <- function(anchors) 2 * logLik(fit_irt(data, "group", anchors, density = "normal"))
  expect_within(test_dif(fit_irt(data, "group", 3:8, density = "normal"))$statistic[1],
                c(ratio(3:8) - ratio(c(1, 3:8))), 0.001)
  expect_identical(tests$df[1:2], c(2L, 4L))
  expect_true(tests$flagged[1])
})

test_that("with anchors for each group, the test is still between all equal and all apart", {
  set.seed(1)
  b <- seq(-1, 1, length.out = 7)
  data <- simulate_responses(rep(2500, 3), rep(1.5, 7), list(b, b, b + 0.8 * (1:7 == 1)))
  fit <- fit_dif(data, "group", density = "normal")
  expect_identical(item_effects(fit)$anchor, seq_len(14) != 8)
  ratio <- function(anchors) 2 * logLik(fit_irt(data, "group", anchors, density = "normal"))
  expect_within(tidy(fit)$statistic[1], c(ratio(2:7) - ratio(1:7)), 0.001)
  expect_identical(anova(fit, fit_irt(data, "group", 2:7, density = "normal"))$df[2], 2L)
})
