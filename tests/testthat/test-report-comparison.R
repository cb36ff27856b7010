test_that("a comparison's report has its finding, its tables and figures that draw", {
  withr::local_seed(1)
  data <- within(draw_sites(200), x[1:9] <- NA)
  comparison <- compare_classifiers(data, "dx", "x", cohorts = "sex", grid = small_grid, cutoff = 1,
                                    clusters = "site", repeats = 2)
  blocks <- comparison_report(comparison)$blocks
  for (phrase in c(comparison$finding, "repeated 2 times", "Who was left out", "12 clusters")) {
    expect_match(block_text(blocks), phrase, fixed = TRUE)
  }
  expect_false(grepl("NA|NaN", block_text(blocks)))
  tree <- tidy(comparison)[2, ]
  expect_equal(block_table(blocks, "Each classifier")$Change[2], sprintf(
    "%.1f (%.1f to %.1f)", -100 * tree$difference, -100 * tree$difference.high,
    -100 * tree$difference.low
  ))
  skip_if_not_installed("knitr")
  path <- write_report(comparison, withr::local_tempfile(fileext = ".html"))
  expect_match(readLines(path), "<img", all = FALSE)
})
