saved <- readRDS(test_path("fixtures", "saved-classes.rds"))
results <- saved$results

for (name in names(results)) {
  test_that(paste(name, "saved in format 1 prints, tidies and plots as it did"), {
    expect_equal(shown_by(results[[name]]), saved$shown[[name]])
    for (figure in each_view(results[[name]], "plot", ggplot2::autoplot)) expect_drawn(figure)
  })
}

test_that("saved audits report what they did", {
  report <- reported_by(results$audit)
  expect_equal(report[1:3], saved$report[1:3])
  cells <- function(blocks) unlist(lapply(blocks, `[[`, "cells"))
  for (cell in grep("[0-9]", cells(saved$report), value = TRUE)) {
    expect_match(cells(report), cell, fixed = TRUE, all = FALSE)
  }
  expect_match(block_text(comparison_report(results$nested)$blocks), results$nested$finding[1],
               fixed = TRUE)
  skip_if_not_installed("knitr")
  path <- withr::local_tempfile(fileext = ".html")
  write_report(results$nested$audits$forest, path)
  expect_match(one_line(readLines(path)), results$nested$audits$forest$finding[1], fixed = TRUE)
})

test_that("saved trees and forests predict as they did", {
  models <- list(results$tree, results$forest, results$nested$tree, results$wolff2022$forest)
  expect_equal(lapply(models, predict, saved$newdata, "prob"), saved$probabilities)
  expect_setequal(feature_importance(results$tree, newdata = saved$newdata)$feature,
                  predictor_names(results$tree$predictors))
})

test_that("saved instruments, rules and scored data can be used again", {
  expect_equal(score_items(saved$answers, results$instrument), results$scored,
               ignore_attr = "scored_rule")
  codes <- matrix(c(1, 4), 2, 10)
  expect_equal(score_items(codes, results$aq10, codes = 1:4),
               score_items(codes, "aq10", codes = 1:4),
               ignore_attr = "scored_subscales")
  expect_equal(score_ados(results$ados, algorithm = "wolff2022"), results$ados)
  expect_equal(pool_ados_modules(results$ados), results$pooled, ignore_attr = "row.names")
  record <- ados_record(2, B1 = 2)
  expect_equal(score_ados(record, algorithm = results$rules), score_ados(record))
})

test_that("the classical tests on totals still give the saved numbers", {
  expect_equal(tidy(dif_classical(saved$ratings, "group", purify = TRUE)), tidy(results$mh))
  expect_equal(tidy(dif_classical(saved$ratings, "group", "logistic")), tidy(results$logistic))
})
