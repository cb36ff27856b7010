#' Item and group parameters
#'
#' Items follow `logit P(X >= k) = a * theta + d_k` (2PL and graded), or give category `k` the
#' log-odds `k * a * theta + d_k` against category 0 (partial credit). The difficulty `b_k` is the
#' trait level at which `P(X >= k)` is one half, or at which categories `k - 1` and `k` are equally
#' likely. In the 3PL, a person who would not have passed does so with the chance `g`. An item in a
#' subscale has `a * theta + s * eta` for `a * theta`, where `eta` is that subscale's factor, and
#' its difficulties are at `eta = 0`. With
#' covariates, all parameters are those at their means: see [covariate_effects()].
#'
#' With the default link of [fit_dif()], the parameters are the centre of its posterior, and their
#' standard errors and intervals allow for the link. Each focal group has a posterior of its own
#' with the reference. The reference's parameters are those beside the largest.
#'
#' @param x A result of [fit_irt()] or [fit_dif()].
#' @return A data frame. `item_parameters()` has `group`, `item`, `term` (`a`, `d`, `b`, `g`, `s`;
#'   `d1`, `b1`, ... for longer items), `estimate`, `std.error`, and the `answer`, as coded, at
#'   which a threshold is passed. A threshold that no one passed, or everyone, is infinite and has
#'   no row.
#'
#'   `group_parameters()` has each group's `n`, and the `mean` and `sd` of its trait with their
#'   standard errors, and the mean's 95% interval. These are `NA` where the parameter is fixed.
#' @export
#' @examples
#' model <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' head(item_parameters(model))
#' group_parameters(model)
item_parameters <- function(x) {
  x <- as_reported(read_model(x))
  design <- x$design
  rows <- item_rows(design)
  cells <- item_cells(design)
  calibration <- of_groups(x$estimates$calibration, design)
  located <- core_difficulties(x, calibration)
  errors <- parameter_errors(x)
  table <- new_table(
    group = design$groups[cells$group], item = design$items[cells$item],
    term = c(cells$term, sub("d", "b", cells$term)), estimate = c(calibration[rows, ], located),
    std.error = c(errors$calibration[rows, group_places(design)], errors$located),
    answer = cells$answer
  )
  slopes <- located[slope_rows(design)[item_of_row(design)], ]
  finite <- !is_endless(c(calibration[rows, ], located * slopes))
  varies <- (calibration[slope_rows(design), , drop = FALSE] != 0)[cbind(cells$item, cells$group)]
  shown <- finite & rep(varies, 2) & c(cells$term != "g", !cells$term %in% c("a", "s"))
  shown <- shown & design$modelled[cbind(cells$item, cells$group)]
  order <- order(rep(cells$group, 2), rep(cells$item, 2))
  without_row_names(table[order[shown[order]], ])
}

# The core gives an answer that has no chance the log-odds -100.
is_endless <- function(log_odds) {
  abs(log_odds) > 70
}

# The standard errors of the calibration, and of its items' rows with difficulties for intercepts.
parameter_errors <- function(model) {
  if (has_posterior(model)) posterior_errors(model) else wald_errors(model)
}

wald_errors <- function(model) {
  design <- model$design
  runaway <- model$estimates$runaway
  unsettled <- !is_usable(model) | runaway[item_of_row(design), , drop = FALSE]
  errors <- calibration_errors(model)
  errors[item_rows(design), group_places(design)][unsettled] <- NA
  errors[item_rows(design)[rowSums(unsettled) > 0], covariate_places(design)] <- NA
  errors[link_rows(design), !is_usable(model) | model$estimates$runaway_links] <- NA
  list(calibration = errors,
       located = replace(sqrt(pmax(core_difficulty_variances(model), 0)), unsettled, NA))
}

posterior_errors <- function(model) {
  columns <- posterior_columns(model)
  unfitted <- !c(has_results(model), fitted_groups(model), rep(has_results(model), length(columns)))
  errors <- function(columns) {
    sds <- do.call(cbind, lapply(columns, function(x) row_spread(x)$sd))
    replace(sds, sds < 1e-10 | unfitted[col(sds)], NA)
  }
  located <- lapply(columns[group_places(model$design)], core_difficulties, model = model)
  list(calibration = errors(columns), located = errors(located))
}

