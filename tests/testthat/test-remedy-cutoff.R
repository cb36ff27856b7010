test_that("the fair cut-off is the total with the least gap, in either direction", {
  fit <- fit_dif(remedy_data(), "group", cutoff = 12, anchors = 5:9, density = "normal")
  curves <- fitted_curves(fit, "b")
  reaching <- function(side, least) {
    sum(curves$weights * oracle_positive_by_sums(curves[[side]], least))
  }
  own <- vapply(1:18, reaching, 0, side = "focal")
  gaps <- reaching("reference", 12) - own
  found <- fair_cutoff(fit)
  expect_equal(found$cutoff, which.min(abs(gaps)))
  expect_lt(found$cutoff, 12)
  expect_within(unlist(found[c("estimate", "gap_before", "positive_rate")]),
                c(gaps[found$cutoff], gaps[12], own[found$cutoff]), 1e-6)
  lower <- fair_cutoff(fit, 11.5, direction = "lower")
  expect_equal(c(lower$cutoff, lower$estimate, lower$conf.low, lower$positive_rate),
               c(found$cutoff - 1, -found$estimate, -found$conf.high, 1 - found$positive_rate))
})

test_that("a fair group keeps the cut-off, with the fit's own gap and verdict", {
  found <- fair_cutoff(remedy_fit())
  own <- rows_of_term(cutoff_bias(remedy_fit()), "referral_gap")
  expect_equal(found$cutoff, c(11, 12))
  expect_equal(found$gap_before, own$estimate)
  expect_equal(found$verdict_before, own$verdict)
  expect_equal(found$conf.low[2], own$conf.low[2])
  expect_snapshot(found)
  expect_snapshot(found[1, ])
  expect_output(print(found[c("group", "cutoff")]), "group cutoff")
})

test_that("it says when no whole number does better, and when the data cannot tell", {
  slight <- fit_dif(remedy_data(0.2, c(a = 2e4, b = 2e4)), "group", cutoff = 12, anchors = 3:9)
  expect_equal(unlist(fair_cutoff(slight, margin = 0.001)[c("verdict", "advice")]),
               c(verdict = "biased", advice = "no better total"))
  few <- fit_dif(remedy_data(0.4, c(a = 100, b = 100)), "group", cutoff = 12)
  expect_output(print(fair_cutoff(few)), "keep that cut-off: the data cannot\\s+tell")
})

test_that("the remedies are on the scale of the answers as coded", {
  data <- remedy_data()
  plain <- fit_dif(data, "group", cutoff = 12)
  data[1:9] <- 2 * data[1:9] + 1
  coded <- fit_dif(data, "group", cutoff = 33)
  expect_equal(fair_cutoff(coded)$cutoff, 2 * fair_cutoff(plain)$cutoff + 9)
  expect_equal(score_crosswalk(coded)[-1], 2 * score_crosswalk(plain)[-1] + 9, ignore_attr = TRUE)
  forms <- lapply(list(plain, coded), function(fit) tidy(fair_short_form(fit)))
  forms[[1]]$cutoff <- 2 * forms[[1]]$cutoff + forms[[1]]$size
  expect_equal(forms[[2]], forms[[1]])
})

test_that("a group that lacks an item is left out, and a fit with no evidence is refused", {
  data <- remedy_data(n = c(a = 500, b = 500, c = 500))
  data$item9[data$group == "b"] <- NA
  fit <- fit_dif(data, "group", cutoff = 12)
  expect_equal(is.na(fair_cutoff(fit)$cutoff), c(TRUE, FALSE))
  expect_equal(unique(score_crosswalk(fit)$group), "c")
  for (remedy in list(fair_cutoff(fit), score_crosswalk(fit), fair_short_form(fit))) {
    expect_output(print(remedy), "\"b\" is left out: 1 of the 9 items")
    expect_drawn(ggplot2::autoplot(remedy))
  }
  expect_refusal(fair_cutoff(fit_dif(data[data$group != "c", ], "group", cutoff = 12)),
                 "not_comparable")
  expect_refusal(score_crosswalk(fit_irt(remedy_data(), "group", 1:9)), "not_comparable")
  expect_refusal(fair_cutoff(fit, NULL), "bad_argument")
  expect_refusal(fair_short_form(data), "bad_argument")
})

test_that("the remedies work on the real PHQ-9, with its design", {
  survey <- score_items(utils::read.csv(public_data("phq9_nhanes.csv")), "phq9", 8:16, codes = 0:3,
                        missing = c(7, 9))
  fit <- fit_dif(survey, "RIAGENDR", weights = "WTMEC2YR", clusters = "SDMVPSU",
                 strata = "SDMVSTRA")
  expect_equal(fair_cutoff(fit)$cutoff, 10)
  expect_within(score_crosswalk(fit)$equivalent, 0:27, 1)
  form <- fair_short_form(fit, 6, keep = "DPQ090")
  same <- (rowSums(survey[form$items]) >= form$cutoff) == (survey$total >= 10)
  expect_equal(tidy(form)$agreement[tidy(form)$chosen],
               stats::weighted.mean(same, survey$WTMEC2YR, na.rm = TRUE))
})
