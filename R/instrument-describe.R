#' Describe items and totals by group
#'
#' The first table of a paper: how often each item is endorsed, the mean and spread of the total,
#' the share who screen positive, and reliability, for each group. Differences here mix bias with
#' true differences in the trait; [fit_dif()] tells them apart.
#'
#' Item means use everyone who answered the item. All that rests on the total uses the people who
#' answered every item. Weights apply to every figure but the numbers of people.
#'
#' @inheritParams difkit_data
#' @param cutoff Number or `NULL`. The lowest total that is positive.
#' @param x The result of `describe_items()`.
#' @param ... Not used.
#' @return An object of class `difkit_description`.
#' * `tidy()` has a row per `item` and `group`: `n` people who answered, `mean`, `sd`, `endorsed`
#'   (the share who gave the higher of two answers; `NA` for longer scales) and `item_rest` (the
#'   correlation with the sum of the other items).
#' * `glance()` has a row per `group`: `n` people, `n_complete` who answered every item, `mean` and
#'   `sd` of the total, the share `positive` (with a cut-off), and Cronbach's `alpha`, which for
#'   binary items is KR-20.
#'
#' With clusters or strata, both tables have the design-based `std.error` of the `mean`, and
#' `glance()` has `positive.std.error`.
#'
#' A figure that the data do not define is `NA`.
#' @examples
#' set.seed(1)
#' trait <- rnorm(300)
#' simulated <- data.frame(q = sapply(1:6, function(j) rbinom(300, 1, plogis(2 * trait))))
#' simulated$sex <- c("female", "male")
#' attr(simulated, "simulated") <- TRUE
#'
#' table_1 <- describe_items(simulated, "sex", cutoff = 4)
#' table_1
#' glance(table_1)
#' @export
describe_items <- function(data, group = NULL, items = NULL, cutoff = NULL, reference = NULL,
                           weights = NULL, counts = NULL, reverse = NULL, missing = NULL,
                           clusters = NULL, strata = NULL) {
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              clusters = clusters, strata = strata)
  if (!is.null(responses$survey)) {
    responses$notes <- c(responses$notes, sampling_note(responses, "Standard errors"))
  }
  cutoff <- check_cutoff(cutoff, responses$values)
  errors <- error_finder(responses)
  totals <- describe_totals(responses, cutoff, errors)
  new_result(c(
    list(items = describe_each_item(responses, totals$item_rest, errors), groups = totals$groups,
         cutoff = cutoff, weighted = !is.null(responses$weights)),
    responses[c("group_name", "left_out", "notes", "simulated")]
  ), "difkit_description")
}

# Groups by items: the sums of `mass` times each item's score to the powers 0, 1 and 2.
score_sums <- function(responses, mass) {
  groups <- length(responses$groups)
  tallies <- tally_mass(responses, mass)
  lapply(0:2, function(power) {
    matrix(unlist(Map(function(tally, x) tally %*% x^power, tallies, responses$values)), groups)
  })
}

# The sum of squares about the mean, cleared of the rounding error that a constant would leave.
centred_squares <- function(sums) {
  squares <- sums[[3]] - sums[[2]]^2 / sums[[1]]
  ifelse(sums[[1]] > 0 & squares > 1e-11 * sums[[3]], squares, 0)
}

# Unbiased under weights, as in cov.wt(); without them it divides by n - 1.
weighted_sd <- function(sums, squared_weights) {
  degrees <- 1 - squared_weights / sums[[1]]^2
  sqrt(ratio_or_na(centred_squares(sums) / sums[[1]], degrees))
}

describe_each_item <- function(responses, item_rest, errors) {
  sums <- score_sums(responses, row_mass(responses))
  squared <- if (is.null(responses$weights)) sums else score_sums(responses, row_mass(responses, 2))
  means <- ifelse(sums[[1]] > 0, sums[[2]] / sums[[1]], NA_real_)
  ends <- vapply(responses$values, binary_ends, c(0, 0), unique(unlist(responses$values)))
  item <- as.vector(col(means))
  new_table(
    item = responses$items[item], group = responses$groups,
    n = unlist(lapply(responses$tallies, rowSums)), mean = as.vector(means),
    sd = as.vector(weighted_sd(sums, squared[[1]])),
    endorsed = (as.vector(means) - ends[1, item]) / (ends[2, item] - ends[1, item]),
    item_rest = as.vector(item_rest),
    std.error = unlist(lapply(seq_along(responses$items), \(j) errors(item_scores(responses, j))))
  )
}

item_scores <- function(responses, j) {
  responses$values[[j]][as.integer(responses$codes[, j]) + 1L]
}

