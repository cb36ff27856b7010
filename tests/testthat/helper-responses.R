# Simulated answers q1, q2, ... from 0, with `categories` per item, and a `sex` column.
simulated_answers <- function(people = 240, categories = rep(2, 5), seed = 1) {
  withr::with_seed(seed, {
    trait <- stats::rnorm(people)
    items <- lapply(categories, function(k) {
      findInterval(trait + stats::rlogis(people), stats::qlogis(seq_len(k - 1) / k))
    })
  })
  names(items) <- paste0("q", seq_along(items))
  data.frame(items, sex = rep_len(c("female", "male"), people))
}

map_items <- function(data, f, ...) {
  items <- names(data) != "sex"
  data[items] <- lapply(data[items], f, ...)
  data
}

with_cells <- function(data, column, rows, value) {
  data[[column]][rows] <- value
  data
}

# What an analysis sees of the data.
expect_same_responses <- function(actual, expected) {
  fields <- c("codes", "values", "group", "groups", "weights", "counts", "n", "tallies")
  testthat::expect_equal(actual[fields], expected[fields])
}
