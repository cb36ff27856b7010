test_that("Q3 equals mirt's", {
  for (case in mirt_misfit_cases()) {
    expect_within(local_dependence(case$fit)$q3, case$q3, 1e-4)
  }
})

test_that("Q3 is the weighted correlation of residuals among those who answered both", {
  data <- uneven_ratings()
  weights <- withr::with_seed(1, stats::rexp(nrow(data)))
  fit <- fit_irt(data, "group", 4:6, weights = weights)
  theta <- predict(fit)$estimate
  residual <- function(item, answers) {
    chances <- oracle_curves(fit, "b", theta)[[item]]
    answers - drop(chances %*% (seq_len(ncol(chances)) - 1))
  }
  residuals <- cbind(residual("item1", data$item1), residual("item7", data$item7))
  both <- data$group == "b" & stats::complete.cases(residuals)
  table <- local_dependence(fit)
  row <- table[table$group == "b" & table$item1 == "item1" & table$item2 == "item7", ]
  expect_equal(row$q3, stats::cov.wt(residuals[both, ], weights[both], cor = TRUE)$cor[1, 2])
  expect_equal(row$q3_adjusted, row$q3 - mean(table$q3[table$group == "b"], na.rm = TRUE))
  lost <- table$item1 == "item3" | table$item2 == "item3"
  expect_setequal(table$note[table$group == "b" & lost], "not modelled in this group")
})

test_that("a dependent pair is flagged, in its group alone", {
  withr::local_seed(1)
  data <- rating_data(3000, 12)
  copies <- data$group == "b" & stats::runif(3000) < 0.5
  data$item5[copies] <- data$item4[copies]
  table <- local_dependence(fit_irt(data, "group", c(1, 2, 11, 12)))
  expect_identical(unlist(table[table$flagged, 1:3], use.names = FALSE), c("b", "item4", "item5"))
})

test_that("small groups and short tests raise no more than chance alarms", {
  withr::local_seed(1)
  alarms <- replicate(20, vapply(list(c(40, 12), c(2000, 4)), function(size) {
    data <- rating_data(size[1], size[2], slopes = c(0.6, 0.6, 2, 2))[seq_len(size[2])]
    any(local_dependence(suppressWarnings(fit_irt(data)))$flagged, na.rm = TRUE)
  }, NA))
  expect_lte(max(rowSums(alarms)), 3)
})

test_that("counts equal the expanded rows", {
  data <- uneven_ratings()
  expect_equal(local_dependence(fit_irt(count_rows(data), "group", 4:6, counts = "n")),
               local_dependence(fit_irt(data, "group", 4:6)), tolerance = 1e-6)
})

test_that("items that no one answered together get a note", {
  data <- withr::with_seed(1, rating_data(600, 6))[1:6]
  data$item1[1:300] <- data$item2[301:600] <- NA
  table <- local_dependence(fit_irt(data))
  expect_identical(which(is.na(table$q3)), 1L)
  expect_equal(table$n[1:2], c(0, 300))
  expect_match(table$note[1], "too few people")
})

test_that("a strong cluster that Q3 misses is flagged, until the model has it", {
  data <- dependent_items()
  table <- local_dependence(fit_irt(data, "group"))
  inside <- table$item2 %in% c("item2", "item3")
  expect_lt(max(table$q3_adjusted[inside]), 0.2)
  expect_identical(table$flagged, inside)
  expect_identical(!is.na(table$cluster), inside)
  modelled <- local_dependence(fit_irt(data, "group", subscales = list(own = 1:3)))
  expect_false(any(modelled$flagged))
  expect_identical(modelled$cluster %in% "own", inside)
  expect_within(mean(modelled$q3[!inside]), mean(table$q3[!inside]), 0.05)
})
