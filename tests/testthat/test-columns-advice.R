test_that("advice that edits the data works on every kind of table", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  clean <- transform(simulated_answers(categories = rep(4, 5)), sex = 1:2)
  offset <- map_items(clean, function(x) x + clean$sex - 1)
  for (kind in list(as.matrix, tibble::as_tibble, data.table::as.data.table)) {
    expect_equal(follow_advice(describe_items(kind(offset), "sex"), offset_codes = 1),
                 describe_items(clean, "sex"))
    imputed <- kind(with_cells(clean, "q2", 7, 1.37))
    expect_equal(follow_advice(describe_items(imputed, "sex"), imputed = 1),
                 describe_items(with_cells(clean, "q2", 7, NA), "sex"))
  }
})

test_that("advice names the user's own data, and no line break can spoil it", {
  survey <- map_items(simulated_answers(), function(x) c("a little", "quite a lot")[x + 1])
  for (width in 20:60) {
    withr::local_options(cli.condition_width = width)
    code <- advised_code(expect_error(describe_items(survey, "sex")))[1]
    expect_identical(
      str2lang(code),
      str2lang("survey[1:5] <- lapply(survey[1:5], ordered, levels = c('a little', 'quite a lot'))")
    )
  }
})

test_that("columns with odd names can have codes of their own", {
  data <- with_cells(simulated_answers(categories = c(4, 4, 4, 11)), "q1", 1:9, 9)
  names(data)[1] <- "how {are} \"you\""
  expect_equal(follow_advice(read_responses(data, "sex"), stray_value = 1)$values[c(1, 4)],
               list(0:3, 0:10))
})
