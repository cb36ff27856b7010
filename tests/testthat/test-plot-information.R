test_that("the figure draws each group's curves, and says that the data are simulated", {
  withr::local_pdf(NULL)
  table <- test_information(fit_irt(aq10_sim, "sex", 1:3, 1:10))
  figure <- expect_silent(plot(table))
  drawn <- ggplot2::layer_data(figure)
  expect_equal(drawn$y[drawn$PANEL == 1], table$information)
  expect_identical(figure$labels$caption, "Simulated data.")
})

test_that("one group at one trait level is drawn as a point", {
  withr::local_pdf(NULL)
  figure <- expect_silent(plot(test_information(mirt_misfit_cases()$binary$fit, 0)))
  expect_s3_class(figure$layers[[1]]$geom, "GeomPoint")
})
