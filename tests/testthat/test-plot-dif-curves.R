test_that("item and test curves follow from the parameters, on the answers' own scale", {
  fit <- graded_fit(cutoff = 12)
  curves <- ggplot2::autoplot(fit, "items")$data
  for (curve in split(curves, curves[c("item", "group")])) {
    expect_equal(curve$score, 1 + expected_by_hand(fit, curve$group[1], curve$item[1], curve$theta))
  }
  figure <- ggplot2::autoplot(fit, "test")
  total <- function(group, theta) {
    5 + Reduce(`+`, lapply(fit$design$items, expected_by_hand, fit = fit, group = group, theta))
  }
  focal <- figure$data[figure$data$group == "c", ]
  expect_equal(focal$score, total("c", focal$theta))
  marks <- drawn_layer(figure, "GeomSegment")$x
  expect_equal(unname(mapply(total, c("a", "b", "c"), marks)), rep(12, 3), tolerance = 1e-4)
})

test_that("answers coded in steps keep their scale", {
  data <- withr::with_seed(1, rating_data(400, 4, 3))
  stepped <- replace(data, 1:4, 5 * data[1:4])
  score <- function(data) ggplot2::autoplot(fit_irt(data, "group", model = "gpcm"))$data$score
  expect_equal(score(stepped), 5 * score(data))
})

test_that("densities have each group's mean and SD", {
  normal <- graded_fit(density = "normal")
  curves <- ggplot2::autoplot(normal, "density")$data
  traits <- group_parameters(normal)[as.integer(curves$group), ]
  expect_equal(curves$density, dnorm(curves$theta, traits$mean, traits$sd), tolerance = 1e-5)

  flexible <- fit_irt(aq10_sim, "sex", c(1, 7), 1:10)
  female <- subset(ggplot2::autoplot(flexible, "density")$data, group == "female")
  mass <- female$density * diff(female$theta[1:2])
  expect_equal(c(sum(mass), sum(mass * female$theta)), c(1, group_parameters(flexible)$mean[2]))
})

test_that("a long test shows the items that differ most, and says so", {
  data <- withr::with_seed(1, rating_data(600, 26, shift = c(rep(0, 25), 2), slopes = 1))
  figure <- ggplot2::autoplot(fit_irt(data, "group", 1:2, density = "normal"), "items")
  expect_equal(levels(figure$data$item), paste0("item", 3:26))
  expect_match(figure$labels$caption, "24 of 26 items that differ most")
})

test_that("single-group and separate models are drawn, without curves that were not fitted", {
  data <- withr::with_seed(1, rating_data(400, 4))
  data$item4[data$group == "b"] <- NA
  separate <- suppressWarnings(fit_irt(data, "group", character(), density = "normal"))
  figure <- ggplot2::autoplot(separate)
  expect_false(any(figure$data$item == "item4" & figure$data$group == "b"))
  expect_match(figure$labels$x, "not linked")
  expect_drawn(ggplot2::autoplot(fit_irt(data[1:3]), "test", cutoff = 3))
})
