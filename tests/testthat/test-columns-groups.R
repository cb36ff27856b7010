data <- simulated_answers()

test_that("the reference comes first, however it is spelt", {
  data$sex <- c("a", "b", "c")
  read <- read_responses(data, "sex", reference = " C")
  expect_equal(read$groups, c("c", "a", "b"))
  expect_equal(read$groups[read$group], data$sex)
})

test_that("a reference that is no group is refused", {
  expect_refusal(read_responses(data, "sex", reference = "mail"), "unknown_name")
  expect_refusal(read_responses(data, "sex", reference = c("male", "female")), "bad_argument")
  expect_refusal(read_responses(data[1:5], reference = "male"), "bad_argument")
})

test_that("several columns form the combinations that occur", {
  data$band <- rep(c("young", "old", NA), each = 80)
  data$band[data$sex == "female" & data$band %in% "old"] <- "young"
  for (reference in list(c("Male", "young"), "male / young")) {
    read <- read_responses(data, c("sex", "band"), reference = reference)
    expect_equal(read$groups, c("male / young", "female / young", "male / old"))
    expect_equal(read$groups[read$group], paste(data$sex, "/", data$band)[1:160])
  }
  expect_equal(read$group_name, "sex / band")
})

test_that("a group with no answers is no group", {
  data[1, ] <- list(NA, NA, NA, NA, NA, "absent")
  expect_equal(read_responses(data, "sex")$groups, c("female", "male"))
})

test_that("small groups get a warning, and tiny ones an error", {
  sized <- function(rows) check_group_sizes(read_responses(data[rows, ], "sex"))
  expect_silent(sized(1:200))
  expect_warning(sized(1:40), class = "difkit_small_group")
  expect_snapshot(sized(1:199))
  expect_refusal(sized(1:39), "small_group")
  expect_refusal(check_group_sizes(read_responses(data[1:19, 1:5])), "small_group")
})
