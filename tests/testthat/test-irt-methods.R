test_that("the usual generics agree with each other", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  expect_identical(nobs(model), 3000)
  expect_equal(unlist(glance(model)[c("AIC", "BIC")]), c(AIC = AIC(model), BIC = BIC(model)))
  expect_equal(glance(model)$saBIC, AIC(model, k = log(3002 / 24)))
  expect_equal(confint(model)[, 2], coef(model) + qnorm(0.975) * sqrt(diag(vcov(model))))
  expect_equal(sqrt(vcov(model)["b:sd", "b:sd"]), group_parameters(model)$sd.std.error[2])
  expect_identical(tidy(model), item_parameters(model))
})

test_that("models print as a reader needs", {
  data <- biased_data(categories = c(2, 3))[c(1:4, 9)]
  expect_snapshot(fit_irt(data, "group", anchors = 3:4))
  expect_snapshot(summary(fit_irt(data[1:4], model = "1pl", density = "normal")))
})

test_that("a result from a later version is refused", {
  model <- fit_irt(biased_data(), "group")
  model$format <- 99L
  expect_error(print(model), class = "difkit_format")
  expect_error(test_dif(model), class = "difkit_format")
})
