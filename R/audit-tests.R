# Tests across all of a variable's cohorts. None of them has a reference.

#' Adjust the overall tests together: those of the error rates, and apart from them those of AUCs
#' @param tests List of rows from `overall_row()`.
#' @noRd
overall_tests <- function(tests, alpha, p_adjust) {
  none <- overall_row(character(), character(), lapply(no_test, `[`, 0))
  tests <- stack_tables(c(list(none), tests))
  adjusted <- tests$p.value
  for (family in split(seq_along(adjusted), tests$term == "auc")) {
    adjusted[family] <- stats::p.adjust(adjusted[family], p_adjust)
  }
  list2DF(c(tests[1:5], list(p.adjusted = adjusted, flagged = adjusted < alpha), tests[6]))
}

overall_row <- function(name, term, test) {
  c(list(variable = name, term = term), test[names(no_test)])
}

no_test <- list(statistic = NA_real_, df = 0, p.value = NA_real_, method = "none")

#' Does a rate differ between cohorts?
#' @param events,n Matrices of clusters by cohorts.
#' @param test Function of the cohorts' totals of both, for independent people.
#' @noRd
test_cohorts <- function(events, n, test = test_rates) {
  kept <- colSums(n) > 0 & !is_lone(n)
  if (sum(kept) < 2) {
    return(no_test)
  }
  events <- events[, kept, drop = FALSE]
  n <- n[, kept, drop = FALSE]
  result <- test(colSums(events), colSums(n))
  if (nrow(n) == 1 || !isTRUE(result$statistic > 0)) {
    return(result)
  }
  pooled <- sum(events) / sum(n)
  means <- means_about_pooled(cluster_means(events, n), pooled * (1 - pooled) / colSums(n))
  allow_for_clusters(result, means)
}

allow_for_clusters <- function(test, whitened) {
  test$p.value <- max(test$p.value, rao_scott_p(test$statistic, whitened))
  replace(test, "method", paste0(test$method, ", allowing for clusters"))
}

# Pearson's test where every expected count reaches 5 in several cohorts, and else Fisher's.
test_rates <- function(events, n) {
  test <- test_prevalence(events, n)
  pooled <- sum(events) / sum(n)
  if (length(n) > 2 && min(n) * min(pooled, 1 - pooled) >= 5) {
    return(test)
  }
  p <- if (is.na(test$statistic)) {
    1
  } else if (length(n) == 2) {
    fisher_p(events[1], n[1], events[2], n[2])
  } else {
    core_fisher_p(events, n)
  }
  replace(test, c("p.value", "method"), list(p, prevalence_methods$method[["exact"]]))
}

# The p-value of fisher.test(), without its search for the odds ratio. Tables much further out than
# the observed one add nothing, and past 40 standard deviations a double cannot hold their chance.
fisher_p <- function(events, n, other_events, other_n) {
  drawn <- events + other_events
  mean <- drawn * n / (n + other_n)
  sd <- sqrt(mean * other_n * (n + other_n - drawn)) / (n + other_n)
  reach <- min(2 * abs(events - mean) + 8 * sd + 30, 40 * sd + 400)
  tables <- seq(max(0, drawn - other_n, floor(mean - reach)), min(drawn, n, mean + reach))
  chances <- stats::dhyper(tables, n, other_n, drawn)
  min(sum(chances[chances <= stats::dhyper(events, n, other_n, drawn) * (1 + 1e-7)]), 1)
}

prevalence_test <- function(tally) {
  c(list(variable = tally$name),
    test_cohorts(tally$cases, tally$cases + tally$non_cases, test_prevalence))
}

# Each `method` that an audit's table may give, and the `test` that it stands for.
prevalence_methods <- list(
  method = c(exact = "Fisher's exact test", pearson = "Pearson's chi-square",
             sparse = "Pearson's chi-square, rough with so few people"),
  test = c("Fisher's exact test", "Pearson's chi-square", "Pearson's chi-square")
)

test_prevalence <- function(cases, n) {
  observed <- cbind(cases, n - cases)
  expected <- outer(n, colSums(observed)) / sum(n)
  df <- length(n) - 1
  if (df == 0 || any(expected == 0)) {
    return(list(statistic = NA_real_, df = df, p.value = NA_real_, method = "none"))
  }
  methods <- prevalence_methods$method
  statistic <- sum((observed - expected)^2 / expected)
  if (df == 1 && any(expected < 5)) {
    p <- fisher_p(cases[1], n[1], cases[2], n[2])
    return(list(statistic = statistic, df = df, p.value = p, method = methods[["exact"]]))
  }
  sparse <- any(expected < 1) || mean(expected < 5) > 0.2
  list(statistic = statistic, df = df, p.value = stats::pchisq(statistic, df, lower.tail = FALSE),
       method = methods[[if (sparse) "sparse" else "pearson"]])
}
