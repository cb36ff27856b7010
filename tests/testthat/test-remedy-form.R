test_that("the short form equals exhaustive search, for all groups at once", {
  data <- remedy_data(0.5, c(a = 600, b = 600, c = 600), items = 6)
  data$item6 <- ifelse(data$group == "c", pmin(data$item6, data$item5), data$item6)
  fit <- fit_dif(data, "group", cutoff = 8, density = "normal", subscales = list())
  expect_best <- function(found, forms) {
    best <- brute_best_form(fit, forms)
    expect_equal(found$items, toString(best$items))
    expect_within(c(found$cutoff, found$reliability, found$reference_rate),
                  c(best$cutoff, best$reliability, best$rate), 1e-4)
  }
  found <- tidy(fair_short_form(fit))
  for (size in 2:5) expect_best(found[size - 1, ], utils::combn(6, size, simplify = FALSE))
  found <- tidy(fair_short_form(fit, keep = 3, drop = "item4", subscales = list(1:2, 5:6)))
  expect_equal(found$size, 3:5)
  expect_best(found[1, ], list(c(1, 3, 5), c(1, 3, 6), c(2, 3, 5), c(2, 3, 6)))
})

test_that("by default it drops the biased items, or none if the test is not biased", {
  form <- fair_short_form(remedy_fit())
  expect_equal(form$items, paste0("item", 3:9))
  expect_snapshot(form)
  expect_equal(tidy(form, "group")$group, rep(c("b", "c"), 8))
  expect_equal(form$whole$conf.low,
               rows_of_term(cutoff_bias(remedy_fit()), "referral_gap")$conf.low)
  fair <- fair_short_form(fit_dif(remedy_data(0), "group", cutoff = 12))
  expect_equal(c(length(fair$items), fair$cutoff), c(9, 12))
  expect_output(print(fair), "keeps all 9 items")
})

test_that("a form's gap is its own items' gap, and mirrors with the direction", {
  fit <- fit_dif(remedy_data(), "group", cutoff = 12, anchors = 7:9, density = "normal")
  form <- fair_short_form(fit, 5, keep = 1)
  curves <- fitted_curves(fit, "b")
  shares <- vapply(curves[1:2], function(side) {
    sum(curves$weights * oracle_positive_by_sums(side[form$items], form$cutoff))
  }, 0)
  row <- tidy(form)[tidy(form)$chosen, ]
  expect_within(row$estimate, unname(shares[1] - shares[2]), 1e-6)
  lower <- fair_short_form(fit, 5, keep = 1, cutoff = 11, direction = "lower")
  expect_equal(lower[c("items", "cutoff")], list(items = form$items, cutoff = form$cutoff - 1))
  expect_equal(tidy(lower)$estimate, -tidy(form)$estimate)
  expect_match(short_form_finding(fair_short_form(fit, 3, keep = 1:2))[[1]], "still biased")
  assumed <- tidy(fair_short_form(fit, loss = 1))[1, ]
  expect_equal(list(assumed$conf.low, assumed$verdict), list(NA_real_, "inconclusive"))
})

test_that("no draw both chooses a form and judges it", {
  setting <- form_setting(remedy_fit(), own_rule(remedy_fit()))
  slopes <- lapply(setting[c("choosing", "judging")], function(draws) draws[[2]]$focal[1, ])
  expect_length(unique(unlist(slopes)), 1000)
})

test_that("a long test is searched by exchange, under the same rules on any number of threads", {
  fit <- fit_dif(remedy_data(1.2, c(a = 1000, b = 1000), items = 20), "group", cutoff = 26)
  expect_equal(fair_short_form(fit)$items, paste0("item", 3:20))
  search <- function(threads, ...) {
    withr::local_options(difkit.threads = threads)
    fair_short_form(fit, 6, ...)
  }
  ruled <- search(1, keep = 5, drop = 6, subscales = list(1:2, c(8, 11)))
  expect_false(ruled$exhaustive)
  expect_identical(search(2, keep = 5, drop = 6, subscales = list(1:2, c(8, 11))), ruled)
  for (items in lapply(strsplit(tidy(ruled)$items, ", "), match, fit$design$items)) {
    expect_true(5 %in% items && !6 %in% items && any(1:2 %in% items) && any(c(8, 11) %in% items))
  }
  expect_equal(lengths(strsplit(tidy(ruled)$items, ", ")), 3:19)
  lost <- tidy(search(1, loss = 0))$reliability - tidy(search(1, loss = 0.004))$reliability
  expect_true(all(lost > -1e-4 & lost < 0.0041) && any(lost > 1e-3))
})

test_that("it keeps the subscales that the fit was given, and its figures allow for them", {
  parts <- list(a = 1:3, b = 4:6, c = 7:9)
  b <- rep(c(-0.5, 0, 0.5), 3)
  data <- seeded(simulate_responses(c(x = 3000, y = 3000), rep(1.6, 9), list(b, b + (1:9 <= 3)),
                                    subscales = parts, s = 1.2))
  fit <- fit_dif(data, "group", cutoff = 6, subscales = parts, anchors = 4:9)
  expect_equal(sum(fair_short_form(fit, 6, loss = 1)$items %in% names(data)[1:3]), 1)
  form <- fair_short_form(fit, 6, subscales = list(), loss = 1)
  expect_equal(form$items, names(data)[4:9])
  totals <- rowSums(data[data$group == "x", form$items])
  expect_within(tidy(form)$reference_rate[tidy(form)$chosen], mean(totals >= form$cutoff), 0.015)
  fit$design$about_subscales$source <- "found"
  expect_equal(fair_short_form(fit, 6, loss = 1)$items, form$items)
})

test_that("it leaves outside anchors out, and takes covariates", {
  data <- aged_remedy_data()
  fit <- fit_dif(data, "group", 1:6, cutoff = 8, anchors = c("item6", "item7"), covariates = "age")
  expect_equal(fair_short_form(fit, 4)$items, paste0("item", 3:6))
  expect_equal(fair_cutoff(fit)$gap_before, term_of(cutoff_bias(fit), "referral_gap")$estimate)
  expect_refusal(fair_short_form(fit, keep = "item7"), "bad_argument")
})

test_that("rules that no form can meet are refused", {
  form <- function(...) fair_short_form(remedy_fit(), ...)
  expect_refusal(form(10), "bad_argument")
  expect_refusal(form(3, keep = 1:2, subscales = list(3:4, 5:6)), "bad_argument")
  expect_refusal(form(keep = 1, drop = 1:2), "bad_argument")
  expect_refusal(form(drop = 1:8), "bad_argument")
  expect_refusal(form(subscales = list(1:2, 2:3)), "bad_argument")
  expect_refusal(form(keep = "iten1"), "unknown_name")
})
