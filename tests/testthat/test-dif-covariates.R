cell <- covariate_cell(3000, 8, by_age = 0.4, by_sex = 0.6)
set.seed(1)
sample <- covariate_sample(cell)
data <- sample$data
fit <- fit_dif(data, "sex", 1:8, cutoff = sample$cutoff, covariates = c("age", "iq"))

test_that("bias by age is not taken for bias by sex", {
  expect_identical(which(tidy(fit_dif(data, "sex", 1:8, draws = 0))$flagged), c(1L, 8L))
  expect_identical(which(tidy(fit)$flagged), 8L)
  effects <- covariate_effects(fit)
  expect_identical(which(effects$flagged), 1L)
  expect_identical(which(has_size(effects$size)), 1L)
  expect_within((effects$estimate[1] - sample$items$a[1] * 0.4 / 12) / effects$std.error[1], 0, 3)
  trait <- covariate_effects(fit, "trait")
  expect_within((trait$estimate - c(0.3 / 12, -0.2 / 15)) / trait$std.error, c(0, 0), 3)
})

test_that("a covariate's Wald test is close to the likelihood ratio", {
  model <- function(anchors) fit_irt(data, anchors = anchors, items = 1:8, covariates = "age")
  for (item in 2:3) {
    ratio <- anova(model(2:7), model(setdiff(2:7, item)))$statistic[2]
    expect_within(covariate_effects(model(2:7))$statistic[item], ratio, 0.3)
  }
})

test_that("gaps over a few typical people equal those over everyone", {
  strong <- within(data[1:600, ], iq <- iq + 25 * sample$people$theta[1:600])
  model <- fit_irt(strong, "sex", 2:7, 1:8, density = "normal", covariates = c("age", "iq"))
  k <- coef(model)
  z <- qnorm(ppoints(200))
  centres <- colMeans(strong[c("age", "iq")])
  positive <- function(people, sex = people$sex, age = people$age) {
    each <- function(x) rep(x, length.out = nrow(people))[rep(seq_len(nrow(people)), each = 200)]
    value <- function(names) replace(unname(k[names]), !names %in% names(k), 0)
    own <- function(name, sex, age) {
      each(value(name) + value(paste0(sex, ":", name)) + value(paste0("age:", name)) *
             (age - centres[1]) +
             value(paste0("iq:", name)) * (people$iq - centres[2]))
    }
    sd <- each(ifelse(people$sex == "b", k["b:sd"], 1)) * exp(own("log_sd", people$sex, people$age))
    theta <- own("mean", people$sex, people$age) + sd * z
    mean(oracle_positive_by_sums(lapply(paste0("item", 1:8), function(item) {
      oracle_probabilities(own(paste0(item, ":a"), sex, age) * theta +
                             own(paste0(item, ":d"), sex, age), 1, 0)
    }), 5))
  }
  shares <- function(...) {
    table <- cutoff_bias(model, 5, draws = 0, ...)
    table$estimate[match(c("positive_rate", "referral_gap"), table$term)]
  }
  expect_shares <- function(found, people, ...) {
    expect_within(found[1], positive(people), 0.002)
    expect_within(found[2], positive(people, ...) - positive(people), 5e-4)
  }
  focal <- strong[strong$sex == "b", ]
  expect_shares(shares(), focal, sex = "a")
  expect_shares(shares(at = list(age = 30)), within(focal, age <- 30), sex = "a")
  expect_shares(shares(at = list(age = 65), of = "age"), within(strong, age <- 65),
                age = median(strong$age))
})

test_that("the gaps' intervals hold the truth", {
  people <- sample$people
  covers <- function(table, truth) {
    gap <- term_of(table, "referral_gap")
    gap$conf.low < truth && truth < gap$conf.high
  }
  expect_true(covers(cutoff_bias(fit),
                     covariate_gap(sample, cell, people[people$b == 1, ], list(b = 0))))
  by_age <- cutoff_bias(fit, at = list(age = 63), of = "age")
  expect_true(covers(by_age,
                     covariate_gap(sample, cell, within(people, age <- 1.5), list(age = 0))))
})

test_that("the finding, the summary and the report say it", {
  expect_snapshot(fit)
  expect_output(print(summary(fit)), "Covariates and the items")
  expect_identical(fit$results$covariates$referrals$gap$estimate[1:2],
                   rows_of_term(cutoff_bias(fit, of = "age"), "referral_gap")$estimate)
  text <- block_text(dif_report(fit)$blocks)
  for (words in c("Bauer, D. J.", "The covariates", "at the same age and iq")) {
    expect_match(text, words)
  }
  figure <- ggplot2::autoplot(fit, "covariates", draws = 50)
  last <- figure$data[figure$data$value == max(figure$data$value), ]
  at <- list(age = last$value[1])
  expect_equal(last$estimate, c(cutoff_bias(fit, draws = 50, at = at, of = "age")$estimate[1],
                                term_of(cutoff_bias(fit, draws = 50, at = at),
                                        "referral_gap")$estimate))
  expect_drawn(figure)
})

