#' The population from which a power study draws its samples
#'
#' @param x A `difkit_model` with anchors.
#' @param parameters Named list. Arguments of `simulate_responses()`, without `n`.
#' @param groups Integer. How many.
#' @param call Environment. The user's call.
#' @return A list.
#' * `items`, `groups`: names. `shares`: of the groups. `values`: each item's scores.
#'   `summed`: for each item, is it in the total?
#' * `lowest`, `unit`: samples hold points from 0, and a total is `lowest + unit * points`.
#' * `biased`: for each item, do its parameters differ between the groups? From a model, is it
#'   no anchor, or one that differs all the same?
#' * `parameters`: for `simulate_responses()`.
#' * From a model, for each group: `traits` (levels and their chances), and `outcomes` (how each
#'   item's categories become points, and how often it is skipped).
#' @noRd
given_population <- function(parameters, groups, call) {
  sets <- read_item_parameters(parameters$a, parameters$b, groups, parameters$model, call)
  items <- names(sets[[1]]$a) %||% paste0("item", seq_along(sets[[1]]$a))
  thresholds <- do.call(pmax, lapply(sets, function(set) rowSums(!is.na(set$b))))
  biased <- vapply(seq_along(items), function(j) {
    own <- lapply(sets, function(set) as.double(stats::na.omit(c(set$a[j], set$b[j, ]))))
    length(unique(own)) > 1
  }, NA)
  parameters$a <- lapply(sets, function(set) unname(set$a))
  list(
    items = items, groups = default_labels(groups), shares = rep(1, groups),
    values = lapply(thresholds, seq, from = 0), summed = rep(TRUE, length(items)), lowest = 0,
    unit = 1, biased = biased, parameters = parameters
  )
}

fitted_population <- function(x) {
  x <- as_reported(x)
  design <- x$design
  groups <- seq_along(design$groups)
  located <- core_difficulties(x, x$estimates$calibration)
  guessed <- term_rows(design, "guessing")
  # An item that is not modelled in a group takes no notice of the category that is drawn for it.
  located[!design$modelled[item_of_row(design), ]] <- 1
  slopes <- slope_rows(design)
  list(
    items = design$items, groups = design$groups, shares = x$data$n, values = design$values,
    summed = design$summed, lowest = total_range(design)[1], unit = design$unit,
    biased = !anchor_flags(x) | (if (has_posterior(x)) test_dif(x)$flagged %in% TRUE else FALSE),
    parameters = list(
      a = lapply(groups, function(g) located[slopes, g]),
      b = lapply(groups, function(g) {
        threshold_matrix(located[term_rows(design, "intercept"), g], design$categories - 1)
      }),
      guessing = replace(numeric(length(slopes)), item_of_row(design)[guessed],
                         apply(located[guessed, , drop = FALSE], 1, min)),
      model = if (design$partial_credit) "gpcm" else "graded", subscales = modelled_sets(design),
      s = specific_slopes(x)
    ),
    traits = fitted_traits(x), outcomes = lapply(groups, fitted_outcomes, x)
  )
}

# Linked groups share them, but a group has 0 for an item that it lacks.
specific_slopes <- function(x) {
  rows <- term_rows(x$design, "specific")
  items <- x$design$layout$item[rows]
  first <- max.col(x$design$modelled[items, , drop = FALSE], "first")
  replace(numeric(length(x$design$items)), items, x$estimates$calibration[cbind(rows, first)])
}

threshold_matrix <- function(thresholds, counts) {
  b <- matrix(NA_real_, length(counts), max(counts))
  replace(b, cbind(rep(seq_along(counts), counts), sequence(counts)), thresholds)
}

# The levels lie so close together that the trait is as good as continuous.
fitted_traits <- function(x) {
  densities <- core_densities(as_reported(x), 1000L)
  links <- group_traits(x)
  lapply(seq_len(nrow(links)), function(g) {
    list(levels = links$mean[g] + links$sd[g] * densities$nodes, chances = densities$weights[, g])
  })
}

fitted_outcomes <- function(group, x) {
  Map(function(outcomes, tally) {
    c(outcomes, skipped = 1 - sum(tally[group, ]) / x$data$n[group])
  }, core_outcomes(x, group), x$design$tallies)
}

#' One sample, with the columns `item1`, `item2`, ... and `group`
#'
#' Items are ordered factors, so that the reader takes a rare answer for an answer.
#' @param population List. From `given_population()` or `fitted_population()`.
#' @param sizes Integer. People per group.
#' @noRd
draw_sample <- function(population, sizes) {
  theta <- unlist(Map(function(trait, size) {
    sample(trait$levels, size, replace = TRUE, prob = trait$chances)
  }, population$traits, sizes[seq_along(population$traits)]))
  data <- do.call(simulate_responses, c(list(n = sizes, theta = theta), population$parameters))
  for (j in seq_along(population$items)) {
    points <- data[[j]]
    if (!is.null(population$outcomes)) {
      outcomes <- lapply(population$outcomes, `[[`, j)
      points <- unlist(Map(draw_points, split(points, data$group), outcomes), use.names = FALSE)
    }
    levels <- as.character(0:max(points, 1, na.rm = TRUE))
    data[[j]] <- structure(points + 1L, levels = levels, class = c("ordered", "factor"))
  }
  data
}

# An outcome whose category is `NA` occurs whatever the category.
draw_points <- function(categories, outcomes) {
  points <- outcomes$points[match(categories, outcomes$category)]
  for (category in unique(outcomes$category[outcomes$share < 1 | is.na(outcomes$category)])) {
    people <- which(categories == category | is.na(category))
    own <- which(outcomes$category %in% category)
    drawn <- sample.int(length(own), length(people), replace = TRUE, prob = outcomes$share[own])
    points[people] <- outcomes$points[own[drawn]]
  }
  if (outcomes$skipped > 0) points[stats::runif(length(points)) < outcomes$skipped] <- NA
  points
}
