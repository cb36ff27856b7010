test_that("an audit's figures draw its numbers", {
  scored <- score_ados(ados_sim, algorithm = "wolff2022")
  audit <- audit_errors(scored, "asd", "margin", c("sex", "module"), cutoff = 0)
  drawn <- function(type, layer = 1) ggplot2::layer_data(ggplot2::autoplot(audit, type), layer)
  rates <- tidy(audit)
  expect_equal(sort(drawn("rates")$xmin), sort(rates$conf.low[rates$term %in% c("fnr", "fpr")]))
  bars <- drawn("shares")
  expect_equal(sort(bars$xmax - bars$xmin), sort(tidy(audit, "shares")$estimate))
  expect_equal(sum(drawn("cohorts")$y), 4)
  expect_setequal(drawn("cutoffs")$xintercept, c(0, tidy(audit, "pair")$cutoff))
  expect_equal(ggplot2::autoplot(audit)$labels$caption, "Simulated data.")
})

test_that("cohorts are labelled as they are, even where two variables share a label", {
  data <- withr::with_seed(1, with_rule(draw_patients(120)))
  data$first <- c("1 a", "2 b")
  data$second <- c("1 a", "1 a", "c")
  audit <- audit_errors(data, "dx", "rule", c("first", "second"))
  panels <- ggplot2::ggplot_build(ggplot2::autoplot(audit, "cohorts"))$layout$panel_params
  expect_identical(unlist(lapply(panels, function(panel) panel$x$get_labels())),
                   audit$cohorts$cohort)
})

test_that("a cohort with no cases is drawn without a warning", {
  table <- ados_counts$sex
  table$n[5:6] <- 0
  withr::local_pdf(NULL)
  expect_silent(plot(audit_counts(table)))
})

test_that("the curves draw the audit's numbers, with a panel for each cohort", {
  data <- withr::with_seed(1, within(draw_sites(sites = 10), age <- stats::runif(600, 5, 50)))
  audit <- audit_errors(within(data, x <- round(4 * x)), "dx", "x", c("site", "age"), cutoff = 0)
  roc <- ggplot2::layer_data(ggplot2::autoplot(audit, "roc"), 3)
  under <- vapply(split(roc, roc$PANEL), function(own) {
    sum(-diff(own$x) * (own$y[-1] + own$y[-nrow(own)]) / 2)
  }, 0)
  expect_equal(unname(under), tidy(audit, "auc")$estimate[-1])
  expect_setequal(drawn_layer(ggplot2::autoplot(audit, "curves"), "GeomRibbon")$ymax,
                  tidy(audit, "curves")$conf.high)
  benefit <- tidy(audit, "net_benefit")
  expect_setequal(drawn_layer(ggplot2::autoplot(audit, "net_benefit"), "GeomRibbon")$ymin,
                  benefit$conf.low[benefit$variable != "overall"])
})
