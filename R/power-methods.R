power_verdicts <- c(verdict_names, "failed")

#' The one constructor of a `difkit_power`
#' @param population,plan As in `run_replications()`.
#' @param n Integer. The sample sizes.
#' @param outcomes List. From `run_replications()`, running through `n` again and again.
#' @noRd
new_power <- function(population, plan, n, outcomes) {
  by_size <- unname(split(outcomes, seq_along(n)))
  stack <- function(count) stack_tables(Map(count, n, by_size, list(population)))
  new_result(list(
    items = stack(count_flags), verdicts = if (!is.null(plan$cutoff)) stack(count_verdicts),
    failures = stack(count_failures), n = n, replications = length(by_size[[1]]),
    groups = population$groups, shares = population$shares, plan = plan, simulated = TRUE
  ), "difkit_power")
}

# Values by replications, with `absent` for the replications that failed.
gather_outcomes <- function(outcomes, name, absent) {
  matrix(vapply(outcomes, function(outcome) outcome[[name]] %||% absent, absent), length(absent))
}

chance_columns <- function(events, replications) {
  chance <- wilson(events, replications, 0.05)
  error <- sqrt(chance$estimate * (1 - chance$estimate) / replications)
  c(chance["estimate"], list(std.error = error), chance[c("conf.low", "conf.high")])
}

count_flags <- function(n, outcomes, population) {
  flagged <- gather_outcomes(outcomes, "flagged", rep(NA, length(population$items)))
  do.call(new_table, c(
    list(n = n, item = population$items, biased = population$biased),
    chance_columns(rowSums(flagged, na.rm = TRUE), length(outcomes)),
    list(untested = as.integer(rowSums(is.na(flagged))))
  ))
}

count_verdicts <- function(n, outcomes, population) {
  focal <- population$groups[-1]
  verdicts <- gather_outcomes(outcomes, "verdict", rep("failed", length(focal)))
  verdicts[is.na(verdicts)] <- "failed"
  counts <- apply(verdicts, 1, function(x) table(factor(x, power_verdicts)))
  gaps <- gather_outcomes(outcomes, "gap", rep(NA_real_, length(focal)))
  do.call(new_table, c(
    list(n = n, group = focal[col(counts)], verdict = power_verdicts),
    chance_columns(c(counts), length(outcomes)),
    list(median_gap = apply(gaps, 1, stats::median, na.rm = TRUE)[col(counts)])
  ))
}

count_failures <- function(n, outcomes, population) {
  causes <- table(as.character(unlist(lapply(outcomes, `[[`, "failure"))))
  new_table(n = n, cause = as.character(names(causes)), count = as.integer(causes))
}

#' Tables and figures of a power study
#'
#' @param x,object A result of [dif_power()].
#' @param table String. `"items"`, `"verdicts"` or `"failures"`.
#' @param type String. `"items"`, `"verdicts"`, or `"both"`: side by side, if there is a cut-off.
#' @param ... Passed from `plot()` to `autoplot()`. Otherwise unused.
#' @return `tidy()` gives a data frame with the total sample size `n`. `estimate` is a share of all
#'   replications, with its Monte Carlo `std.error` and Wilson's 95% interval (`conf.low`,
#'   `conf.high`).
#' * `"items"`: the chance that each `item` is flagged. That is its power if it is `biased` (its
#'   parameters differ between the groups), and else its rate of false alarms. In a model with the
#'   default link every item differs a little, and `biased` marks those that it flags or keeps out
#'   of the anchors. `untested` counts the replications that gave the item no test.
#' * `"verdicts"`: for each focal `group`, the chance of each `verdict` of [cutoff_bias()], or of
#'   `"failed"`; they sum to 1. `median_gap` is the median estimate of the referral gap.
#' * `"failures"`: the `count` of failed replications by `cause`.
#'
#' `autoplot()` returns a ggplot, and `plot()` draws it.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6, draws = 200)
#' set.seed(1)
#' power <- dif_power(fit, n = c(1000, 4000), replications = 5)
#' tidy(power, "verdicts")
#' plot(power, type = "items")
tidy.difkit_power <- function(x, table = c("items", "verdicts", "failures"), ...) {
  check_format(x)
  table <- match_choice(table)
  if (is.null(x[[table]])) {
    abort("There are no verdicts, since {.fn dif_power} had no {.arg cutoff}.", "bad_argument")
  }
  structure(x[[table]], simulated = TRUE)
}

#' @rdname tidy.difkit_power
#' @export
print.difkit_power <- function(x, ...) {
  check_format(x)
  options <- x$plan$options
  write_paragraphs(describe_power(x))
  write_chances(
    sprintf("Chance that an item is flagged (%s < %s), by total sample size:",
            adjustment_name(options$p_adjust), options$alpha),
    list(item = x$items$item, biased = ifelse(x$items$biased, "yes", "no")), x$items
  )
  if (!is.null(x$verdicts)) {
    write_chances(
      sprintf("Chance of each verdict (positive: %s; margin: %s):", describe_rule(x$plan),
              describe_margin(x$plan$margin)),
      x$verdicts[c("group", "verdict")], x$verdicts
    )
  }
  write_notes(power_notes(x))
  invisible(x)
}

describe_power <- function(x) {
  options <- x$plan$options
  anchors <- if (is.null(options[["anchors"]])) {
    sprintf("anchors chosen in each sample (%s)", quote_text(options$anchor_method))
  } else {
    paste("the anchors", join_words(x$items$item[options$anchors], 12))
  }
  sprintf(
    "Simulated power, from %s sample%s of each size. Groups: %s. Analysis: %s trait density, %s.",
    format_count(x$replications), if (x$replications > 1) "s" else "",
    join_words(sprintf("%s (%.0f%%)", x$groups, 100 * x$shares)), options$density, anchors
  )
}

# A column per sample size.
write_chances <- function(title, labels, table) {
  cells <- split(format_fixed(table$estimate), table$n)
  names(cells) <- paste("n =", format_count(unique(table$n)))
  cat("\n")
  write_paragraphs(title)
  write_table(c(lapply(labels, `[`, table$n == table$n[1]), cells))
}

power_notes <- function(x) {
  failures <- x$failures
  largest <- x$verdicts[x$verdicts$n == max(x$n) & x$verdicts$verdict == "biased", ]
  largest <- largest[!is.na(largest$median_gap), ]
  c(
    sprintf("Monte Carlo errors are at most %s; tidy() gives each, with an interval.",
            format_fixed(0.5 / sqrt(x$replications), 3)),
    sprintf("In the largest samples, the median referral gap for group %s is %s in 1,000.",
            quote_text(largest$group), format_fixed(1000 * largest$median_gap, 0)),
    sprintf("At n = %s, %d of the samples failed (%s). Failures count as finding nothing.",
            format_count(failures$n), failures$count, failures$cause)
  )
}