test_that("covariates need no group, and may be categorical", {
  alone <- fit_dif(data[1:1500, ], items = 1:8, cutoff = 5, covariates = c("sex", "age"),
                   draws = 100)
  expect_identical(which(tidy(alone)$flagged), c(1L, 8L))
  effects <- covariate_effects(alone)
  expect_identical(paste(effects$item, effects$covariate, effects$level)[effects$flagged],
                   c("item8 sex b", "item1 age NA"))
  expect_identical(unique(cutoff_bias(alone)$sex), "b")
  expect_identical(cutoff_bias(alone, at = list(sex = "B ")), cutoff_bias(alone))
  expect_match(one_line(capture.output(alone)), "Bias by sex and age in 8 items")
  expect_match(block_text(dif_report(alone)$blocks), "Each term of a covariate was linked")
  expect_drawn(ggplot2::autoplot(alone))
  expect_refusal(dtf(alone), "not_anchored")
})

test_that("an anchor that a covariate moves is not called negligible", {
  named <- finding_text(fit_dif(data, items = 1:7, anchors = 1:7, covariates = "age"))
  expect_match(named, "held fair as an anchor: item1")
  expect_false(grepl("negligible", named))
})

test_that("several groups share the covariates' effects, even if one lacks a level", {
  three <- within(data[1:1500, ], {
    sex[1:300] <- "c"
    clinic <- ifelse(sex == "c" & iq > 100, "far", "near")
  })
  effects <- item_effects(fit_dif(three, "sex", 1:8, covariates = c("age", "clinic"), draws = 100))
  expect_identical(effects$item[effects$flagged & effects$group == "b"], "item8")
  expect_false(anyNA(effects$statistic))
})

test_that("checks of fit allow for the covariates", {
  expect_lt(max(item_fit(fit)$rmsea), 0.03)
  shared <- within(data,
                   item2 <- rbinom(3000, 1, plogis(sample$people$theta + 2 * sample$people$age)))
  shared$item1 <- rbinom(3000, 1, plogis(sample$people$theta + 2 * sample$people$age))
  pair <- function(...) {
    local_dependence(fit_irt(shared, anchors = 3:7, items = 1:8, ...))$q3_adjusted[1]
  }
  expect_gt(pair(), 0.2)
  expect_lt(abs(pair(covariates = "age")), 0.1)
})

test_that("what cannot be done with covariates is refused", {
  expect_refusal(cutoff_bias(fit, at = list(age = 200)), "bad_argument")
  expect_refusal(cutoff_bias(fit, at = list(aeg = 20)), "unknown_name")
  expect_refusal(cutoff_bias(fit, at = 20), "bad_argument")
  expect_refusal(covariate_effects(fit_irt(data[1:8])), "no_covariates")
  expect_refusal(fit_dif(data, "sex", 1:8, covariates = "age", anchor_method = "lord"),
                 "bad_argument")
  expect_refusal(dif_power(fit, 1000), "bad_argument")
})

test_that("a curve that the formula lacks does not move the link from that of the fair items", {
  withr::local_seed(1311)
  distances <- replicate(6, {
    data <- covariate_sample(covariate_cell(1000, bend = 0.25))$data
    log_sd <- function(anchors) {
      fit <- suppressWarnings(fit_dif(data, "sex", 1:10, anchors = anchors, draws = 0,
                                      covariates = c("age", "iq")))
      c(log(group_parameters(fit)$sd[2]), covariate_effects(fit, "trait")$log_sd * c(24, 30))
    }
    log_sd(NULL) - log_sd(2:10)
  })
  expect_lt(sqrt(mean(distances^2)), 0.08)
})

test_that("with age as a covariate, the PHQ-9's positive rate is the survey's", {
  data <- utils::read.csv(public_data("phq9_nhanes.csv"))
  fit <- fit_dif(data, "RIAGENDR", 8:16, reference = 1, cutoff = 10, covariates = "RIDAGEYR",
                 missing = list(items = c(7, 9)))
  women <- data[rowSums(data[8:16] <= 3) %in% 9 & data$RIAGENDR == 2, ]
  rate <- term_of(cutoff_bias(fit), "positive_rate")
  expect_lt(abs(rate$estimate - mean(rowSums(women[8:16]) >= 10)), 0.005)
  expect_lt(rate$conf.high - rate$conf.low, 0.025)
})
