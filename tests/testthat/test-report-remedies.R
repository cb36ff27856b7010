test_that("a biased finding points to the remedies, and its report gives them", {
  fit <- remedy_fit()
  expect_match(finding_text(fit), "fair_cutoff().*score_crosswalk().*fair_short_form()")
  blocks <- dif_report(fit)$blocks
  expect_equal(block_table(blocks, "Each group's cut-off")$`cut-off`, c("11", "12"))
  expect_match(block_text(blocks), "all but item1 and item2.*Equivalent totals.*Wingersky")

  data <- remedy_data(n = c(a = 1500, b = 1500, c = 1500))
  screening <- block_table(blocks, "Reliability is")
  expect_equal(screening$`Screen positive`,
               show_share(tapply(rowSums(data[1:9]) >= 12, data$group, mean)), ignore_attr = TRUE)
  alpha <- function(x) 9 / 8 * (1 - sum(diag(stats::cov(x))) / sum(stats::cov(x)))
  expect_within(as.numeric(screening$Reliability),
                vapply(split(data[1:9], data$group), alpha, 0), 0.02)
  slope <- item_parameters(fit)[1, ]
  expect_equal(block_table(blocks, "Slopes")$a[1],
               sprintf("%.2f (%.2f)", slope$estimate, slope$std.error))
})

test_that("a test that is not biased gets no pointer, and only the advice on its cut-off", {
  text <- block_text(dif_report(fit_dif(remedy_data(0), "group", cutoff = 12))$blocks)
  expect_match(text, "keep that cut-off")
  expect_false(grepl("short.form", text))
})
