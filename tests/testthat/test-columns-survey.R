people <- withr::with_seed(1, survey_data())

read <- function(data, clusters = "psu", strata = "area", ...) {
  read_responses(data, "group", 1:5, weights = "w", clusters = clusters, strata = strata, ...)
}

# The variance of a weighted mean, from the parts of `survey` alone.
variance_of_mean <- function(responses) {
  survey <- responses$survey
  y <- as.integer(responses$codes[, 1])
  share <- responses$weights / sum(responses$weights)
  totals <- sum_by(survey$cluster, length(survey$stratum), share * (y - sum(share * y)))
  sum(survey$scale[survey$stratum] * (totals - stats::ave(totals, survey$stratum))^2)
}

expect_like_survey <- function(responses, design) {
  expect_equal(variance_of_mean(responses), c(stats::vcov(survey::svymean(~item.1, design))))
  expect_equal(responses$survey$df, survey::degf(design))
}

test_that("a design object and its columns are read alike, and are not items", {
  design <- design_of(people)
  columns <- read_responses(people, "group", weights = "w", clusters = "psu", strata = 9)
  expect_identical(read_responses(design, "group"), columns)
  expect_identical(columns$items, paste0("item.", 1:5))
  expect_like_survey(columns, design)
  expect_identical(survey_phrase(columns$survey),
                   "24 clusters (psu) in 12 strata (area), with 12 degrees of freedom")
  class(design) <- c("tbl_svy", class(design))
  expect_identical(read_responses(design, "group"), columns)
})

test_that("subsets, and rows that are left out, keep every cluster", {
  design <- design_of(people)
  kept <- people$area > 3 | people$psu == 1 & people$area > 1
  expect_like_survey(read_responses(design[kept, ], "group"), design[kept, ])
  expect_like_survey(read_responses(design[kept, , drop = FALSE], "group"), design[kept, ])
  expect_like_survey(read(within(people, group[!kept] <- NA)), design[kept, ])
})

test_that("strata alone, clusters alone, stages and corrections agree with survey", {
  skip_if_not_installed("survey")
  data <- transform(people, id = 2 * area + psu, row = seq_along(w), size = 60 + 10 * area)
  design <- function(...) survey::svydesign(..., weights = ~w, data = data)
  expect_like_survey(read(data, NULL), design(~1, strata = ~area))
  expect_like_survey(read(data, "id", NULL), design(~id))
  for (made in list(design(~id + row), design(~id, strata = ~area, fpc = ~size),
                    design(~1, fpc = rep(2000, 720)), subset(design(~1, strata = ~area), w > 1),
                    subset(design(~id), !duplicated(id)))) {
    expect_like_survey(read_responses(made, items = 1:5), made)
  }
  expect_identical(read_responses(design(~1), "group", 1:5), read(data, NULL, NULL))
  expect_null(read(data, NULL, NULL)$survey)
})

test_that("ids may be kept in any way, and the rows in any order", {
  expected <- read(people)
  long <- c("12345678901234567890", "12345678901234567891")
  for (ids in list(c("a", "A")[people$psu], long[people$psu], factor(people$psu, 3:1),
                   paste0(people$psu, c("", " ")))) {
    expect_identical(read(transform(people, psu = ids)), expected)
  }
  expect_equal(variance_of_mean(read(people[order(people$w), ])), variance_of_mean(expected))
  expect_identical(read(people, missing = 12)$survey, expected$survey)
  skip_if_not_installed("haven")
  people$area <- haven::labelled_spss(people$area, c(north = 1), na_values = 99)
  expect_identical(read(people), expected)
  people$area[3] <- 99
  expect_error(read(people), "area is missing in 1 row", class = "difkit_missing_cluster")
})

test_that("a row with a count of 0 makes no cluster", {
  data <- rbind(cbind(people, n = 2), transform(people[1, ], psu = 3, n = 0))
  expect_identical(read(data, counts = "n")$survey, read(people)$survey)
})

test_that("designs that cannot be honoured are refused by name", {
  design <- design_of(people)
  refuses <- function(design, name) {
    expect_error(read_responses(design, "group", 1:5), name, class = "difkit_unsupported_design")
  }
  data <- transform(people, id = 2 * area + psu, row = seq_along(w), p = 0.1, all = 24)
  refuses(survey::as.svrepdesign(design), "replicate")
  refuses(survey::postStratify(design, ~group, data.frame(group = c("a", "b"), Freq = 9)), "calibr")
  refuses(survey::twophase(list(~1, ~1), subset = ~I(w > 1), data = people), "two phases")
  refuses(survey::svydesign(~1, fpc = ~p, data = data, pps = "brewer"), "PPS")
  refuses(survey::svydesign(~id + row, fpc = ~p + I(p * 2), data = data), "several stages")
  refuses(survey::svydesign(~id, fpc = ~all, data = data), "census")
  refuses(structure(design, class = c("DBIsvydesign", class(design))), "database")
  expect_identical(
    follow_advice(read_responses(design, "group", weights = "w", strata = 9), bad_argument = 1),
    read(people)
  )
})

test_that("advice on a design object edits its variables, and subsets it whole", {
  analyse <- function(data, group) read_responses(data, group, 1:5)
  design <- design_of(transform(people, age = 20 + w, site = pmax(1:720, 300) %% 150 +
                                         200 * (1:720 <= 150)))
  expect_length(follow_advice(analyse(design, "age"), continuous_group = 1)$groups, 3)
  design$variables$site <- paste0("s", design$variables$site)
  expect_length(follow_advice(analyse(design, "site"), limit = 1)$groups, 2)
})

test_that("each unusable design names its cause, with advice that works", {
  lone <- people[people$area != 3 | people$psu == 1, ]
  expect_error(read(lone), "stratum 3 has only one", class = "difkit_lone_cluster")
  merged <- follow_advice(read(lone), lone_cluster = 1)$survey
  expect_identical(lengths(merged[c("stratum", "scale")]), c(stratum = 23L, scale = 11L))
  expect_identical(read(within(lone, group[area == 3] <- NA))$survey$df, 11L)

  gaps <- within(people, psu[c(2, 5)] <- c(NA, ""))
  expect_identical(follow_advice(read(gaps), missing_cluster = 1)$n_rows, 718L)
  expect_identical(read(within(gaps, w[c(2, 5)] <- 0))$survey$df, 12L)

  few <- people[people$area <= 2, ]
  expect_identical(follow_advice(read(few), too_few_clusters = 1)$survey$df, 118L)
  expect_error(read(within(people, group[1:30] <- "c")), "\"c\" is in one cluster",
               class = "difkit_too_few_clusters")

  counted <- follow_advice(read(cbind(people, n = 2), NULL, counts = "n"), counted_strata = 1)
  expect_identical(counted$survey, read(people[rep(1:720, each = 2), ], NULL)$survey)
})

test_that("a person in two strata is not taken for two clusters", {
  waves <- transform(people, psu = 1:360, area = rep(1:2, each = 360))
  expect_identical(follow_advice(read(waves), crossed_clusters = 1)$survey$df, 359L)
  expect_identical(follow_advice(read(waves), crossed_clusters = 2)$survey$df, 718L)
  moved <- within(transform(people, psu = rep(1:360, each = 2)), area[1] <- 2)
  expect_error(read(moved), "such as 1", class = "difkit_crossed_clusters")
})
