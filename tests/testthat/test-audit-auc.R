peer <- readRDS(test_path("fixtures", "proc.rds"))
areas_of <- function(data, score, ...) {
  tidy(audit_errors(data, "dx", score, "site", reference = "a", cutoff = 0, ...), "auc")
}

test_that("areas, intervals and DeLong's tests equal pROC's, with ties and without", {
  for (score in c("smooth", "tied")) {
    expected <- peer$areas[peer$areas$score == score, -1]
    expect_equal(areas_of(peer$people, score)[names(expected)], expected, ignore_attr = TRUE,
                 tolerance = 1e-10)
  }
})

test_that("counts equal the rows that they stand for", {
  counted <- stats::aggregate(list(n = rep(1, 400)), peer$people[c("site", "dx", "tied")], sum)
  expect_equal(areas_of(counted, "tied", counts = "n"), areas_of(peer$people, "tied"))
})

test_that("the overall test finds areas that differ, whatever the reference", {
  audit <- function(...) audit_errors(peer$people, "dx", "smooth", "site", cutoff = 0, ...)
  expect_match(audit()$finding, "^It differs by site", all = FALSE)
  expect_equal(tidy(audit(reference = "c"), "overall_tests"), tidy(audit(), "overall_tests"))
})

test_that("pooled variances hold the size in a small cohort", {
  withr::local_seed(1)
  rejected <- replicate(400, {
    people <- list(is_case = rep(c(TRUE, FALSE), 150))
    people$score <- 2 * people$is_case + stats::rnorm(300)
    variable <- list(name = "v", labels = c("a", "b"), shown = c(TRUE, TRUE), reference = 1,
                     index = rep(1:2, c(270, 30))[order(people$score)])
    people <- keep_rows(people, c("is_case", "score"), order(people$score))
    found <- compare_aucs(with_cohort_cells(variable, people), people, 0.05)
    c(found$test$p.value, found$table$p.pooled[2]) < 0.05
  })
  expect_lte(max(rowSums(rejected)), stats::qbinom(0.99, 400, 0.05))
})

test_that("a cohort with no cases, or with no overlap, gets no made-up interval", {
  people <- peer$people
  people$dx[people$site == "b"] <- FALSE
  people$smooth[people$site == "c"] <- 9 * people$dx[people$site == "c"]
  areas <- areas_of(people, "smooth")
  expect_identical(areas$estimate[3:4], c(NA, 1))
  expect_identical(areas$conf.low[3:4], c(NA_real_, NA_real_))
})

test_that("the bridge checks its input", {
  expect_error(core_placements(c(2, 1), c(TRUE, FALSE), 1:2, 2L, numeric()), "ascend")
  expect_error(core_placements(c(1, 2), TRUE, 1:2, 2L, numeric()), "length")
  expect_error(core_moments(1:2, 2L, 1, numeric()), "Each row")
  expect_equal(core_moments(c(2L, NA, 7L, 2L), 2L, 1:4, c(1, 1, 1, 2))$sum, c(0, 9))
})
