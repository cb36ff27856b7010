#' The area under each cohort's ROC curve, with DeLong's intervals and tests
#' @param variable List from `with_cohort_cells()`.
#' @param people List from `audited_people()`.
#' @return A list: the `table`, and the overall `test`.
#' @noRd
compare_aucs <- function(variable, people, alpha) {
  counts <- as.double(people$counts)
  placements <- core_placements(people$score, people$is_case, variable$index,
                                length(variable$labels), counts)
  areas <- summarise_placements(cohort_moments(variable, placements, counts))
  reach <- stats::qnorm(1 - alpha / 2) * sqrt(areas$variance)
  if (!is.null(areas$jackknife)) {
    reach <- reach * widening(cluster_error(areas$jackknife), areas$variance, alpha)
  }
  base <- match(variable$reference, which(variable$shown))
  table <- do.call(new_table, c(list(
    variable = variable$name, cohort = variable$labels[variable$shown], cases = areas$n$cases,
    non_cases = areas$n$non_cases, estimate = areas$estimate,
    conf.low = pmax(areas$estimate - reach, 0), conf.high = pmin(areas$estimate + reach, 1),
    reference = variable$labels[variable$reference]
  ), delong_tests(areas, base, alpha), list(note = auc_notes(areas))))
  list(table = table, test = overall_row(variable$name, "auc", test_aucs(areas)))
}

#' @param sums List from `cohort_moments()`.
#' @return For each cohort: the `estimate`; its `variance`, which is `NA` where the placements are
#'   all alike and so say nothing of it; by class its `n` and its placements' sum of `squares` about
#'   their mean; whether it is `lone` in a cluster; and any `jackknife`.
#' @noRd
summarise_placements <- function(sums) {
  n <- lapply(sums, function(x) colSums(x$n))
  squares <- Map(function(x, n) pmax(colSums(x$squares) - colSums(x$sum)^2 / pmax(n, 1), 0), sums,
                 n)
  variance <- Reduce(`+`, Map(function(squares, n) ratio_or_na(squares, n * (n - 1)), squares, n))
  areas <- list(
    estimate = ratio_or_na(colSums(sums$cases$sum), n$cases * (n$non_cases > 0)),
    variance = replace(variance, squares$cases + squares$non_cases < 1e-12, NA), n = n,
    squares = squares, lone = is_lone(sums$cases$n) | is_lone(sums$non_cases$n)
  )
  if (nrow(sums$cases$n) > 1) {
    means <- lapply(sums, function(x) cluster_means(x$sum, x$n)[c("deviations", "loads")])
    areas$jackknife <- Map(`+`, means$cases, means$non_cases)
  }
  areas
}

# Each cohort against the reference, on Welch's degrees of freedom.
delong_tests <- function(areas, base, alpha) {
  own <- ifelse(is.na(areas$variance) & pmin(areas$n$cases, areas$n$non_cases) > 1, 0,
                areas$variance)
  variance <- own + own[base]
  variance[which(variance == 0 | seq_along(own) == base | areas$lone | areas$lone[base])] <- NA
  spread <- own^2 / (areas$n$cases + areas$n$non_cases - 1)
  df <- variance^2 / (spread + spread[base])
  gap <- replace(areas$estimate[base] - areas$estimate, base, NA)
  reach <- stats::qt(1 - alpha / 2, df) * sqrt(variance)
  p <- 2 * stats::pt(-abs(gap) / sqrt(variance), df)
  steady <- steady_variances(areas)
  p <- list(p.value = p, p.pooled = 2 * stats::pt(-abs(gap) / sqrt(steady + steady[base]), df))
  if (!is.null(areas$jackknife)) {
    error <- cluster_error(means_apart(areas$jackknife, seq_along(own), rep(base, length(own))))
    reach <- reach * widening(error, variance, alpha)
    p <- lapply(p, function(p) replace(clustered_p(p, gap, error), is.na(p), NA))
  }
  c(list(difference = gap, difference.low = gap - reach, difference.high = gap + reach), p)
}

auc_notes <- function(areas) {
  fewest <- pmin(areas$n$cases, areas$n$non_cases)
  notes <- rep(NA_character_, length(fewest))
  notes[fewest < 100] <- "DeLong's method is rough with under 100 cases or non-cases."
  notes[areas$lone] <- "The cohort's cases, or its non-cases, lie in one cluster."
  notes[is.na(areas$variance)] <- "These people say nothing of the area's variance."
  replace(notes, fewest == 0, "The cohort lacks cases or non-cases.")
}

# A small cohort that happens to have a large area also has a small variance, which makes DeLong's
# test reject too often. So the variance of its placements is pooled with all cohorts', which count
# as 100 more people. It is `NA` in a cohort that is too small to test.
steady_variances <- function(areas) {
  kept <- pmin(areas$n$cases, areas$n$non_cases) >= least_cohort & !areas$lone
  variance <- Reduce(`+`, Map(function(squares, n) {
    pooled <- sum(squares[kept]) / sum(n[kept] - 1)
    (squares + 100 * pooled) / (n - 1 + 100) / n
  }, areas$squares, areas$n))
  ifelse(kept & variance > 1e-18, variance, NA_real_)
}

test_aucs <- function(areas) {
  variance <- steady_variances(areas)
  kept <- which(!is.na(variance))
  if (length(kept) < 2) {
    return(no_test)
  }
  variance <- variance[kept]
  area <- areas$estimate[kept]
  statistic <- sum((area - stats::weighted.mean(area, 1 / variance))^2 / variance)
  df <- length(kept) - 1
  test <- list(statistic = statistic, df = df,
               p.value = stats::pchisq(statistic, df, lower.tail = FALSE),
               method = "Chi-square on pooled DeLong variances")
  if (is.null(areas$jackknife)) {
    return(test)
  }
  means <- lapply(areas$jackknife, function(x) x[, kept, drop = FALSE])
  allow_for_clusters(test, means_about_pooled(means, variance))
}
