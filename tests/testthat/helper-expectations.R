expect_within <- function(actual, expected, distance) {
  testthat::expect_identical(length(actual), length(expected))
  testthat::expect_lt(max(abs(actual - expected)), distance)
}

# The error's class, and its message under a snapshot.
expect_refusal <- function(code, class) {
  error <- testthat::expect_error(code, class = paste0("difkit_", class))
  testthat::expect_snapshot(cat(conditionMessage(error)))
}

# Lays a figure out in full, on a device that writes nothing.
expect_drawn <- function(figure) {
  withr::local_pdf(NULL)
  testthat::expect_silent(ggplot2::ggplotGrob(figure))
}
