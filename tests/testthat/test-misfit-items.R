test_that("S-X2 equals mirt's", {
  for (case in mirt_misfit_cases()) {
    expect_within(item_fit(case$fit)$statistic, case$item_fit$S_X2, 1e-3)
  }
})

test_that("df, p-value and RMSEA equal mirt's where a group alone determines its items", {
  for (case in mirt_misfit_cases()[c("binary", "graded", "gpcm", "separate")]) {
    table <- item_fit(case$fit)
    expect_equal(table$df, case$item_fit$df.S_X2)
    expect_within(table$p.value, case$item_fit$p.S_X2, 1e-5)
    expect_within(table$rmsea, case$item_fit$RMSEA.S_X2, 1e-5)
  }
})

test_that("anchors and links cost the groups together as many df as they have parameters", {
  case <- mirt_misfit_cases()$anchored
  table <- item_fit(case$fit)
  cells <- core_item_fit(case$fit, core_runtime(""))$cells
  free <- !table$item %in% case$anchors
  expect_equal(c(cells)[free] - table$df[free], rep(c(2, 3, 2), 3))
  expect_equal(sum(cells) - sum(table$df), length(coef(case$fit)))
})

test_that("S-X2 holds its level with both densities, missing answers and weights", {
  withr::local_seed(1)
  for (density in c("normal", "flexible")) {
    p_values <- replicate(30, {
      data <- drop_answers(rating_data(1200, 10), 0.03)
      weights <- stats::runif(1200, 0.2, 3)
      item_fit(fit_irt(data, "group", 1:5, density = density, weights = weights))$p.value
    })
    expect_within(mean(p_values < 0.05), 0.05, 0.03)
    expect_within(mean(p_values), 0.5, 0.05)
  }
})

test_that("an item whose curve turns back is flagged", {
  withr::local_seed(1)
  theta <- stats::rnorm(3000)
  data <- simulate_responses(3000, rep(1.6, 12), seq(-1.5, 1.5, length.out = 12), theta = theta)
  data$item1 <- stats::rbinom(3000, 1, stats::plogis(0.8 * theta + 0.8 * theta^2 - 1))
  table <- item_fit(fit_irt(data))
  expect_identical(table$item[table$flagged], "item1")
  expect_false(any(item_fit(fit_irt(data), threshold = 0.5)$flagged))
})

test_that("counts equal the expanded rows, and equal weights change nothing", {
  data <- uneven_ratings()
  expected <- item_fit(fit_irt(data, "group", 4:6))
  counted <- fit_irt(count_rows(data), "group", 4:6, counts = "n")
  expect_equal(item_fit(counted), expected, tolerance = 1e-6)
  weighted <- fit_irt(data, "group", 4:6, weights = rep(7, nrow(data)))
  expect_equal(item_fit(weighted), expected, tolerance = 1e-6)
})

test_that("a test that cannot be made says why", {
  data <- uneven_ratings()
  table <- item_fit(fit_irt(data, "group", 4:6))
  untested <- table[is.na(table$statistic), ]
  expect_identical(paste(untested$group, untested$item), c("b item3", "c item2"))
  expect_identical(untested$note, c("not modelled in this group", "constant in this group"))
  expect_equal(table$n[1], sum(stats::complete.cases(data) & data$group == "a"))

  data <- withr::with_seed(1, rating_data(600, 6))[1:6]
  expect_setequal(item_fit(fit_irt(data[1:3]))$note, "too few people or items for a test")
  stopped <- suppressWarnings(fit_irt(data, control = list(max_iterations = 1)))
  expect_setequal(item_fit(stopped)$note, "the fit did not converge")
  data$item1[1:300] <- data$item2[301:600] <- NA
  expect_setequal(item_fit(fit_irt(data))$note, "no one answered every item")
})

test_that("bad arguments are refused", {
  expect_refusal(item_fit(aq10_sim), "bad_argument")
  expect_refusal(item_fit(mirt_misfit_cases()$binary$fit, threshold = 2), "bad_argument")
})

test_that("awkward data give finite checks and scores, or a classed condition", {
  withr::local_seed(1)
  fitted <- 0
  for (run in 1:60) {
    data <- awkward_ratings()
    weights <- if (run %% 3 == 0) exp(stats::rnorm(nrow(data), sd = 4))
    fit <- result_or_refusal(fit_irt(
      data, "group", list(NULL, 1:2, character())[[sample(3, 1)]], weights = weights,
      model = sample(c("auto", "gpcm", "1pl"), 1), density = sample(c("normal", "flexible"), 1)
    ))
    if (is.null(fit)) next
    fitted <- fitted + 1
    tables <- list(
      items = item_fit(fit), pairs = local_dependence(fit), test_information(fit, c(-50, 0, 50)),
      result_or_refusal(predict(fit, data)), result_or_refusal(predict(fit, adjust = FALSE))
    )
    expect_false(any(vapply(tables, has_wild_number, NA)))
    expect_false(any(is.na(tables$items$p.value) & is.na(tables$items$note)))
    expect_identical(is.na(tables$pairs$flagged), !is.na(tables$pairs$note))
  }
  expect_gt(fitted, 15)
})
