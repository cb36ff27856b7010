test_that("each remedy's figure shows its own numbers, from the fit too", {
  fit <- remedy_fit()
  cutoffs <- ggplot2::autoplot(fit, "fair_cutoff", groups = "b")
  found <- fair_cutoff(fit)
  expect_equal(cutoffs$data$estimate[cutoffs$data$cutoff %in% 11:12],
               c(found$estimate[1], found$gap_before[1]))
  crosswalk <- ggplot2::autoplot(fit, "crosswalk")
  expect_equal(crosswalk$data$estimate + crosswalk$data$total, score_crosswalk(fit)$equivalent)
  form <- ggplot2::autoplot(fit, "short_form")
  expect_equal(form$data$estimate, 1000 * tidy(fair_short_form(fit), "group")$estimate)
  for (figure in list(cutoffs, crosswalk, form)) {
    expect_match(figure$labels$caption, "Simulated data")
    expect_drawn(figure)
  }
  expect_refusal(ggplot2::autoplot(found[1:2]), "bad_argument")
})
