types <- c("items", "test", "density", "effects", "dtf", "referral", "link")

test_that("the default figure follows the printed finding", {
  fit <- graded_fit(cutoff = 12)
  expect_equal(ggplot2::autoplot(fit)$data, ggplot2::autoplot(fit, "referral")$data)
  expect_equal(ggplot2::autoplot(fit, cutoff = NULL)$data, ggplot2::autoplot(fit, "dtf")$data)
  shared <- fit_irt(aq10_sim, "sex", items = 1:10)
  expect_named(ggplot2::autoplot(shared)$data, c("item", "group", "style", "theta", "score"))
  withr::local_pdf(NULL)
  expect_s3_class(expect_invisible(plot(fit, "test")), "ggplot")
})

test_that("every figure is drawn for many groups, and for awkward names", {
  many <- graded_fit(groups = 8, cutoff = 12.5, draws = 0)
  for (fit in list(many, awkward_names_fit(cutoff = 3))) {
    for (type in types) expect_drawn(ggplot2::autoplot(fit, type, draws = fit$options$draws))
  }
})

test_that("simulated data are labelled, and only they", {
  fit <- fit_dif(aq10_sim, "sex", 1:10, anchors = 5, draws = 20)
  for (type in types) expect_match(ggplot2::autoplot(fit, type)$labels$caption, "^Simulated data")
  expect_null(ggplot2::autoplot(graded_fit(), "items")$labels$caption)
})

test_that("`groups` keeps the reference, and `items` keeps its order", {
  figure <- ggplot2::autoplot(graded_fit(), "items", items = c(4, 1), groups = "c")
  expect_equal(levels(figure$data$group), c("a", "c"))
  expect_equal(levels(figure$data$item), c("item4", "item1"))
})

test_that("bad arguments are refused", {
  fit <- graded_fit(draws = 0)
  expect_refusal(ggplot2::autoplot(fit, "icc"), "bad_argument")
  expect_refusal(ggplot2::autoplot(fit, items = 1), "bad_argument")
  expect_refusal(ggplot2::autoplot(fit, "items", items = "item9"), "unknown_name")
  expect_refusal(ggplot2::autoplot(fit, "dtf", groups = "a"), "bad_argument")
  expect_refusal(ggplot2::autoplot(fit_irt(aq10_sim, items = 1:10), "dtf"), "not_anchored")
})
