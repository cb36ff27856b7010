total_of <- function(data, items = startsWith(names(data), "item")) {
  rowSums(data[items])
}

base_mh <- function(data, item, total = total_of(data)) {
  keep <- total %in% total[duplicated(total)]
  stats::mantelhaen.test(data$group[keep], 1 - data[[item]][keep], total[keep])
}

test_that("Mantel-Haenszel equals mantelhaen.test()", {
  set.seed(1)
  for (people in c(210, 2000)) {
    data <- rating_data(people, items = 8, shift = 0.6)
    result <- dif_classical(data, "group")
    for (j in 1:8) {
      expected <- base_mh(data, j)
      expect_equal(result$statistic[j], unname(expected$statistic))
      expect_equal(result$p.value[j], expected$p.value)
      expect_equal(result$estimate[j], log(unname(expected$estimate)))
      expect_equal(result$std.error[j], diff(log(expected$conf.int)) / (2 * stats::qnorm(0.975)))
    }
  }
})

test_that("Mantel's test is the score test of the group in permutations within totals", {
  set.seed(2)
  data <- rating_data(600, categories = c(4, 3), shift = 0.4)
  data$item1 <- c(0, 1, 2, 4)[data$item1 + 1]
  data$item1 <- ordered(data$item1)
  scores <- as.data.frame(lapply(data[1:6], function(x) as.numeric(as.character(x))))
  parts <- vapply(split(seq_len(600), rowSums(scores)), function(rows) {
    x <- scores$item1[rows]
    reference <- data$group[rows] == "a"
    moments <- c(stats::cov(x, reference), stats::var(x) * stats::var(reference))
    if (length(rows) < 2) c(0, 0) else (length(rows) - 1) * moments
  }, c(0, 0))
  expected <- sum(parts[1, ])^2 / sum(parts[2, ])
  expect_equal(dif_classical(data, "group")$statistic[1], expected)
})

test_that("the cumulative odds ratio's standard error matches its spread over samples", {
  set.seed(3)
  found <- replicate(300, {
    data <- rating_data(400, items = 4, categories = 4, shift = 0.8)
    unlist(dif_classical(data, "group")[1, c("estimate", "std.error")])
  })
  expect_equal(mean(found[2, ]), stats::sd(found[1, ]), tolerance = 0.12)
})

test_that("logistic tests equal glm()", {
  set.seed(4)
  data <- rating_data(900, shift = 0.7)
  result <- dif_classical(data, "group", "logistic")
  total <- total_of(data)
  reference <- data$group == "a"
  for (j in 1:6) {
    fits <- lapply(c(y ~ total, y ~ total + reference, y ~ total * reference), stats::glm,
                   family = "binomial", data = list(y = data[[j]]), epsilon = 1e-12)
    deviance <- vapply(fits, stats::deviance, 0)
    null <- fits[[1]]$null.deviance
    r_squared <- (1 - exp((deviance - null) / 900)) / (1 - exp(-null / 900))
    expect_equal(result$statistic[j], deviance[1] - deviance[3], tolerance = 1e-6)
    expect_equal(c(result$statistic_uniform[j], result$statistic_nonuniform[j]), -diff(deviance),
                 tolerance = 1e-6)
    expect_equal(result$effect_size[j], r_squared[3] - r_squared[1], tolerance = 1e-6)
    expect_equal(c(result$estimate[j], result$std.error[j]),
                 unname(summary(fits[[2]])$coefficients[3, 1:2]), tolerance = 1e-4)
  }
})

test_that("ordinal logistic tests equal polr()", {
  skip_if_not_installed("MASS")
  set.seed(5)
  data <- rating_data(500, items = 4, categories = c(5, 3), shift = 0.5)
  result <- dif_classical(data, "group", "logistic")
  for (j in 1:4) {
    frame <- data.frame(y = ordered(data[[j]]), total = total_of(data), ref = data$group == "a")
    fits <- lapply(c(y ~ total, y ~ total + ref, y ~ total * ref), MASS::polr, data = frame,
                   Hess = TRUE, control = list(reltol = 1e-14))
    expect_equal(c(result$statistic_uniform[j], result$statistic_nonuniform[j]),
                 -diff(vapply(fits, stats::deviance, 0)), tolerance = 1e-5)
    expect_equal(c(result$estimate[j], result$std.error[j]),
                 unname(summary(fits[[2]])$coefficients[2, 1:2]), tolerance = 1e-3)
  }
})

test_that("purified tests match on the anchors and the item itself", {
  set.seed(6)
  data <- rating_data(1200, items = 10, shift = c(0.8, 0.8), slopes = 1.5)
  result <- dif_classical(data, "group", purify = TRUE)
  expect_false(any(result$anchor[1:2]))
  expect_equal(result$anchor, result$p.value >= 0.05)
  for (j in 1:10) {
    total <- total_of(data, union(which(result$anchor), j))
    expect_equal(result$statistic[j], unname(base_mh(data, j, total)$statistic))
  }
})

test_that("missing answers do not invent bias, even when one group has far more", {
  set.seed(7)
  p_values <- replicate(40, {
    data <- rating_data(3000, items = 10, slopes = 1.5, impact = 0.8)
    data <- drop_answers(data, ifelse(data$group == "a", 0.05, 0.2))
    data$item10[data$group == "b" & stats::runif(3000) < 0.5] <- NA
    dif_classical(data, "group")$p.value
  })
  expect_lt(mean(p_values < 0.05), 0.075)
})

test_that("a person's other answers still count", {
  set.seed(8)
  data <- rating_data(2000, items = 30, shift = 0.5)
  for (method in c("mh", "logistic")) {
    whole <- dif_classical(data, "group", method)
    thinned <- dif_classical(drop_answers(data, 0.1), "group", method)
    expect_lt(max(thinned$std.error / whole$std.error), 1.25)
  }
})

test_that("an item that a group never got is left out of the total", {
  set.seed(9)
  data <- rating_data(600)
  data$item3[data$group == "b"] <- NA
  result <- dif_classical(data, "group")
  expect_equal(result$note[3], 'no answers in group "b"')
  expect_equal(result$statistic[-3], dif_classical(data[-3], "group")$statistic)
})

test_that("a constant item stays in the total, untested", {
  set.seed(10)
  data <- rating_data(600)
  data$item3[data$group == "a"] <- 0
  result <- dif_classical(data, "group")
  expect_equal(result$note[3], 'constant in group "a"')
  expect_true(is.na(result$statistic[3]) && !result$flagged[3])
  expect_equal(result$statistic[1], unname(base_mh(data, 1)$statistic))
})

test_that("separation leaves a test and no wild estimate", {
  set.seed(11)
  data <- rating_data(600, items = 8)
  data$item1 <- as.integer(rowSums(data[2:8]) >= ifelse(data$group == "a", 2, 6))
  for (method in c("mh", "logistic")) {
    result <- dif_classical(data, "group", method)
    expect_true(result$flagged[1] && is.na(result$estimate[1]))
    expect_equal(result$note[1], "the odds ratio has no finite estimate")
  }
})

test_that("an item that runs against the others is named", {
  set.seed(12)
  data <- rating_data(600)
  flipped <- transform(data, item2 = 1 - item2)
  expect_snapshot(invisible(dif_classical(flipped, "group")))
  expect_equal(tidy(dif_classical(flipped, "group", reverse = "item2")),
               tidy(dif_classical(data, "group")))
})
