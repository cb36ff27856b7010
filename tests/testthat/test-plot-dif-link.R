test_that("each item's estimate is the mean that it gives as the only anchor", {
  data <- biased_data(20000, impact = 0.3)
  fit <- fit_dif(data, "group", cutoff = 5, density = "normal", model = "1pl")
  own <- ggplot2::autoplot(fit, "link", items = 1:8)$data
  alone <- vapply(1:8, function(j) {
    group_parameters(fit_irt(data, "group", j, density = "normal", model = "1pl"))$mean[2]
  }, 0)
  expect_within(own$mean, alone, 0.02)
  expect_identical(own$standing == "Anchor", 1:8 > 2)
})

test_that("the curve passes through the fit's gap, and the grey zone is where that is small", {
  fit <- fit_dif(biased_data(8000), "group", cutoff = 5)
  figure <- ggplot2::autoplot(fit, "link", margin = 0.02)
  curve <- drawn_layer(figure, "GeomLine")
  gap_at <- stats::approxfun(curve$x, curve$y)
  expect_within(gap_at(group_parameters(fit)$mean[2]), 1000 * cutoff_bias(fit)$estimate[5], 2)
  zone <- drawn_layer(figure, "GeomRect")[1, ]
  expect_within(gap_at(c(zone$xmin, zone$xmax)), c(-20, 20), 2)
  points <- drawn_layer(ggplot2::autoplot(fit, "link", cutoff = NULL), "GeomLine")
  expect_within(stats::approx(points$x, points$y, group_parameters(fit)$mean[2])$y,
                dtf(fit)$estimate[1], 0.01)
})
