test_that("difficulties and their errors follow from the slopes and intercepts", {
  data <- biased_data(categories = 3)
  for (family in c("graded", "gpcm")) {
    model <- fit_irt(data, "group", anchors = 3:8, model = family)
    places <- c("b:item1:a", "b:item1:d1", "b:item1:d2")
    x <- unname(coef(model)[places])
    earlier <- family == "gpcm"
    b2 <- (earlier * x[2] - x[3]) / x[1]
    derivatives <- c(-b2, earlier, -1) / x[1]
    table <- item_parameters(model)
    rows <- table[table$group == "b" & table$item == "item1", ]
    expect_identical(rows$term, c("a", "d1", "d2", "b1", "b2"))
    expect_equal(rows$estimate, c(x, -x[2] / x[1], b2))
    expect_equal(rows$std.error[5]^2,
                 c(derivatives %*% vcov(model)[places, places] %*% derivatives))
  }
})

test_that("a large sample recovers the truth", {
  set.seed(1)
  data <- simulate_responses(c(2e4, 2e4), c(1, 1.5, 2, 1.2), c(-1, 0, 1, 0.5),
                             mean = c(0, -0.5), sd = c(1, 1.3))
  model <- fit_irt(data, "group", density = "normal")
  truth <- c(1, 1, 1.5, 0, 2, -2, 1.2, -0.6, -0.5, 1.3)
  expect_lt(max(abs(coef(model) - truth) / sqrt(diag(vcov(model)))), 4)
  expect_identical(names(coef(model))[c(1, 9, 10)], c("item1:a", "focal:mean", "focal:sd"))
})

test_that("the 1PL has one slope", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8, model = "1pl")
  parameters <- item_parameters(model)
  expect_identical(unique(parameters$estimate[parameters$term == "a"]), coef(model)[["a"]])
  expect_identical(test_dif(model)$df, rep(1L, 8))
})
