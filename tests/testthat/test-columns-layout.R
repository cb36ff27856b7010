clean <- simulated_answers(categories = rep(4, 5))
expected <- read_responses(clean, "sex")

test_that("a long table is named, and the advice pivots it", {
  long <- data.frame(id = 1:240, utils::stack(clean[1:5]), sex = clean$sex)
  expect_refusal(read_responses(long, "sex"), "long_table")
  skip_if_not_installed("tibble")
  by_person <- tibble::as_tibble(transform(long, id = paste0("P", id))[order(long$id), 4:1])
  for (data in list(long, by_person)) {
    expect_same_responses(follow_advice(read_responses(data, "sex"), long_table = 1), expected)
  }
})

test_that("a row per visit is no long table", {
  visits <- cbind(id = 1:80, visit = rep(1:3, each = 80), clean)
  expect_error(read_responses(visits, "sex"), class = "difkit_not_an_item")
})

test_that("header rows are named wherever they are, and the advice drops them", {
  export <- rbind(paste("How often", names(clean)), sprintf("{\"ImportId\":\"QID%d\"}", 1:6), clean)
  joined <- rbind(clean[1:100, ], names(clean), clean[101:200, ], names(clean), clean[201:240, ])
  expect_refusal(read_responses(export, "sex"), "header_row")
  for (data in list(export, joined, as.matrix(export))) {
    expect_same_responses(follow_advice(read_responses(data, "sex"), header_row = 1), expected)
  }
  patients <- withr::with_seed(1, draw_patients(60))
  headed <- rbind(c("Score", "Rating", "Age in years", "Clinic", "Diagnosis"), patients)
  expect_equal(follow_advice(fit_tree(headed, "dx"), header_row = 1)$n, 60)
})

test_that("a title above the header, and a wrong separator, are named", {
  lines <- utils::capture.output(utils::write.csv(clean, row.names = FALSE, quote = FALSE))
  expect_error(read_responses(utils::read.csv(text = c("Wave 1,,,,,", lines)), "sex"), "skip",
               class = "difkit_header_row")
  expect_error(read_responses(utils::read.csv(text = chartr(",", ";", lines)), "sex"), "separator")
})

test_that("a matrix column holds items", {
  data <- data.frame(sex = clean$sex, age = 1:240)
  data$answers <- as.matrix(clean[1:5])
  for (items in list("answers", 3, paste0("q", 1:5))) {
    read <- read_responses(data, "sex", items)
    expect_same_responses(read, expected)
    expect_equal(read$items, expected$items)
  }
  expect_same_responses(read_responses(data[-2], "sex"), expected)
  expect_equal(read_new_responses(data, read$coding)$codes, expected$codes)
  five <- instrument("Five", 5, 0:3)
  data$answers <- I(unname(data$answers))
  expect_equal(score_items(data, five, "answers")$total, unname(rowSums(clean[1:5])))
})
