# Here `runs` holds each classifier's verdicts in each repeat of the cross-validation.

#' Accuracy and error rates of each classifier, and their paired contrasts with the first one's
#' @param runs Named list of logical matrices, people by repeats.
#' @param variable List from `with_cohort_cells()`.
#' @param people List with each person's `is_case`.
#' @param alpha Number.
#' @return A row for each term, classifier and shown cohort, in that order.
#' @noRd
paired_rates <- function(runs, variable, people, alpha) {
  errors <- lapply(runs, `!=`, people$is_case)
  sums <- function(events) cohort_moments(variable, rowMeans(events))
  wrong <- lapply(errors, sums)
  both <- lapply(errors, function(own) sums(own & errors[[1]]))
  gains <- lapply(errors, function(own) {
    apply(errors[[1]] - own, 2, cohort_moments, variable = variable)
  })
  stack_tables(lapply(c("accuracy", "fnr", "fpr"), function(term) {
    n <- of_term(wrong[[1]], term, "n")
    stack_tables(Map(function(own, both, gains, name) {
      own <- of_term(own, term)
      only <- lapply(list(of_term(wrong[[1]], term), own), `-`, of_term(both, term))
      if (term == "accuracy") only <- rev(only)
      contrast <- clustered_contrast(only[[1]], only[[2]], n, alpha, spread_of_gains(gains, term))
      do.call(new_table, c(
        list(variable = variable$name, cohort = variable$labels[variable$shown], classifier = name,
             term = term),
        clustered_rates(if (term == "accuracy") n - own else own, n, alpha),
        lapply(contrast, replace, name == names(runs)[1] | colSums(n) == 0 | is_lone(n), NA)
      ))
    }, wrong, both, gains, names(runs)))
  }))
}

# From `cohort_moments()`, the sums over the people whom a term counts.
of_term <- function(sums, term, part = "sum") {
  Reduce(`+`, lapply(sums[c(term != "fnr", term != "fpr")], `[[`, part))
}

# For each cohort, the variance over the repeats of the number of errors that are saved.
spread_of_gains <- function(gains, term) {
  saved <- do.call(cbind, lapply(gains, function(sums) colSums(of_term(sums, term))))
  rowSums((saved - rowMeans(saved))^2) / max(ncol(saved) - 1, 1)
}

# `paired_contrast()` for matrices of clusters by cohorts.
clustered_contrast <- function(first, second, n, alpha, between) {
  error <- if (nrow(n) > 1) cluster_error(cluster_means(first - second, n))
  paired_contrast(pmax(colSums(first), 0), pmax(colSums(second), 0), colSums(n), alpha, between,
                  error)
}

#' McNemar's exact test and an interval, from the two kinds of disagreement among n people
#'
#' The counts are means over the repeats. Their variance is that within one cross-validation plus
#' that `between` them: more repeats steady the result, and add no evidence. Adding one to each
#' count keeps the interval's coverage when they are few.
#' @param error List from `cluster_error()`, or `NULL`.
#' @noRd
paired_contrast <- function(first, second, n, alpha, between = 0, error = NULL) {
  difference <- (first - second) / n
  gap <- (first - second) / (n + 2)
  variance <- ((first + second + 2 + between) / (n + 2) - gap^2) / (n + 2)
  reach <- stats::qnorm(1 - alpha / 2) * sqrt(variance)
  # The binomial's tail, for counts that need not be whole.
  worth <- 1 / (1 + between / pmax(first + second, 1e-9))
  p <- pmin(2 * stats::pbeta(0.5, worth * pmax(first, second), worth * pmin(first, second) + 1), 1)
  if (!is.null(error)) {
    reach <- reach * widening(error, variance, alpha)
    p <- clustered_p(p, difference, error)
  }
  list(difference = difference, difference.low = pmax(gap - reach, -1),
       difference.high = pmin(gap + reach, 1), p.value = p)
}

# Holm's adjustment, within each of the `families`.
adjust_within <- function(table, families) {
  table$p.adjusted <- stats::ave(table$p.value, families, FUN = stats::p.adjust)
  table
}

# The table for everyone, in which the learners' tests of each term are adjusted together.
overall_rates <- function(runs, everyone, people, alpha) {
  rates <- paired_rates(runs, everyone, people, alpha)[-(1:2)]
  adjust_within(rates, paste(rates$term, rates$classifier %in% learner_names))
}

# In cohorts, the tests of accuracy are adjusted together, and so are those of the error rates.
within_cohorts <- function(runs, variables, people, alpha) {
  rates <- stack_tables(lapply(variables, function(x) paired_rates(runs, x, people, alpha)))
  adjust_within(rates, rates$term == "accuracy")
}

# Youden's index is 0 for any guess. Accuracy is not: calling everyone a non-case can score well.
# In cross-validation two look-alikes predict each other, so a chance likeness counts twice. That
# doubles the variance of a flexible learner's index on noise, so its people count as halves.
skill_table <- function(runs, everyone, alpha) {
  stack_tables(Map(function(verdicts, name) {
    positives <- lapply(cohort_moments(everyone, rowMeans(verdicts)), function(x) {
      wider <- max(rate_widening(x$sum, x$n, alpha), if (name %in% learner_names) sqrt(2))
      wilson(sum(x$sum), sum(x$n), alpha, wider)
    })
    gap <- rate_difference(positives$non_cases, positives$cases)
    list(classifier = name, estimate = gap$difference, conf.low = gap$difference.low,
         conf.high = gap$difference.high)
  }, runs, names(runs)))
}

#' What is concluded of each classifier's accuracy
#'
#' Where the rule has a score, a learner is more accurate only if it beats both the rule and the
#' score at its tuned cut-off. Its row is the contrast that is harder to win.
#' @param comparison List with `rates`, `skill`, `alpha` and perhaps `against_score`.
#' @noRd
judge_classifiers <- function(comparison) {
  contrasts <- function(rates, against) {
    rows <- rates[rates$term == "accuracy" & !is.na(rates$p.value), ]
    list2DF(c(rows["classifier"], list(against = rep(against, nrow(rows))),
              rows[c(difference_columns, "p.value", "p.adjusted")]))
  }
  rows <- stack_tables(c(list(contrasts(comparison$rates, "rule")), if (has_rival(comparison)) {
    list(contrasts(comparison$against_score, "score"))
  }))
  wins <- rows$difference < 0 & rows$p.adjusted < comparison$alpha
  rows <- rows[order(as_levels(rows$classifier), wins, -rows$difference), ]
  rows <- rows[!duplicated(rows$classifier), ]
  skill <- comparison$skill
  verdict <- ifelse(rows$difference < 0, "more accurate", "less accurate")
  verdict[rows$p.adjusted >= comparison$alpha] <- "no clear difference"
  verdict[skill$conf.low[match(rows$classifier, skill$classifier)] <= 0] <- "no clear skill"
  list2DF(c(rows, list(verdict = verdict)))
}

has_rival <- function(comparison) {
  !is.null(comparison[["against_score"]])
}

tuning_table <- function(tunings) {
  stack_tables(unlist(Map(function(tuning, sample) {
    Map(function(model, name) {
      settings <- model$settings
      depth <- if (settings$max_depth == .Machine$integer.max) Inf else settings$max_depth
      c(list(sample = sample, classifier = name), replace(settings[1:5], "max_depth", depth),
        list(trees = model$trees, sample_fraction = settings$sample_fraction %||% NA_real_,
             accuracy = model$accuracy))
    }, tuning, names(tuning))
  }, tunings, names(tunings)), recursive = FALSE))
}
