clean <- simulated_answers()
expected <- read_responses(clean, "sex")

test_that("codes and tallies are those of the data", {
  data <- with_cells(simulated_answers(categories = c(2, 5, 7, 3)), "q2", 1:9, NA)
  read <- read_responses(data, "sex")
  expect_equal(decode_scores(read$codes, read$values), unname(as.matrix(data[1:4])))
  expect_equal(read$codes[1, 2], as.raw(255))
  for (j in 1:4) {
    expect_equal(c(read$tallies[[j]]), c(table(data$sex, data[[j]])))
  }
  expect_equal(read[c("items", "groups", "group_name", "n", "notes")], list(
    items = paste0("q", 1:4), groups = c("female", "male"), group_name = "sex", n = c(120, 120),
    notes = character()
  ))
})

test_that("without a group, everyone is in one", {
  read <- read_responses(clean[1:5])
  expect_equal(read[c("groups", "group_name", "n")],
               list(groups = "all", group_name = NULL, n = 240))
})

test_that("tibbles, data.tables and matrices are the same data", {
  expect_same_responses(read_responses(as.matrix(clean), "sex"), expected)
  numbers <- unname(as.matrix(cbind(clean[1:5], 1:2)))
  expect_equal(read_responses(numbers, 6)$tallies, expected$tallies)
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  expect_same_responses(read_responses(tibble::as_tibble(clean), "sex"), expected)
  expect_same_responses(read_responses(data.table::as.data.table(clean), "sex"), expected)
})

test_that("the order of rows and items changes nothing", {
  withr::local_seed(1)
  for (seed in 1:20) {
    data <- simulated_answers(100, sample(2:7, 6, replace = TRUE), seed)
    data <- map_items(data, function(x) replace(x, sample(100, 10), NA))
    data$sex <- sample(c("F", "f ", "M", "m", "x", NA), 100, replace = TRUE)
    items <- sample(6)
    one <- read_responses(data, "sex")
    other <- read_responses(data[sample(100), ], "sex", items)
    expect_equal(other$tallies, one$tallies[items])
    expect_equal(other[c("groups", "n", "left_out")], one[c("groups", "n", "left_out")])
  }
})

test_that("empty rows are left out, and a person's other answers count", {
  data <- clean[c(NA, 1:240, 1, 2), ]
  data[242, 1:5] <- NA
  data[243, 1:4] <- NA
  read <- read_responses(data, "sex")
  expect_equal(read$rows, c(2:241, 243))
  expect_equal(read$n_rows, 243)
  expect_equal(read$left_out, c(no_group = 1, no_answers = 1, zero_weight = 0))
  expect_snapshot(writeLines(read$notes))
})

test_that("the empty columns that trailing separators leave are no items", {
  expect_same_responses(read_responses(cbind(clean, X = NA, V8 = NA), "sex"), expected)
})

test_that("constant, empty and one-group items are let through", {
  data <- transform(clean, q1 = 1, q2 = NA, q3 = ifelse(sex == "male", NA, q3))
  read <- read_responses(data, "sex")
  expect_equal(read$values[1:3], list(1, numeric(), c(0, 1)))
  expect_equal(dim(read$tallies[[2]]), c(2, 0))
  expect_equal(read$tallies[[3]][2, ], c(0, 0))
})

test_that("simulated data stay labelled", {
  expect_false(expected$simulated)
  expect_true(read_responses(structure(clean, simulated = TRUE), "sex")$simulated)
})

test_that("data with nothing to compare are refused", {
  expect_refusal(read_responses(clean[clean$sex == "male", ], "sex"), "one_group")
  expect_refusal(read_responses(transform(clean, sex = NA), "sex"), "no_data")
  expect_refusal(read_responses(map_items(clean, function(x) NA), "sex"), "no_data")
  expect_refusal(read_responses(clean, clean$sex), "bad_argument")
})

test_that("every reader of a CSV file gives the same result", {
  skip_if_not_installed("readr")
  skip_if_not_installed("data.table")
  data <- with_cells(with_cells(clean, "q2", 1:5, NA), "sex", 7, NA)
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(data, file, row.names = FALSE, na = "")
  for (table in list(utils::read.csv(file), utils::read.csv(file, colClasses = "factor"),
                     readr::read_csv(file, show_col_types = FALSE), data.table::fread(file))) {
    expect_same_responses(read_responses(table, "sex"), read_responses(data, "sex"))
  }
})

test_that("real data are read, or the value to settle is named", {
  uci <- utils::read.csv(public_data("aq10_adults_uci.csv"))
  expect_equal(read_responses(uci, "gender", 1:10, "m")$n, c(367, 337))
  expect_error(read_responses(uci, "gender"), "result", class = "difkit_not_an_item")
  expect_equal(read_responses(uci, "ethnicity", 1:10, missing = "?")$left_out[["no_group"]], 95)
  qchat <- utils::read.csv(public_data("qchat25_poland_clinical.csv"))
  expect_error(read_responses(qchat, "sex", 1:25), "qchat4 has the value 11, first in row 61")
  expect_equal(read_responses(qchat, "group", 1:25, missing = 11)$n, c(135, 117))
  expect_equal(read_responses(utils::read.csv(public_data("aq50_mooney.csv")), "sex")$n, c(257, 43))
})
