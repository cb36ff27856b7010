# The same people on the first edition's forms, by moving each rating to its old place.
in_first_edition <- function(second) {
  moves <- switch(second$module[1] - 1,
    list(old = c(paste0("A", 2:8), "B9", "B10", "B11"),
         new = c("B9", paste0("A", 2:7), "B10", "B11", "B12"), gone = "B12"),
    list(old = c("B8", "B9", "B10"), new = c("B9", "B10", "B11"), gone = "B11"),
    list(old = c("B10", "B11", "B12"), new = c("B11", "B12", "B13"), gone = "B13")
  )
  replace(replace(second, moves$old, second[moves$new]), moves$gone, NA)
}

second <- withr::with_seed(1, lapply(2:4, function(module) {
  data <- ados_record(module)[rep(1, 30), ]
  data[-(1:2)] <- sample(0:3, 30 * 33, TRUE, c(6, 2, 2, 1))
  if (module == 2) data$A8 <- NA
  data
}))
first <- do.call(rbind, lapply(second, in_first_edition))
second <- do.call(rbind, second)

test_that("the same ratings score and pool alike in either edition", {
  expect_equal(score_ados(first, edition = 1)[ados_outputs], score_ados(second)[ados_outputs])
  pooled <- pool_ados_modules(second)
  # The first edition lacks this item.
  pooled[["-/-/B8/-"]] <- -5L
  expect_equal(pool_ados_modules(first, edition = 1), pooled)
})

test_that("first-edition records get the totals of their own forms", {
  four <- score_ados(ados_record(4, A4 = 1, A8 = 2, B1 = 2, B10 = 2, B13 = NULL), edition = 1)
  expect_equal(list(four$total, as.character(four$classification)), list(7, "autism spectrum"))
  two <- ados_record(2, A5 = 2, A8 = 2, B1 = 2, B10 = 2, B12 = NA)
  expect_equal(score_ados(two, edition = 1)$total, 8)
})

test_that("the edition is asked for where it cannot be told, and both answers work", {
  for (module in 2:4) {
    data <- first[first$module == module, ]
    data <- data[colSums(!is.na(data)) > 0]
    expect_equal(follow_advice(score_ados(data), ados_edition = 1)$total,
                 score_ados(second)$total[second$module == module])
    expect_length(follow_advice(score_ados(data), ados_edition = 2)$total, 30)
    expect_equal(nrow(follow_advice(pool_ados_modules(data), ados_edition = 1)), 30)
    expect_equal(nrow(follow_advice(pool_ados_modules(data), ados_edition = 2)), 30)
  }
})

test_that("a table of both editions is refused, and a column settles it", {
  both <- cbind(rbind(first, second), form = rep(1:2, each = 90))
  for (module in 2:4) {
    expect_error(score_ados(both[both$module == module, ]), "mix", class = "difkit_ados_edition")
  }
  expect_refusal(score_ados(both, edition = 1), "ados_edition")
  expect_equal(score_ados(both, edition = "form")$total, rep(score_ados(second)$total, 2))
})

test_that("modules that plainly have the second edition's layout keep it", {
  expect_snapshot(scored <- score_ados(ados_sim, edition = 1))
  others <- ados_sim$module != 3
  expect_equal(scored$total[others], score_ados(ados_sim[others, ])$total)
})
