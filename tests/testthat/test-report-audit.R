test_that("an audit's report has the published counts, and follows the options", {
  audit <- audit_errors(ados_counts$sex, "asd", "positive", "cohort", counts = "n", alpha = 0.1,
                        p_adjust = "bonferroni")
  blocks <- audit_report(audit)$blocks
  missed <- block_table(blocks, "Missed cases")
  expect_setequal(missed$Count, c("56 of 356", "15 of 84"))
  wilson <- stats::prop.test(15, 84, conf.level = 0.9, correct = FALSE)$conf.int
  expect_equal(missed$`Rate, %`[missed$Count == "15 of 84"],
               sprintf("17.9 (%.1f to %.1f)", 100 * wilson[1], 100 * wilson[2]))
  expect_match(block_text(blocks), "2 comparisons were adjusted by the Bonferroni method")
  expect_false(grepl("cut-off|simulated", block_text(blocks)))
})

test_that("a score gets its cut-offs, and gaps in the data are named", {
  data <- aq10_sim[1:400, ]
  data$total <- replace(rowSums(data[1:10]), 1:2, NA)
  data$site <- ifelse(data$diagnosis == "control" & data$AQ5 == 1, "empty", "full")
  report <- audit_report(audit_errors(data, "diagnosis", "total", "site", cutoff = 6))
  expect_match(report$title, "simulated")
  for (phrase in c("Left out 2 people", "no cases in site", "fewer than 30", "Other cut-offs")) {
    expect_match(block_text(report$blocks), phrase)
  }
  expect_false(grepl("NA|NaN", block_text(report$blocks)))
})

test_that("the methods name a test of prevalence without its caveat", {
  table <- withr::with_seed(1, draw_fair_cohorts(c(6, 6, 200), c(0.5, 0.5, 0.5)))
  audit <- audit_counts(table)
  expect_match(audit$prevalence$method, "rough")
  expect_true("Cohort was tested against the outcome by Pearson's chi-square." %in%
                audit_methods(audit))
})

test_that("every rate and ratio in a report's tables has its interval", {
  data <- withr::with_seed(1, within(draw_sites(), age <- stats::runif(600, 5, 50)))
  audit <- audit_errors(data, "dx", "x", c("sex", "age"), cutoff = 0, clusters = "site",
                        covariates = "region", prevalence = 0.1)
  blocks <- audit_report(audit)$blocks
  cells <- unlist(lapply(blocks, function(block) {
    block$cells[grepl("%|Ratio|LR|AUC", names(block$cells))]
  }))
  expect_gt(length(cells), 100)
  expect_match(setdiff(cells, "ref."), "^[0-9.]+ \\([0-9.]+ to [0-9.]+\\)$")
  expect_false(grepl("NA|NaN", block_text(blocks)))
})
