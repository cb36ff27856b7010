test_that("the pooled items are the authors', in modules of 29, 27, 28 and 30", {
  expect_equal(lengths(lapply(1:4, module_items)), c(29, 27, 28, 30))
  crosswalk <- utils::read.csv(public_data("ados_crosswalk.csv"))
  expect_equal(names(pooled_topics), crosswalk$pooled)
  expect_equal(sub("-", "", pooled_codes), unname(as.matrix(crosswalk[2:5])))
})
