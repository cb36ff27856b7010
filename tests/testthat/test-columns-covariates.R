set.seed(1)
data <- within(covariate_sample(covariate_cell(400, 4))$data[1:7], {
  age <- round(age / 4)
  school <- sample(c("none", "some", "more"), 400, TRUE)
})
read <- function(data, covariates = c("age", "school"), ...) {
  read_responses(data, "sex", 1:4, covariates = covariates, ...)
}
values_of <- function(...) covariate_values(read(...)$covariates)

test_that("covariates are read alike however they are kept", {
  expected <- values_of(data)
  untidy <- within(data, {
    age <- paste0(" ", age)
    school[1:9] <- paste0(toupper(school[1:9]), " ")
  })
  expect_identical(values_of(untidy), expected)
  expect_identical(values_of(within(data, school <- factor(school, c("more", "none", "other",
                                                                     "some")))), expected)
  skip_if_not_installed("haven")
  labelled <- haven::labelled(match(data$school, c("more", "none", "some")),
                              c(more = 1, none = 2, some = 3))
  expect_identical(read(within(data, school <- labelled))$covariates[[2]]$values,
                   read(data)$covariates[[2]]$values)
})

test_that("people who lack a covariate are left out and counted", {
  gaps <- within(data, {
    age[1:3] <- NA
    school[3:5] <- ""
  })
  expect_identical(read(gaps)$rows, 6:400)
  expect_identical(read(gaps)$notes, "Left out 5 people with a missing covariate.")
  model <- fit_irt(gaps, "sex", items = 1:4, covariates = c("age", "school"))
  expect_identical(which(is.na(predict(model, gaps)$estimate)), 1:5)
  expect_refusal(predict(model, within(data, school[2] <- "other")), "unseen_level")
})

test_that("a code for the items does not take a real age", {
  coded <- within(data, item1[1:9] <- 9)
  expect_identical(values_of(coded, missing = list(items = 9)), values_of(data))
  with_choice <- function(k) {
    follow_advice(read_responses(coded, "sex", 1:4, missing = 9, covariates = "age"),
                  ambiguous_covariate = k)
  }
  expect_identical(with_choice(1)$rows, 1:400)
  expect_identical(with_choice(2)$rows, which(data$age != 9))
  expect_identical(read(within(data, age[4] <- -1), missing = -1)$rows, c(1:3, 5:400))
})

test_that("stray codes, slips and rare levels are named, with advice that works", {
  rows_after <- function(data, ...) {
    follow_advice(read_responses(data, "sex", 1:4, covariates = c("age", "school")), ...)$rows
  }
  for (value in list(-99, 383, "?")) {
    expect_identical(rows_after(within(data, age[1] <- value), stray_value = 1), 2:400)
  }
  expect_identical(rows_after(within(data, age[1] <- 383), stray_value = 2), 1:400)
  expect_identical(rows_after(within(data, school[1:2] <- "other"), small_level = 1), 3:400)
  expect_error(read(within(data, age[1] <- Inf)), class = "difkit_bad_value")
  both <- within(data, {
    age[1] <- 999
    item1[2] <- 9
  })
  expect_identical(rows_after(both, stray_value = 1), 2:400)
})

test_that("names that are no symbols work in any locale", {
  names(data)[names(data) == "age"] <- "\u00e2ge (ans)"
  withr::local_locale(c(LC_CTYPE = "C"))
  model <- fit_irt(data, "sex", items = 1:4, covariates = "\u00e2ge (ans)")
  expect_identical(covariate_effects(model, "trait")$covariate, "\u00e2ge (ans)")
})
