data <- withr::with_seed(1, rating_data(300, items = 4, categories = 4))
table_of <- function(data, ...) {
  read <- read_responses(data, "group", ...)
  items <- lapply(read$values, function(values) list(values = values, given = values))
  cross_tables(read, items, Inf, Inf)[[1]]
}
indicators <- function(data) do.call(cbind, lapply(data[1:4], outer, 0:3, `==`))

test_that("pairs of answers are counted as by a cross product, with gaps and counts", {
  gaps <- withr::with_seed(1, drop_answers(data, 0.1))
  given <- indicators(gaps)
  expected <- crossprod(replace(given, is.na(given), FALSE))
  expect_equal(table_of(gaps)$pairs, expected)
  expect_equal(table_of(count_rows(gaps), counts = "n")$pairs, expected)
})

test_that("a step's z is the pooled contrast of people's own rest scores", {
  merged <- scale(pmin(as.matrix(data[1:4]), 2))
  loading <- stats::prcomp(merged)$rotation[, 1]
  parts <- vapply(1:4, function(j) {
    rest <- merged[, -j] %*% loading[-j]
    sides <- split(rest / sqrt(mean(rest^2)), data[[j]])[c("2", "3")]
    precision <- 1 / sum(1 / lengths(sides))
    loading[j] * precision * c(mean(sides[[2]]) - mean(sides[[1]]), loading[j])
  }, c(0, 0))
  steps <- step_contrasts(list(table_of(data)), NULL)
  expect_equal(steps$z[steps$end & steps$code == 3], sum(parts[1, ]) / sqrt(sum(parts[2, ])))
})

test_that("free scores are those of a multiple correspondence analysis", {
  skip_if_not_installed("MASS")
  data <- withr::with_seed(1, rating_data(3000, items = 4, categories = 4, slopes = 2))
  peer <- MASS::mca(list2DF(lapply(data[1:4], factor)))$cs[, 1]
  expect_equal(abs(stats::cor(free_scores(table_of(data))$score, peer)), 1)
})
