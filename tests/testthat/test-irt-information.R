test_that("information equals mirt's", {
  for (case in mirt_misfit_cases()) {
    table <- test_information(case$fit, case$at)
    expect_within(table$information, case$information, 1e-3)
    expect_equal(table$std.error, 1 / sqrt(table$information))
  }
})

test_that("information is that of the items which a group's model holds", {
  fit <- fit_irt(uneven_ratings(), "group", 4:6)
  by_item <- vapply(paste0("item", c(1, 2, 4:8)), function(item) {
    chances <- oracle_curves(fit, "b", 0.5 + c(-1e-5, 0, 1e-5))[[item]]
    sum(((chances[3, ] - chances[1, ]) / 2e-5)^2 / chances[2, ])
  }, 0)
  table <- test_information(fit, 0.5)
  expect_equal(table$information[table$group == "b"], sum(by_item), tolerance = 1e-7)
})

test_that("bad trait levels are refused", {
  fit <- mirt_misfit_cases()$binary$fit
  expect_refusal(test_information(fit, c(0, NA)), "bad_argument")
  expect_error(test_information(fit, NULL), class = "difkit_bad_argument")
})
