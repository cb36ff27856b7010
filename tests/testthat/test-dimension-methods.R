test_that("the printout gives each group's verdict and its evidence", {
  set.seed(1)
  data <- rating_data(1200, items = 5)
  data[data$group == "b", 1:3] <- 0
  attr(data, "simulated") <- TRUE
  expect_snapshot(check_dimensionality(data, "group", factor_models = FALSE))
  expect_snapshot(writeLines(c(
    describe_one_factor(list(rmsea = 0.05, cfi = 0.96, tli = 0.94)),
    describe_second_factor(list(item = c("p", "q", "r"), factor2 = c(0.1, -0.5, 0.4)))
  )))
})

test_that("the scree plot draws the eigenvalues and the chance level of each group", {
  set.seed(2)
  data <- structure(rating_data(600), simulated = TRUE)
  result <- check_dimensionality(data, "group", factor_models = FALSE)
  figure <- ggplot2::autoplot(result)
  lines <- ggplot2::layer_data(figure)
  expect_setequal(lines$y, c(tidy(result)$eigenvalue, tidy(result)$chance))
  expect_length(unique(lines$PANEL), 2)
  expect_equal(figure$labels$caption, "Simulated data.")
  withr::local_pdf(NULL)
  expect_s3_class(plot(result), "ggplot")
})
