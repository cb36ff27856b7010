test_that("the mark of simulated data survives subsetting", {
  parts <- list(aq10_sim[1:11], aq10_sim[1:50, 1:3], aq10_sim[-1, ], head(aq10_sim),
                subset(aq10_sim, sex == "male", -sex), split(aq10_sim, aq10_sim$sex)$male)
  for (part in parts) expect_true(is_simulated(part))
  expect_true(describe_items(aq10_sim[1:11], "sex")$simulated)
  expect_output(print(head(aq10_sim)), "Simulated data")
})

test_that("subsetting otherwise works as on any data frame", {
  plain <- data.frame(a = 1:3, b = letters[1:3])
  marked <- as_simulated(plain)
  expect_identical(marked[, 1], 1:3)
  expect_identical(marked[2, 1, drop = FALSE], as_simulated(plain[2, 1, drop = FALSE]))
  attr(marked, "simulated") <- NULL
  expect_false(is_simulated(marked[1]))
})
