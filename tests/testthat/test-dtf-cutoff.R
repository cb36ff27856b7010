test_that("the gaps equal a brute-force sum over all response patterns", {
  data <- biased_data(categories = c(2, 2, 3, 2))
  for (density in c("normal", "flexible")) {
    model <- fit_irt(data, "group", anchors = 4:8, density = density)
    focal <- group_parameters(model)[2, ]
    fitted <- core_densities(model, 1000L)
    theta <- focal$mean + focal$sd * fitted$nodes
    weights <- if (density == "normal") proportions(dnorm(fitted$nodes)) else fitted$weights[, 2]
    positive <- function(group) oracle_positive(oracle_curves(model, group, theta), 6)
    gap <- positive("a") - positive("b")
    terms <- cutoff_bias(model, 6, draws = 0)$estimate
    above <- theta >= terms[1]
    expect_within(terms[5], sum(gap * weights), 1e-8)
    expect_within(terms[6:7], c(weighted.mean(gap[above], weights[above]),
                                -weighted.mean(gap[!above], weights[!above])), 3e-4)
    own <- sum(positive("b") * weights)
    expect_within(terms[8:9], c(own, own / sum(positive("a") * weights)), 1e-8)
    expect_equal(referral_gaps(model, draws = 0)$estimate[6], terms[5])
    expect_identical(cutoff_bias(model, 5.5, draws = 0)$estimate[5], terms[5])
  }
})

test_that("the expected total is the cut-off at each group's trait level", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  terms <- cutoff_bias(model, 5, draws = 0)$estimate
  total <- function(group) oracle_expected(oracle_curves(model, group, terms[1:2]))
  expect_equal(c(total("a")[1], total("b")[2]), c(5, 5))
  expect_equal(terms[3:4], total("a") - total("b"))
})

test_that("a cut-off that the expected total never meets still has a referral gap", {
  table <- cutoff_bias(fit_irt(biased_data(), "group", anchors = 3:8), 8, draws = 100)
  expect_identical(is.na(table$estimate), !grepl("referral|positive", table$term))
  expect_false(has_wild_number(table))
})

test_that("a low cut-off is the high one of the reversed test", {
  data <- biased_data(categories = 3)
  turned <- data
  turned[1:8] <- 2 - data[1:8]
  high <- fit_dif(data, "group", anchors = 3:8, cutoff = 11, density = "normal")
  low <- fit_dif(turned, "group", anchors = 3:8, cutoff = 5, direction = "lower",
                 density = "normal")
  signs <- rep(c(-1, 1), c(4, 5))
  expect_within(cutoff_bias(low)$estimate, signs * cutoff_bias(high)$estimate, 1e-4)
  expect_identical(referral_gaps(low)$cutoff, as.double(0:15))
  columns <- c("estimate", "positive_rate")
  expect_within(unlist(referral_gaps(low)[columns]), unlist(referral_gaps(high)[16:1, columns]),
                1e-4)
  expect_identical(cutoff_bias(low, 5.5)$estimate[5], cutoff_bias(low)$estimate[5])
  expect_match(finding_text(low), "a total of 5 or less")
  expect_refusal(cutoff_bias(low, 16), "bad_cutoff")
})

test_that("no verdict rests on items that were not compared", {
  data <- biased_data(4500, groups = 3)
  data$item8[data$group == "c"] <- NA
  fit <- fit_dif(data, "group", cutoff = 5)
  table <- cutoff_bias(fit)
  expect_identical(is.na(table$estimate), table$group == "c")
  expect_identical(is.na(subset(table, term == "referral_gap")$verdict), c(FALSE, TRUE))
  expect_identical(is.na(referral_gaps(fit)$estimate), rep(c(FALSE, TRUE), each = 8))
  expect_match(term_of(dtf(fit), "sDTF", "c")$note, "1 of the 8 items could not be compared")
  expect_match(finding_text(fit), "Group \"c\" has no verdict")
})

test_that("a cut-off is needed, and must be a possible total", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  expect_refusal(cutoff_bias(model), "bad_argument")
  expect_error(cutoff_bias(model, 9), class = "difkit_bad_cutoff")
})
