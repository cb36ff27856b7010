sample <- withr::with_seed(1, subscale_sample(subscale_cell(c(3, 3, 3), shifts = c(0.7, 0.7),
                                                            categories = 3)))
sets <- stats::setNames(sample$sets, c("mood", "sleep", "worry"))
fit <- fit_dif(sample$data, "group", anchors = c(3:5, 7:8), density = "normal", subscales = sets,
               draws = 200)

test_that("each subscale's terms equal sums over its patterns", {
  bias <- subscale_bias(fit, c(worry = 2, mood = 4))
  links <- group_parameters(fit)
  z <- normal_nodes(41)
  positive <- vapply(links$group, function(group) {
    by_set <- over_factors(bifactor_items(fit, group), sets, links$mean[2] + links$sd[2] * z$at,
                           function(curves, set) oracle_positive(curves, 4))
    sum(z$weights * by_set$mood)
  }, 0)
  gaps <- term_of(bias, "referral_gap")
  expect_identical(gaps$subscale, c("mood", "worry"))
  expect_within(gaps$estimate[1], positive[1] - positive[2], 1e-5)
  expect_identical(gaps$verdict[1], "biased")
  expect_within(sum(term_of(bias, "sDTF")$estimate), term_of(dtf(fit), "sDTF")$estimate, 1e-9)
  expect_identical(subscale_bias(fit, c(4, NA, 2)), bias)
})

test_that("cut-offs that are unclear, or out of a subscale's range, are refused", {
  expect_refusal(subscale_bias(fit, 4), "bad_argument")
  expect_refusal(subscale_bias(fit, c(moood = 4)), "unknown_name")
  expect_refusal(subscale_bias(fit, c(sleep = 10)), "bad_cutoff")
  expect_refusal(subscale_bias(fit_irt(sample$data, "group", 3:9)), "bad_argument")
})

test_that("the figure shows the table", {
  bias <- subscale_bias(fit, c(mood = 4))
  figure <- ggplot2::autoplot(bias)
  expect_equal(figure$data$estimate,
               unlist(split(c(term_of(bias, "sDTF")$estimate,
                              1000 * term_of(bias, "referral_gap")$estimate),
                            c(1:3, 1)), use.names = FALSE))
  expect_match(figure$labels$caption, "Simulated")
  expect_drawn(figure)
})
