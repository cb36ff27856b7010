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

test_that("a continuous group is named, and the advice cuts it into bands without its codes", {
  withr::local_seed(1)
  for (measure in list(stats::rnorm(240, 100, 15), sample(70:130, 240, TRUE),
                       as.character(sample(18:80, 240, TRUE)))) {
    data$sex <- replace(measure, 1:4, -9999)
    read <- follow_advice(read_responses(data, "sex"), stray_value = 1, continuous_group = 1)
    expect_equal(c(length(read$groups), sum(read$n)), c(3, 236))
  }
  expect_length(read_responses(transform(data, sex = 101:130), "sex")$groups, 30)
})

test_that("of too many groups, the advice keeps the largest", {
  data <- simulated_answers(600)
  data$sex <- c(paste("place", 1:150), rep(c("New Zealand", "United Kingdom"), 225))
  expect_equal(follow_advice(read_responses(data, "sex"), limit = 1)$n, c(225, 225))
})
