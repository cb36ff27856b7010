patients <- withr::with_seed(1, with_rule(draw_patients(300)))

test_that("learners beat a guess, and are audited on the same predictions", {
  withr::local_seed(1)
  data <- patients
  data$rule <- replace(stats::runif(300) < 0.5, 4, NA)
  comparison <- compare_classifiers(data, "dx", "rule", cohorts = "site", grid = small_grid,
                                    repeats = 2)
  expect_lt(max(tidy(comparison)$difference.high[2:3]), 0)
  expect_false("rule" %in% predictor_names(comparison$tree$predictors))
  data$forest <- tidy(comparison, "predictions")$forest
  expect_equal(which(is.na(data$forest)), 4)
  expect_equal(tidy(comparison$audits$forest), tidy(audit_errors(data, "dx", "forest", "site")))
})

test_that("the split is stratified by IQ level if there is one", {
  data <- cbind(patients, "IQ Level" = 1:3)
  learning <- read_learning_data(data, list(outcome = "dx"), NULL, NULL, NULL, NULL, NULL)
  expect_equal(read_strata(data, NULL, learning, NULL), data[["IQ Level"]])
  expect_equal(read_strata(patients, NULL, learning, NULL), patients$dx)
})

test_that("data that cannot be cross-validated are refused", {
  expect_snapshot(error = TRUE, {
    compare_classifiers(patients[1:15, ], "dx", "rule")
    compare_classifiers(cbind(patients, id = 1:150), "dx", "rule")
    compare_classifiers(patients, "dx", "rule", predictors = c("x", "rule"))
    compare_classifiers(patients, "dx", "rating")
    compare_classifiers(cbind(patients, score = 6 * patients$rule + 1:5), "dx", "rule")
  })
})

test_that("within each cohort, learner and rule are compared person by person", {
  comparison <- withr::with_seed(1, compare_classifiers(patients, "dx", "rule", cohorts = "site",
                                                        grid = small_grid, repeats = 1))
  own <- tidy(comparison, "predictions")[patients$site == "south" & !patients$dx, ]
  row <- subset(tidy(comparison, "within"),
                cohort == "south" & classifier == "forest" & term == "fpr")
  expect_equal(row$difference, mean(own$rule) - mean(own$forest))
  expect_equal(row$p.value,
               stats::binom.test(sum(own$rule & !own$forest), sum(own$rule != own$forest))$p.value)
})

test_that("folds leave whole clusters out, so a learner cannot recognise them", {
  withr::local_seed(1)
  people <- data.frame(id = 1:60, x = stats::rnorm(60), dx = c(TRUE, FALSE),
                       rule = stats::runif(60) < 0.5)[rep(1:60, 4), ]
  compare <- function(...) {
    compare_classifiers(people, "dx", "rule", grid = small_grid, repeats = 2, ...)
  }
  expect_identical(tidy(compare(exclude = "id"), "verdicts")$verdict[2], "more accurate")
  clustered <- compare(clusters = "id")
  expect_identical(tidy(clustered, "verdicts")$verdict, rep("no clear skill", 2))
  expect_equal(nrow(unique(cbind(people$id, tidy(clustered, "predictions")$fold))), 60)
  expect_error(compare(clusters = "id", protocol = "wolff2022"), class = "difkit_bad_argument")
})

test_that("on the Q-CHAT data, the seed does not change the verdicts", {
  qchat <- utils::read.csv(public_data("qchat25_poland_clinical.csv"))
  qchat$total <- rowSums(qchat[1:25])
  for (seed in 1:2) {
    comparison <- withr::with_seed(seed, compare_classifiers(qchat, "group", "total"))
    expect_identical(tidy(comparison, "verdicts")$verdict,
                     c("no clear difference", "more accurate"))
  }
})

test_that("the totals, less the cohorts that are shown, do not give a small cohort away", {
  patients$site[1:3] <- "east"
  comparison <- compare_classifiers(patients, "dx", "rule", cohorts = "site", grid = small_grid,
                                    repeats = 1)
  expect_equal(sum(tidy(comparison, "within")$events), sum(tidy(comparison)$events))
})
