runtime <- list(threads = 1L, progress = identity)
responses <- read_responses(aq10_sim[1:300, ], "sex", 1:10, NULL, NULL, NULL, NULL, NULL)
codes <- responses$codes
group <- responses$group
none <- numeric()

expect_refused <- function(code, message) {
  expect_error(code, message, class = "std::domain_error")
}

test_that("classical tests return named columns, and their outcome as a factor", {
  pair <- describe_pair(responses, 2L)
  pair$testable[3] <- FALSE
  found <- core_mh_tests(codes, group, none, pair, Inf, 10L, runtime)
  expect_named(found, c("outcome", "anchor", "statistic", "estimate", "std.error",
                        "rest_correlation", "excess"))
  expect_identical(found$outcome,
                   factor("stable", c("stable", "cycle", "exhausted", "out of rounds")))
  expect_identical(which(is.na(found$statistic)), 3L)
  expect_true(core_logistic_tests(codes, group, none, pair, -1, 10L, runtime)$outcome ==
                "exhausted")
})

test_that("classical tests check their input", {
  pair <- describe_pair(responses, 2L)
  test <- function(x = codes, by = group, counts = none, ...) {
    core_mh_tests(x, by, counts, replace(pair, ...names(), list(...)), 4, 0L, runtime)
  }
  expect_refused(test(by = group[-1]), "groups")
  expect_refused(test(counts = 1), "counts")
  expect_refused(test(codes[, -1]), "items")
  expect_refused(test(testable = TRUE), "items")
  expect_refused(test(means = 1), "mean")
  expect_refused(test(scores = lapply(pair$scores, rev)), "ascend")
  expect_refused(test(focal = 1L), "focal")
})

test_that("scans of columns check their input", {
  data <- data.frame(a = c(1, 2, 3), b = c(1i, 2i, 3i))
  expect_refused(core_distinct_cells(data, 3L, 1:3, none), "column")
  expect_refused(core_distinct_cells(data, 2L, 1:3, none), "numbers")
  expect_refused(core_distinct_cells(data, 1L, 1:4, none), "row")
  expect_refused(core_distinct_cells(diag(2), 1L, 1:3, none), "row")
  expect_refused(core_distinct_cells(data, 1L, c(1L, NA), none), "from 1")
  expect_refused(core_distinct_cells(data, 1L, 1:3, 1), "counts")
  expect_refused(core_cell_levels(data, 1L, 1:3, 1:2, 1:2), "scan")
  expect_refused(core_cell_levels(data, 1L, 1:3, 1:3, 1:2), "meaning")
  expect_refused(core_encode_cells(data, 1L, 1:3, list(), list()), "categories")
  expect_refused(core_encode_cells(data, 1L, 3:1, list(1:3), list(as.raw(1:3))), "ascend")
})

test_that("tallies and summaries check their input", {
  expect_refused(core_tally_codes(codes, rep(2L, 11), group, 2L, none), "categories")
  expect_refused(core_tally_codes(codes, rep(2L, 10), group, 1L, none), "groups")
  expect_refused(core_tally_codes(codes, rep(2L, 10), group, 2L, 1), "counts")
  expect_refused(core_count_pairs(codes, 301L, 1L, 2L, none), "row")
  expect_refused(core_count_pairs(codes, 1L, 11L, 2L, none), "column")
  expect_refused(core_count_pairs(codes, 1L, 1:2, 2L, none), "categories")
  expect_refused(core_row_summaries(diag(2), 3L), "rank")
})

test_that("correlations check their input", {
  margins <- rep(list(item_margin(c(100, 200))), 10)
  expect_refused(core_polychoric(codes, none, margins[-1], runtime), "columns")
  expect_refused(core_polychoric(codes, rep(-1, 300), margins, runtime), "count")
  expect_refused(core_components(diag(9), diag(10), margins, 300, 1L, 1L, runtime), "matrices")
  expect_refused(core_components(diag(10), diag(10), margins, 299, 1L, 1L, runtime), "people")
  margins[[1]]$thresholds <- none
  expect_refused(core_polychoric(codes, none, margins, runtime), "margin")
})

test_that("growing and tuning check their input", {
  coded <- list(columns = list(c(1, 2, 3, 4)), levels = 0L, is_case = c(TRUE, TRUE, FALSE, FALSE))
  settings <- core_settings(as_single_settings(tree_settings("gini", 2, 2, 1, 0, NULL), coded))
  trial <- list(train = 1:3, test = 4L, settings = settings, sizes = 1L)
  attempt <- function(..., seeds = 1L) {
    core_try_sizes(coded, list(replace(trial, ...names(), list(...))), seeds, runtime)
  }
  expect_identical(attempt(test = 3:4), list(matrix(0, 2, 1)))
  expect_refused(attempt(test = 5L), "row")
  expect_refused(attempt(train = integer()), "rows")
  expect_refused(attempt(sizes = 2:1), "sizes")
  expect_refused(attempt(sizes = 1L, seeds = integer()), "seed")
  expect_refused(attempt(settings = replace(settings, "mtry", 2)), "setting")
  expect_refused(core_grow_trees(coded, settings, 0L, 1L, runtime), "tree")
  threadless <- replace(runtime, "threads", 0L)
  expect_refused(core_grow_trees(coded, settings, 1L, 1L, threadless), "thread")
  limits <- list(max_depth = 1:2, min_split = 2L, ccp_alpha = 0)
  expect_refused(core_try_limits(coded, list(trial), limits, runtime), "length")
})

test_that("weights and clusters are checked", {
  sampling <- list(weight = rep(1, 4), squared_weight = rep(1, 4), cluster = c(1L, 1L, 2L, 2L),
                   stratum = c(1L, 1L), scale = 2)
  errors <- function(by = rep(1L, 4), ...) {
    core_mean_errors(1:4, by, 2L, replace(sampling, ...names(), list(...)))
  }
  expect_identical(errors(), c(1, NA))
  expect_refused(errors(1L), "groups")
  expect_refused(errors(weight = 1), "rows")
  expect_refused(errors(cluster = 1L), "rows")
  expect_refused(errors(cluster = 1:4), "no such cluster")
  expect_refused(errors(stratum = c(1L, NA)), "no such cluster")
  expect_refused(errors(scale = -1), "range")
})

test_that("the search for short forms checks its rules", {
  fit <- fit_irt(aq10_sim[1:600, ], "sex", anchors = 1:4, items = 1:10)
  setting <- form_setting(fit, list(cutoff = 6, direction = "higher"))
  rules <- form_rules(fit$design, NULL, NULL, NULL, NULL, 0.05, NULL)
  search <- function(...) search_forms(setting, replace(rules, ...names(), list(...)))
  expect_refused(search(kept = 1L), "twice")
  expect_refused(search(sizes = 11L), "size")
  expect_refused(search(subscale = 1:10), "size")
  expect_refused(search(subscale = rep(2L, 10)), "subscale")
  expect_refused(search(subscale = 1L), "subscale")
})
