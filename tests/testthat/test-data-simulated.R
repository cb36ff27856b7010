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

test_that("scored and pooled data keep the mark, and real data never get it", {
  codes <- matrix(1:4, 40, 10, dimnames = list(NULL, paste0("AQ", 1:10)))
  score <- function(data) score_items(data, "aq10", codes = 1:4)
  marked <- list(
    ados_sim, score_ados(ados_sim, edition = 1), pool_ados_modules(ados_sim),
    pool_ados_modules(split(ados_sim, ados_sim$module)), score(as_simulated(as.data.frame(codes))),
    score(structure(codes, simulated = TRUE))
  )
  for (data in marked) expect_true(is_simulated(data[1:20, 2:5]))
  real <- list2DF(c(ados_sim))
  for (data in list(score_ados(real, edition = 1), pool_ados_modules(real), score(codes))) {
    expect_false(is_simulated(data))
    expect_identical(class(data), "data.frame")
  }
})
