testlet <- dependent_items()
found <- fit_dif(testlet, "group", cutoff = 6)

verdict_of <- function(fit) term_of(cutoff_bias(fit), "referral_gap")$verdict

test_that("dependent items are found, modelled and named, and are no bias", {
  expect_identical(found$design$subscales, list("cluster 1" = 1:3))
  expect_false(verdict_of(found) == "biased")
  expect_false(any(tidy(found)$flagged))
  expect_match(paste(utils::capture.output(found), collapse = " "),
               "item1, item2 and item3 share more than the trait")
  one_trait <- fit_dif(testlet, "group", cutoff = 6, subscales = list())
  expect_identical(verdict_of(one_trait), "biased")
})

test_that("named anchors and Lord's method fit one trait, and chosen anchors keep their clusters", {
  expect_null(fit_dif(testlet, "group", anchors = 4:10, draws = 0)$design$subscales)
  expect_null(fit_dif(testlet, "group", anchor_method = "lord", draws = 0)$design$subscales)
  anchors <- find_anchors(testlet, "group")
  expect_identical(fit_dif(testlet, "group", cutoff = 6, anchors = anchors), found)
})

test_that("clusters do not depend on the items' order or direction", {
  data <- transform(testlet, item2 = 1 - item2, item9 = 1 - item9)[c(10:1, 11)]
  anchors <- suppressWarnings(find_anchors(data, "group"))
  expect_identical(anchors$model$design$subscales[[1]], 8:10)
})

test_that("two traits, and five, are told apart", {
  withr::local_seed(1)
  for (sizes in list(c(5, 5), rep(3, 5))) {
    sample <- subscale_sample(subscale_cell(sizes, correlation = 0.65, apart = 1, n = 3000,
                                            categories = 3))
    outcome <- subscale_outcome(sample, draws = 200)
    expect_equal(outcome[c("exact", "biased", "cover")], c(exact = 1, biased = 0, cover = 1))
  }
})

test_that("a small second trait on which the groups differ as much is not called bias", {
  withr::local_seed(1)
  outcomes <- replicate(3, subscale_outcome(subscale_sample(subscale_cell(c(7, 3), apart = 1,
                                                                          n = 4000))))
  expect_equal(rowMeans(outcomes)[c("biased", "cover")], c(biased = 0, cover = 1))
})

test_that("one trait gets no clusters, whatever its shape, its DIF or its items' family", {
  withr::local_seed(1)
  has_clusters <- function(data, model = "auto") {
    study <- new_study(read_responses(data, "group"), model, "flexible", list(), NULL)
    !is.null(with_default_subscales(study, NULL, data, NULL)$design$subscales)
  }
  cells <- list(study_cell(trait = "mixture"), study_cell(trait = "skewed", items = 20),
                study_cell(c(150, 150)), study_cell(shifts = rep(1, 4), categories = 4))
  expect_lte(sum(replicate(5, vapply(cells, function(x) has_clusters(study_sample(x)$data), NA))),
             1)
  guessed <- simulate_responses(c(3000, 3000), rep(2, 14), seq(-1.5, 1.5, length.out = 14),
                                guessing = 0.25)
  expect_false(has_clusters(guessed, "3pl"))
})

test_that("a subscale's items count as about one witness", {
  withr::local_seed(1)
  # The shifted subscale has most of the items, and three small ones agree against it.
  sample <- subscale_sample(subscale_cell(c(8, 2, 2, 2), shifts = rep(0.5, 8), n = 3000,
                                          categories = 3))
  fit <- fit_dif(sample$data, "group", cutoff = sample$cutoff, subscales = sample$sets)
  gap <- term_of(cutoff_bias(fit), "referral_gap")
  expect_within(gap$estimate, sample$gap, 0.4 * sample$gap)
  expect_true(gap$conf.low < sample$gap && sample$gap < gap$conf.high)
  expect_false(any(paste0("item", 1:8) %in% fit$anchors))
})

test_that("unrelated traits get no verdict, and are shown", {
  withr::local_seed(1)
  sample <- subscale_sample(subscale_cell(rep(4, 5), correlation = 0.05, categories = 3))
  fit <- suppressWarnings(fit_dif(sample$data, "group", cutoff = 20))
  printed <- utils::capture.output(fit)
  expect_true(all(is.na(c(cutoff_bias(fit)$estimate, verdict_of(fit), dtf(fit)$estimate,
                          tidy(fit)$flagged))))
  expect_match(c(cutoff_bias(fit)$note, tidy(fit)$note), "no general trait")
  expect_match(printed, "^There is no verdict on the total: no general trait", all = FALSE)
  for (set in sample$sets) expect_match(printed, toString(paste0("item", set)), all = FALSE)
  expect_refusal(plot(fit, "dtf"), "no_general_trait")
})

test_that("the key's subscales and cut-offs are picked up by the default link alone", {
  key <- instrument("Test", 10, 0:1, subscales = list(x = 1:3, y = 4:6),
                    subscale_cutoffs = c(x = 2))
  scored <- score_items(testlet, key, 1:10, codes = 0:1)
  fit <- fit_dif(scored, "group", draws = 100)
  expect_identical(fit$design$subscales, list(x = 1:3, y = 4:6))
  expect_identical(unique(subscale_bias(fit)$cutoff), c(2, NA))
  expect_length(find_anchors(scored, "group", items = 2:10)$model$design$about_subscales$cutoffs, 0)
  expect_null(fit_dif(scored, "group", anchors = 7:10, draws = 0)$design$subscales)
})

test_that("a power study draws the subscales' factors", {
  withr::local_seed(1)
  data <- draw_sample(fitted_population(found), c(4000, 4000))
  correlation <- function(data) stats::cor(vapply(data[1:4000, 1:4], as.numeric, numeric(4000)))
  expect_within(correlation(data), correlation(testlet), 0.06)
})

test_that("awkward data with subscales end in a result or a named condition", {
  endings <- vapply(1:15, awkward_subscale_call, "")
  expect_identical(endings[startsWith(endings, "FAULT")], character())
})
