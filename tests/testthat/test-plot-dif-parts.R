test_that("labels wrap, and long ones stay distinct", {
  expect_equal(fit_label(c("short", "one two\nthree four", "abcdefghijkl"), 10),
               c("short", "one two\nthree four", "abcdefghij\nkl"))
  long <- paste0(strrep("x", 30), c("a", "b"), strrep("y", 30))
  expect_lte(nchar(fit_label(long[1], 20, 1)), 20)
  expect_equal(gsub("\n", "", fit_label(long, 20, 1)), long)
})

test_that("a label that cannot stand alone gets its variable's name", {
  model <- list(data = list(group_name = "smoker"))
  expect_equal(group_label(model, c("female", "2", "yes", "Region 2")),
               c("female", "smoker \"2\"", "smoker \"yes\"", "Region 2"))
})
