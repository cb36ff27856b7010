test_that("an item that runs against the others keeps its negative slope, and is named", {
  data <- biased_data()
  flipped <- transform(data, item3 = 1L - item3)
  expect_snapshot(model <- fit_irt(flipped, "group"))
  expect_equal(coef(model)[["item3:a"]], -coef(fit_irt(data, "group"))[["item3:a"]],
               tolerance = 1e-5)
  expect_warning(fit_irt(flipped, "group", model = "1pl"), "item3", class = "difkit_opposed_item")
  expect_equal(coef(fit_irt(flipped, "group", reverse = "item3")), coef(fit_irt(data, "group")))
})

test_that("half of the items may run the other way", {
  data <- biased_data(categories = 4)
  flipped <- data
  flipped[c(1, 3, 5, 7)] <- 3L - data[c(1, 3, 5, 7)]
  statistics <- function(data) test_dif(fit_irt(data, "group", anchors = 5:8))$statistic
  expect_within(suppressWarnings(statistics(flipped)), statistics(data), 0.01)
})

test_that("a slope that runs away is named, and is not called converged", {
  data <- transform(biased_data(600), item8 = item7)
  expect_snapshot(model <- fit_irt(data, "group", anchors = 3:6))
  expect_identical(glance(model)[c("converged", "status")],
                   data.frame(converged = FALSE, status = "runaway"))
  parameters <- item_parameters(model)
  expect_identical(unique(parameters$item[is.na(parameters$std.error)]), c("item7", "item8"))
  expect_false(anyNA(test_dif(model)$statistic[1:6]))
})

test_that("a fit that stops early gives no numbers to rely on", {
  expect_snapshot(
    fit <- fit_dif(biased_data(), "group", anchors = 3:8, control = list(max_iterations = 1))
  )
  expect_identical(fit$status, "not converged")
  expect_true(all(is.na(c(tidy(fit)$statistic, vcov(fit), item_parameters(fit)$std.error))))
  expect_error(dtf(fit), class = "difkit_not_converged")
  expect_output(print(fit), "There is no finding")
})

test_that("a model that the data do not identify is called singular", {
  set.seed(1)
  # Each person answers one item, which says nothing about the slopes.
  answers <- rating_data(900, items = 3)[1:3]
  answers[col(answers) != 1 + seq_len(900) %% 3] <- NA
  expect_warning(model <- fit_irt(answers, density = "normal"), class = "difkit_warning")
  expect_false(glance(model)$converged)
  expect_true(all(is.na(item_parameters(model)$std.error)))
})

test_that("small groups are named", {
  expect_warning(fit_irt(biased_data(180), "group"), "90 people", class = "difkit_small_group")
  expect_error(fit_irt(biased_data(30), "group"), class = "difkit_small_group")
})
