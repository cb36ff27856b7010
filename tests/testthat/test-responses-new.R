data <- with_cells(simulated_answers(categories = rep(4, 4)), "q2", 2:3, 9)
data$q3 <- ordered(c("no", "some", "much", "all")[data$q3 + 1], c("no", "some", "much", "all"))
read <- read_responses(data, "sex", reference = "male", reverse = "q1", missing = 9)

test_that("new data are read as the old were, down to one row", {
  new <- transform(data[5:1], q3 = toupper(q3), sex = paste0(" ", sex), id = 1:240)
  fields <- c("codes", "group", "covariates", "rows", "n_rows")
  expect_equal(read_new_responses(new, read$coding), read[fields])
  for (row in 1:4) {
    one <- read_new_responses(new[row, ], read$coding)
    expect_equal(one[1:2], list(codes = read$codes[row, , drop = FALSE], group = read$group[row]))
  }
})

test_that("rows with no group or no answers are not kept", {
  new <- with_cells(data[1:3, ], "sex", 1, NA)
  new[2, 1:4] <- list(NaN, NA, NA, NA)
  expect_equal(read_new_responses(new, read$coding)$rows, 3)
  expect_equal(dim(read_new_responses(new[1, ], read$coding)$codes), c(0, 4))
})

test_that("no group, and several group columns, are read", {
  ungrouped <- read_responses(data[1:4], missing = 9)
  expect_equal(read_new_responses(data[1:2, 1:4], ungrouped$coding)$group, c(1, 1))
  data$band <- rep(1:2, each = 120)
  crossed <- read_responses(data, c("sex", "band"), reference = c("male", 2), missing = 9)
  expect_equal(read_new_responses(data[119:122, ], crossed$coding)$group, crossed$group[119:122])
})

test_that("the coding holds no rows", {
  larger <- read_responses(data[rep(1:240, 5), ], "sex", reference = "male", reverse = "q1",
                           missing = 9)
  expect_identical(larger$coding, read$coding)
})

test_that("what the model has not seen is named", {
  read_new <- function(new) read_new_responses(new, read$coding)
  expect_refusal(read_new(with_cells(data, "q1", 5, 4)), "unseen_category")
  expect_refusal(read_new(transform(data, q3 = 1)), "unseen_category")
  expect_refusal(read_new(with_cells(data, "sex", 5, "other")), "unseen_group")
  expect_refusal(read_new(data[-2]), "unknown_name")
})

test_that("a model whose keys kept a sharp s still knows its groups", {
  data$sex <- c("Gro\u00df", "klein")
  read <- read_responses(data, "sex", missing = 9)
  read$coding$groups$columns[[1]][c("keys", "codes")] <- list(c("gro\u00df", "klein"))
  expect_equal(read_new_responses(data, read$coding)$group, read$group)
})
