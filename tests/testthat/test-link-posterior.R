test_that("the chain agrees with importance sampling over every set of biased items", {
  set.seed(1)
  data <- rating_data(6000, items = 5, shift = c(0.3, 0, 0.05, -0.05), impact = 0, slopes = 1.5)
  expected <- oracle_link(data)
  model <- fit_irt(data, "group", density = "normal")
  pair <- new_posterior(study_of(model), 20000)$pairs[[1]]
  expect_true(any(expected$fair > 0.2 & expected$fair < 0.8))
  expect_within(pair$fair, expected$fair, 0.04)
  expect_within(mean(pair$focal[link_rows(model$design)[["mean"]], ]), expected$mean, 0.01)
  expect_within(mean(pair$spread), expected$spread, 0.01)
})

test_that("where the fair items are plain, the posterior is the anchored fit", {
  set.seed(1)
  b <- outer(seq(-1, 1, length.out = 12), c(-0.5, 0.5), `+`)
  for (model in c("graded", "gpcm")) {
    data <- simulate_responses(c(2e4, 2e4), rep(1.5, 12), list(b, b + 0.6 * (1:12 <= 3)),
                               mean = c(0, -0.5), sd = c(1, 1.3), model = model)
    run <- function(...) group_parameters(fit_dif(data, "group", model = model, ...))[2, ]
    anchored <- run(anchors = 4:12)
    linked <- run()
    expect_within(linked$mean, anchored$mean, anchored$mean.std.error / 2)
    expect_within(linked$sd, anchored$sd, anchored$sd.std.error / 2)
    expect_equal(linked$mean.std.error / anchored$mean.std.error, 1, tolerance = 0.15)
  }
})

test_that("the curves, the parameters and every measure agree with each other", {
  fit <- fit_dif(biased_data(8000, categories = 3), "group", cutoff = 10, density = "normal")
  focal <- group_parameters(fit)[2, ]
  theta <- qnorm(ppoints(2000), focal$mean, focal$sd)
  curves <- lapply(c("a", "b"), oracle_curves, model = fit, theta = theta)
  difference <- function(f, ...) mean(f(curves[[1]], ...) - f(curves[[2]], ...))
  total <- dtf(fit)[1, ]
  gap <- term_of(cutoff_bias(fit), "referral_gap")
  expect_within(total$estimate, difference(oracle_expected), total$std.error / 5)
  expect_within(sum(item_effects(fit)$signed), total$estimate, total$std.error / 5)
  expect_within(gap$estimate, difference(oracle_positive_by_sums, 10), gap$std.error / 5)
  expect_equal(coef(fit)[["b:mean"]], focal$mean)
  expect_equal(sqrt(vcov(fit)["b:mean", "b:mean"]), focal$mean.std.error)
  scores <- predict(fit, prior = "group")
  expect_within(mean(scores$estimate[scores$group == "b"]), focal$mean, 0.01)
})

test_that("a p-value is below .05 just when its interval excludes no difference", {
  set.seed(1)
  tables <- do.call(rbind, lapply(c(0.2, 0.3, 0.4, 0.5), function(shift) {
    fit <- fit_dif(rating_data(4000, items = 8, shift = c(shift, shift)), "group", cutoff = 5)
    columns <- c("term", "conf.low", "conf.high", "p.value")
    rbind(cutoff_bias(fit)[columns], dtf(fit, at = seq(-3, 3, 0.25))[columns])
  }))
  tables <- tables[!is.na(tables$p.value), ]
  none <- tables$term == "referral_ratio"
  expect_identical(tables$p.value < 0.05, tables$conf.low > none | tables$conf.high < none)
  expect_setequal(tables$p.value < 0.05, c(TRUE, FALSE))
})

test_that("adding a group changes nothing for the others", {
  set.seed(1)
  data <- rating_data(4000, items = 8, categories = 4, shift = c(0.5, 0.5))
  data$w <- runif(4000, 1, 3)
  # The third group is tiny and far off, lacks an item, and has other weights.
  third <- rating_data(60, items = 8, categories = 4, impact = 2.5)
  third <- transform(third[third$group == "b", ], group = "c", item3 = NA, w = 40)
  for (weights in list(NULL, "w")) {
    run <- function(data) {
      fit <- suppressWarnings(fit_dif(data, "group", 1:8, cutoff = 14, weights = weights))
      tables <- list(cutoff_bias(fit), dtf(fit), item_effects(fit), item_parameters(fit),
                     group_parameters(fit), predict(fit))
      lapply(tables, function(table) without_row_names(table[table$group %in% c("a", "b"), ]))
    }
    expect_equal(run(rbind(data, third)), run(data), tolerance = 1e-5)
  }
})

test_that("each focal group has its own fair items, flags and sizes", {
  set.seed(1)
  b <- seq(-1, 1, length.out = 8)
  data <- simulate_responses(rep(3000, 3), rep(1.5, 8),
                             list(b, b + 0.7 * (1:8 == 2), b - 0.7 * (1:8 == 5)))
  effects <- item_effects(fit_dif(data, "group"))
  biased <- seq_len(16) %in% c(2, 13)
  expect_identical(effects$anchor, !biased)
  expect_identical(effects$flagged, biased)
  expect_identical(effects$size, ifelse(biased, "medium", "negligible"))
})

test_that("forms that overlap in a chain are linked", {
  set.seed(1)
  b <- rep(c(-1, 0, 1, 0.5, -0.5), 4)
  data <- simulate_responses(c(a = 3000, b = 3000, c = 3000), rep(1.7, 20),
                             list(b, b, b + 0.8 * (1:20 == 13)), mean = c(0, 0.5, 1))
  data[data$group == "a", 11:20] <- data[data$group == "c", 1:10] <- NA
  data[data$group == "b", c(1:5, 16:20)] <- NA
  fit <- fit_dif(data, "group", cutoff = 10)
  groups <- group_parameters(fit)
  expect_true(all(abs(groups$mean - c(0, 0.5, 1))[-1] < 2 * groups$mean.std.error[-1]))
  expect_gt(groups$mean.std.error[3], groups$mean.std.error[2])
  expect_identical(which(tidy(fit)$flagged), 13L)
  expect_true(all(is.na(cutoff_bias(fit)$verdict)))
  expect_output(print(fit), "linked to the reference through")
  data[data$group == "b", 11:13] <- NA
  expect_refusal(fit_dif(data, "group"), "too_few_items")
})

test_that("intervals hold when every item differs a little", {
  skip_on_cran()
  set.seed(1)
  cell <- study_cell(c(2e4, 2e4), items = 6, categories = 3, spread = 0.15, noise = "all")
  outcomes <- replicate(25, study_outcome(study_sample(cell)))
  expect_gte(min(rowMeans(outcomes)[c("sdtf.cover", "gap.cover", "mean.cover")]), 0.88)
})

test_that("answers that only a third group gives change nothing for the others", {
  set.seed(1)
  data <- rating_data(3000, items = 6, categories = 5, groups = 3, shift = 0.6)
  pair <- data$group != "c"
  data$item2[pair] <- pmin(pmax(data$item2[pair], 1L), 3L)
  data$item3[pair & data$item3 == 2] <- 3L
  run <- function(data) {
    fit <- fit_dif(data, "group", cutoff = 14)
    list(cutoff_bias(fit)[1:9, ], item_effects(fit)[1:6, ])
  }
  expect_equal(run(data), run(data[pair, ]), tolerance = 1e-4)
})
