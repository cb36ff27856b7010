test_that("the DTF curve is reference minus focal, in a band wider than pointwise intervals", {
  fit <- graded_fit(cutoff = 12)
  figure <- ggplot2::autoplot(fit, "dtf", groups = "b")
  line <- drawn_layer(figure, "GeomLine")
  gaps <- sapply(fit$design$items, function(item) {
    expected_by_hand(fit, "a", item, line$x) - expected_by_hand(fit, "b", item, line$x)
  })
  expect_equal(line$y, rowSums(gaps))
  band <- drawn_layer(figure, "GeomRibbon")
  pointwise <- subset(dtf(fit, line$x), group == "b")
  expect_true(all(band$ymin <= pointwise$conf.low & band$ymax >= pointwise$conf.high))
  expect_gt(mean(band$ymax - band$ymin), mean(pointwise$conf.high - pointwise$conf.low))
  expect_match(one_line(figure$labels$y), "above 0: group \"b\" scores lower")
})

test_that("the referral figure marks the fit's own gap, and the margin", {
  fit <- graded_fit(cutoff = 11.5, groups = 2)
  figure <- ggplot2::autoplot(fit, "referral", margin = 0.05)
  expect_equal(figure$data$cutoff, 6:20)
  diamond <- ggplot2::layer_data(figure, length(figure$layers))
  expect_equal(c(diamond$x, diamond$y), c(12, cutoff_bias(fit)$estimate[5]), tolerance = 1e-6)
  expect_gt(diamond$y, 0)
  expect_setequal(unlist(drawn_layer(figure, "GeomRibbon")[c("ymin", "ymax")]), c(-0.05, 0.05))
})

test_that("effects are averaged over the focal group, and show each item's standing", {
  fit <- graded_fit(density = "normal")
  effects <- ggplot2::autoplot(fit, "effects", items = c(3, 1), groups = "c")$data
  focal <- group_parameters(fit)[3, ]
  theta <- qnorm(ppoints(2000), focal$mean, focal$sd)
  gap <- expected_by_hand(fit, "a", "item1", theta) - expected_by_hand(fit, "c", "item1", theta)
  expect_equal(effects$signed, c(mean(gap), 0), tolerance = 1e-3)
  expect_equal(as.character(effects$standing), c("Flagged for DIF", "Anchor"))
})

test_that("a zero that is assumed is not drawn as a finding", {
  figure <- ggplot2::autoplot(fit_irt(aq10_sim, "sex", items = 1:10), "dtf")
  expect_match(one_line(figure$labels$caption), "equal by assumption")
  expect_true(all(is.na(figure$data$conf.low)))
})
