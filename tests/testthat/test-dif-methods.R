test_that("a fit prints its finding, its items and what was left out", {
  data <- biased_data()
  data$group[1:3] <- NA
  fit <- fit_dif(data, "group", cutoff = 4)
  expect_snapshot(fit)
  expect_snapshot(summary(fit))
  expect_identical(glance(fit)[c("nobs", "flagged")], data.frame(nobs = 2997, flagged = 2L))
})

test_that("the paper's procedure runs on real answers", {
  data <- utils::read.csv(public_data("aq10_adults_uci.csv"))
  fit <- fit_dif(data, "gender", items = 1:10, reference = "m", cutoff = 6, anchor_method = "lord",
                 density = "normal")
  expect_true(glance(fit)$converged)
  expect_identical(group_parameters(fit)$n, c(367, 337))
  expect_output(print(fit), "% of respondents with gender \"f\"")
})

test_that("a new process opens, prints and predicts from a saved fit", {
  skip_if_not_installed("callr")
  path <- normalizePath(test_path("fixtures", "saved-fit.rds"))
  opened <- callr::r(function(path) {
    saved <- readRDS(path)
    library(difkit)
    list(printed = utils::capture.output(saved$fit),
         scores = predict(saved$fit, saved$newdata, prior = "group"),
         cutoff = cutoff_bias(saved$fit), tests = test_dif(saved$fit),
         redrawn = dtf(saved$fit, draws = 30))
  }, list(path))
  saved <- readRDS(path)
  expect_match(one_line(opened$printed), "Of every 1,000 female respondents")
  expect_equal(opened[c("scores", "cutoff", "tests")], saved[c("scores", "cutoff", "tests")],
               tolerance = 1e-5)
  expect_false(anyNA(opened$redrawn$conf.low))
})

test_that("loading the package loads no heavy one", {
  skip_if_not_installed("callr")
  loaded <- callr::r(function() {
    library(difkit)
    loadedNamespaces()
  })
  expect_length(intersect(loaded, c("ggplot2", "lavaan", "rmarkdown", "future", "rlang")), 0)
})
