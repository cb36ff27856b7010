test_that("a two-worker cluster gives the sequential result", {
  skip_on_cran()
  skip_if_not_installed("future")
  run <- function() {
    withr::local_seed(1)
    list(planned_power(n = c(300, 900), cutoff = 4, replications = 3, draws = 50), stats::runif(1))
  }
  before <- future::plan(future::sequential)
  withr::defer(future::plan(before))
  expected <- run()
  future::plan(future::cluster, workers = 2)
  expect_identical(run(), expected)
})

test_that("the caller's options and kind of generator are left alone", {
  withr::local_options(difkit.threads = 2L)
  kind <- RNGkind()
  planned_power(n = 300, replications = 1)
  expect_identical(getOption("difkit.threads"), 2L)
  expect_identical(RNGkind(), kind)
})

test_that("progress reaches progressr's handlers", {
  steps <- 0
  handler <- progressr::make_progression_handler(
    "count", list(update = function(...) steps <<- steps + 1), enable = TRUE, interval = 0,
    intrusiveness = 1
  )
  withr::local_options(progressr.enable = TRUE, progressr.handlers = handler)
  planned_power(n = 300, replications = 4)
  expect_gte(steps, 3)
})

test_that("failed replications stay in the denominator", {
  withr::local_seed(1)
  power <- dif_power(n = 60, a = rep(1.5, 3), b = c(0, 0, 2.6), cutoff = 2, anchors = 1:2,
                     replications = 20, draws = 20)
  failed <- sum(tidy(power, "failures")$count)
  expect_true(failed > 0 && failed < 20)
  verdicts <- tidy(power, "verdicts")
  expect_equal(verdicts$estimate[verdicts$verdict == "failed"], failed / 20)
  expect_equal(sum(verdicts$estimate), 1)
  expect_true(all(tidy(power)$untested >= failed))
})

test_that("awkward fits give finite power, or a classed condition", {
  withr::local_seed(1)
  studied <- 0
  for (run in 1:25) {
    data <- awkward_ratings()
    weights <- if (run %% 3 == 0) exp(stats::rnorm(nrow(data), sd = 4))
    power <- result_or_refusal(dif_power(
      fit_dif(data, "group", cutoff = 2, weights = weights, draws = 20), 70, replications = 2
    ))
    if (is.null(power)) next
    studied <- studied + 1
    expect_false(has_wild_number(power$items) || has_wild_number(power$verdicts))
  }
  expect_gt(studied, 3)
})