# A function from a value for each row to the standard error of each group's mean. Without clusters
# or strata it gives NULL, and the values are never computed.
error_finder <- function(responses) {
  sampling <- if (!is.null(responses$survey)) sampling_of(responses)
  function(values) {
    if (!is.null(sampling)) {
      core_mean_errors(values, responses$group, length(responses$groups), sampling)
    }
  }
}

# A constant item is binary when the whole test is.
binary_ends <- function(values, all_values) {
  if (length(all_values) == 2) values <- all_values
  if (length(values) == 2) range(values) else c(NA_real_, NA_real_)
}

describe_totals <- function(responses, cutoff, errors) {
  total <- 0
  for (j in seq_along(responses$values)) {
    total <- total + item_scores(responses, j)
  }
  complete <- !is.na(total)
  total[!complete] <- 0
  mass <- complete * (row_mass(responses) %||% 1)
  by_group <- unname(rowsum(cbind(
    mass, mass * total, mass * total^2, complete * (row_mass(responses, 2) %||% 1),
    complete * (responses$counts %||% 1), mass * (total >= (cutoff %||% Inf))
  ), responses$group))
  sums <- list(by_group[, 1], by_group[, 2], by_group[, 3])
  share <- function(x) ifelse(sums[[1]] > 0, x / sums[[1]], NA_real_)
  consistency <- internal_consistency(responses, mass, total, sums)
  list(item_rest = consistency$item_rest, groups = new_table(
    group = responses$groups, n = responses$n, n_complete = by_group[, 5], mean = share(sums[[2]]),
    sd = weighted_sd(sums, by_group[, 4]), positive = if (!is.null(cutoff)) share(by_group[, 6]),
    alpha = consistency$alpha, std.error = errors(replace(total, !complete, NA)),
    positive.std.error = if (!is.null(cutoff)) errors(replace(total >= cutoff, !complete, NA))
  ))
}

# Both need only each item's spread and its covariance with the total.
internal_consistency <- function(responses, mass, total, total_sums) {
  sums <- score_sums(responses, mass)
  items <- centred_squares(sums)
  totals <- centred_squares(total_sums)
  cross <- score_sums(responses, mass * total)[[2]] - sums[[2]] * total_sums[[2]] / total_sums[[1]]
  rest <- totals - 2 * cross + items
  varied <- items > 0 & rest > 1e-9 * items
  k <- ncol(items)
  list(
    alpha = ifelse(totals > 0, k / (k - 1) * (1 - rowSums(items) / totals), NA_real_),
    item_rest = ifelse(varied, (cross - items) / sqrt(abs(items * rest)), NA_real_)
  )
}

#' @rdname describe_items
#' @export
tidy.difkit_description <- function(x, ...) {
  check_format(x)$items
}

#' @rdname describe_items
#' @export
glance.difkit_description <- function(x, ...) {
  check_format(x)$groups
}

#' @export
print.difkit_description <- function(x, ...) {
  groups <- glance(x)
  binary <- identical(is.na(x$items$endorsed), is.na(x$items$mean))
  write_paragraphs(sprintf(
    "%s%s%s%s", if (binary) "Share endorsing each item" else "Mean (SD) of each item",
    if (is.null(x$group_name)) "" else paste(", by", x$group_name),
    if (x$weighted) ", weighted" else "", simulated_tag(x$simulated)
  ))
  cells <- if (binary) show_share(x$items$endorsed) else show_mean(x$items$mean, x$items$sd)
  items <- matrix(cells, ncol = nrow(groups), byrow = TRUE,
                  dimnames = list(unique(x$items$item), groups$group))
  incomplete <- any(groups$n_complete < groups$n)
  positive <- if (!is.null(x$cutoff)) {
    matrix(show_share(groups$positive), 1, dimnames = list(paste("Total of", x$cutoff, "or more")))
  }
  print(rbind(
    items, "",
    "People" = format_count(groups$n),
    "Answered every item" = if (incomplete) format_count(groups$n_complete),
    "Total: mean (SD)" = show_mean(groups$mean, groups$sd),
    error_row(groups[["std.error"]], function(x) show_figure("%.2f", x)),
    positive, error_row(groups[["positive.std.error"]], show_share),
    "Cronbach's alpha" = show_figure("%.2f", groups$alpha)
  ), quote = FALSE, right = TRUE)
  notes <- c(if (incomplete) "Totals and alpha are of the people who answered every item.", x$notes)
  write_notes(notes)
  invisible(x)
}

error_row <- function(errors, show) {
  if (!is.null(errors)) matrix(show(errors), 1, dimnames = list("  standard error"))
}

show_mean <- function(mean, sd) {
  ifelse(is.na(mean), "-", sprintf("%.2f (%s)", mean, show_figure("%.2f", sd)))
}
