test_that("the same cells are blank in items, groups, ratings, scores, predictors and weights", {
  answers <- simulated_answers()
  patients <- withr::with_seed(1, draw_patients(60))
  readers <- list(
    function(blank) read_responses(with_cells(answers, "q1", 1, blank), "sex")$tallies,
    function(blank) read_responses(with_cells(answers, "sex", 1, blank), "sex")$n,
    function(blank) {
      read_responses(rbind(NA, answers), "sex", weights = c(blank, rep(1:2, 120)))$weights
    },
    function(blank) score_ados(ados_record(2, B1 = blank))$missing_items,
    function(blank) fit_tree(with_cells(patients, "age", 1, blank), "dx")$trees,
    function(blank) fit_tree(with_cells(patients, "dx", 1, blank), "dx")$trees,
    function(blank) {
      data <- with_cells(with_cells(patients, "age", 1, blank), "site", 2, blank)
      tidy(audit_errors(data, "dx", "age", "site", cutoff = 30))
    }
  )
  for (read in readers) {
    for (blank in c("", " ", "NA", "nan")) {
      expect_equal(read(blank), read(NA))
    }
  }
})

test_that("a written NA beside other codes of places is asked about", {
  data <- transform(simulated_answers(), sex = c("EU", "NA", "SA"))
  expect_equal(follow_advice(read_responses(data, "sex"), stray_value = 1)$groups, c("EU", "SA"))
  expect_equal(follow_advice(read_responses(data, "sex"), stray_value = 2)$n, c(80, 80, 80))
})

test_that("a 0 that hardly anyone has is no reference group", {
  data <- with_cells(transform(simulated_answers(), sex = 1:2), "sex", 1:3, 0)
  expect_equal(follow_advice(read_responses(data, "sex"), stray_value = 1)$groups, c("1", "2"))
})