#' @rdname item_parameters
#' @export
group_parameters <- function(x) {
  x <- as_reported(read_model(x))
  rows <- link_rows(x$design)
  errors <- of_groups(parameter_errors(x)$calibration, x$design)
  groups <- group_traits(x)
  mean_error <- errors[rows[["mean"]], ]
  ends <- groups$mean + outer(mean_error, stats::qt(c(0.025, 0.975), design_freedom(x)))
  if (chooses_anchors(x) && has_results(x) && has_groups(x$design)) {
    draws <- parameter_draws(x, if (has_posterior(x)) link_draws else count_draws(x, NULL))[-1]
    spread <- row_spread(do.call(rbind, lapply(draws, function(pair) pair$focal[rows[["mean"]], ])))
    ends[-1, ] <- cbind(spread$low, spread$high) + 0 * mean_error[-1]
  }
  new_table(
    group = groups$group, n = x$data$n, mean = groups$mean, mean.std.error = mean_error,
    sd = groups$sd, sd.std.error = groups$sd * errors[rows[["log_sd"]], ],
    mean.conf.low = ends[, 1], mean.conf.high = ends[, 2]
  )
}

# Each group's trait mean and SD, without the cost of their errors.
group_traits <- function(model) {
  calibration <- of_groups(as_reported(model)$estimates$calibration, model$design)
  links <- calibration[link_rows(model$design), , drop = FALSE]
  new_table(group = model$design$groups, mean = links[1, ], sd = exp(links[2, ]))
}

without_row_names <- function(table) {
  rownames(table) <- NULL
  table
}

# What each entry of the items' rows of the calibration is, column by column.
item_cells <- function(design) {
  item <- item_of_row(design)
  kind <- design$layout$term[item_rows(design)]
  number <- design$layout$number[item_rows(design)]
  term <- paste0(c(slope = "a", intercept = "d", guessing = "g", specific = "s")[kind],
                 ifelse(kind == "intercept" & design$categories[item] > 2, number, ""))
  answer <- rep(NA_real_, length(item))
  answer[kind == "intercept"] <- unlist(Map(function(values, category, count) {
    values[match(seq_len(count - 1), category)]
  }, design$values, design$category, design$categories))
  groups <- length(design$groups)
  list(item = rep(item, groups), group = rep(seq_len(groups), each = length(item)),
       term = rep(term, groups), answer = rep(answer, groups))
}

#' A model's free parameters
#'
#' A posterior has one for each entry of the calibration that it does not fix.
#' @param model A `difkit_model`.
#' @return A list with the `design`, the `index` of each entry of the calibration, the `estimate`
#'   and its `covariance`, which is `NA` where there is no standard error.
#' @noRd
free_parameters <- function(model) {
  if (!has_posterior(model)) {
    covariance <- model$estimates$covariance
    covariance[unsettled_places(model), ] <- covariance[, unsettled_places(model)] <- NA
    return(list(design = model$design, index = model$estimates$index,
                estimate = model$estimates$free, covariance = covariance))
  }
  calibration <- model$posterior$calibration
  free <- !is.na(posterior_errors(model)$calibration) & !is_endless(calibration)
  if (model$design$common_slope) free[slope_rows(model$design)[-1], ] <- FALSE
  free[setdiff(term_rows(model$design, "intercept"), first_intercept_rows(model$design)),
       covariate_places(model$design)] <- FALSE
  draws <- do.call(rbind, posterior_columns(model))[free, , drop = FALSE]
  list(design = model$design, index = replace(array(NA, dim(free)), free, seq_len(sum(free))),
       estimate = calibration[free], covariance = stats::cov(t(draws)))
}

# The free parameters that have no standard error.
unsettled_places <- function(model) {
  unsettled <- is.na(wald_errors(model)$calibration) | !is_usable(model)
  unique(model$estimates$index[unsettled & !is.na(model$estimates$index)])
}

# Names such as "female:AQ5:a". A parameter that groups or items share drops that part.
parameter_names <- function(free) {
  design <- free$design
  term <- item_cells(design)$term[item_rows(design)]
  item <- paste0(design$items[item_of_row(design)], ":")
  item[design$common_slope & term == "a"] <- ""
  names <- c(paste0(item, term), sprintf("shape%d", seq_len(design$shape_terms)), "mean", "sd")
  first <- match(seq_along(free$estimate), free$index)
  column <- col(free$index)
  names <- names[row(free$index)[first]]
  is_effect <- column[first] %in% covariate_places(design)
  names[is_effect] <- sub(":d1$", ":d", sub("^sd$", "log_sd", names[is_effect]))
  shared <- tapply(column, free$index, function(x) any(x != x[1])) | !has_groups(design) &
    !is_effect
  prefix <- paste0(c(design$groups, design$covariate_columns)[column[first]], ":")
  paste0(ifelse(shared, "", prefix), names)
}
