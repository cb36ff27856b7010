#' Accuracy and error rates of each classifier, and their paired contrasts with the rule's
#' @param verdicts Named list of logicals. The rule's come first.
#' @param is_case Logical.
#' @param alpha Number.
#' @noRd
paired_rates <- function(verdicts, is_case, alpha) {
  events <- list(
    accuracy = lapply(verdicts, `==`, is_case),
    fnr = lapply(verdicts, function(verdict) !verdict[is_case]),
    fpr = lapply(verdicts, function(verdict) verdict[!is_case])
  )
  stack_tables(Map(function(events, term) {
    n <- length(events$rule)
    only_rule <- vapply(events[-1], function(event) sum(events$rule & !event), 0)
    only_learner <- vapply(events[-1], function(event) sum(!events$rule & event), 0)
    contrasts <- paired_contrast(only_rule, only_learner, n, alpha)
    do.call(new_table, c(
      list(classifier = names(events), term = term), wilson(vapply(events, sum, 0), n, alpha),
      lapply(contrasts, function(values) c(NA, values))
    ))
  }, events, names(events)))
}

# From the two kinds of disagreement among n people. Adding one to each keeps the interval's
# coverage when they are few.
paired_contrast <- function(first, second, n, alpha) {
  gap <- (first - second) / (n + 2)
  reach <- stats::qnorm(1 - alpha / 2) * sqrt(((first + second + 2) / (n + 2) - gap^2) / (n + 2))
  p <- pmin(2 * stats::pbinom(pmin(first, second), first + second, 0.5), 1)
  list(difference = (first - second) / n, difference.low = pmax(gap - reach, -1),
       difference.high = pmin(gap + reach, 1), p.value = p, p.adjusted = stats::p.adjust(p, "holm"))
}

# Youden's index is 0 for any guess. Accuracy is not: calling everyone a non-case can score well.
# In cross-validation two look-alikes predict each other, so a chance likeness counts twice. That
# doubles the variance of a flexible learner's index on noise, so its people count as halves.
skill_table <- function(verdicts, is_case, alpha) {
  worth <- ifelse(names(verdicts) == "rule", 1, 0.5)
  positives <- function(among) {
    counts <- vapply(verdicts, function(verdict) sum(verdict[among]), 0)
    wilson(worth * counts, worth * sum(among), alpha)
  }
  gap <- rate_difference(positives(!is_case), positives(is_case))
  new_table(classifier = names(verdicts), estimate = gap$difference, conf.low = gap$difference.low,
            conf.high = gap$difference.high)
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
