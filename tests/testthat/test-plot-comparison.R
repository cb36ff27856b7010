test_that("a comparison is drawn by classifier, with or without cohorts", {
  withr::local_seed(1)
  data <- with_rule(draw_patients(150))
  plain <- compare_classifiers(data, "dx", "rule", grid = small_grid, repeats = 1)
  expect_equal(sort(ggplot2::layer_data(ggplot2::autoplot(plain))$x),
               sort(tidy(plain)$estimate[4:9]))
  by_site <- compare_classifiers(data, "dx", "rule", cohorts = "site", grid = small_grid,
                                 repeats = 1)
  expect_equal(nrow(ggplot2::layer_data(ggplot2::autoplot(by_site, "shares"))), 3 * 3 * 2)
})
