test_that("a bar shows only once it is due", {
  report <- function() progress_reporter("Counting")(0.5)
  expect_silent(report())
  withr::local_options(cli.progress_show_after = 0)
  expect_match(capture_messages(report()), "Counting.*50%", all = FALSE)
})

test_that("a reporter leaves its caller's frame alone", {
  caller <- function() {
    progress_reporter("Counting")
    ls(all.names = TRUE)
  }
  environment(caller) <- environment(progress_reporter)
  expect_identical(caller(), character())
})

test_that("a condition from R stops the core's threads, and reaches the caller", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  runtime <- list(threads = 2L, progress = function(share) abort("Enough.", "stopped"))
  # Far more work than fits between two reports.
  draws <- lapply(estimate_draw(model)[[2]], function(x) x[, rep(1, 1e5), drop = FALSE])
  job <- measure_job(model, draws, 2L, typical_people(model, 2), 1000L)
  job$runtime <- runtime
  expect_error(core_referral_gaps(job), class = "difkit_stopped")
})

test_that("the number of threads is checked", {
  withr::local_options(difkit.threads = 0)
  expect_error(fit_irt(biased_data(), "group"), "difkit.threads", class = "difkit_bad_argument")
})
