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
  expect_identical(is.na(table$estimate), table$term != "referral_gap")
  expect_false(has_wild_number(table))
})

test_that("the verdict puts equivalence first, and never reads fairness into a wide interval", {
  interval <- function(low, high) list(estimate = low, conf.low = low, conf.high = high)
  verdicts <- gap_verdict(interval(c(0.005, 0.01, -0.03, -0.05), c(0.015, 0.05, 0.01, -0.01)),
                          interval(c(0.004, 0.005, -0.04, -0.06), c(0.021, 0.06, 0.02, -0.005)),
                          0.02)
  expect_identical(verdicts, c("equivalent", "biased", "inconclusive", "biased"))
  fit <- fit_dif(biased_data(8000), "group", anchors = 3:8, cutoff = 4)
  expect_identical(cutoff_bias(fit)$verdict[5], "biased")
  expect_identical(cutoff_bias(fit, margin = 0.2)$verdict[5], "equivalent")
})

test_that("a cut-off is needed, and must be a possible total", {
  model <- fit_irt(biased_data(), "group", anchors = 3:8)
  expect_refusal(cutoff_bias(model), "bad_argument")
  expect_error(cutoff_bias(model, 9), class = "difkit_bad_cutoff")
})
