max_draws <- 1e5

check_draws <- function(draws, call = parent.frame()) {
  check_number(draws, 0, max_draws, whole = TRUE, call = call)
  if (draws > 0 && draws < 20) {
    abort("{.arg draws} must be 0, or at least 20 for an interval.", "bad_argument", call)
  }
}

check_comparable <- function(x, call = parent.frame()) {
  check_anchored(x, "x", call)
  if (!is_usable(x)) {
    abort("{status_note(x)}", "not_converged", call)
  }
}

#' Draws of the calibration, one per column
#'
#' A fit keeps its draws, so that all its intervals and plots agree. There are none when every item
#' is a known anchor: the groups' curves are then equal by assumption, not by evidence. A matrix
#' with no columns means that drawing failed.
#' @param model A `difkit_model`.
#' @param draws Integer. How many.
#' @param any_number Logical. Will the fit's own draws do, however many?
#' @param call Environment. The user's call.
#' @noRd
parameter_draws <- function(model, draws, any_number = FALSE, call = parent.frame()) {
  check_draws(draws, call)
  kept <- model[["draws"]]
  if (!is.null(kept) && (any_number || ncol(kept) == draws)) {
    return(kept)
  }
  if (draws == 0 || is_equal_by_assumption(model)) {
    return(NULL)
  }
  if (reselects(model)) draw_with_selection(model, draws) else draw_from(model, draws)
}

draw_from <- function(model, draws, prices = list()) {
  core_draws(model, prices, draws, canonical_order(model), draw_seed(), core_runtime("Drawing"))
}

draw_with_selection <- function(model, draws) {
  drawn <- draw_from(separate_fits(model), draws, draw_prices(model))
  if (draws_miss_model(drawn, model)) drawn[, 0] else drawn
}

# Items that the search was wrong to keep as anchors leave them in every draw.
draw_prices <- function(model) {
  overruled <- model$design$items %in% model$selection$overruled
  lapply(anchor_prices(model$design, drawn = TRUE), replace, overruled, 1e-6)
}

reselects <- function(model) {
  identical(model$selection$method, "subset")
}

is_equal_by_assumption <- function(model) {
  !reselects(model) && all(model$is_anchor | !is.na(model$design$obstacle))
}

# The selection's own fits serve unless the model was given other options.
separate_fits <- function(model) {
  fit_unless_known(study_of(model), logical(length(model$is_anchor)), model$selection$separate)
}

# In a group with few people for its items, the separate fit is too far from normal to draw from:
# the draws then put the group's mean or SD nowhere near the model's.
draws_miss_model <- function(draws, model) {
  places <- which(row(model$calibration) %in% link_rows(model$design) & col(model$calibration) > 1)
  above <- rowMeans(draws[places, , drop = FALSE] > model$calibration[places])
  any(above < 0.005 | above > 0.995)
}

# The free parameters by group and item name, so that the draws do not depend on the data's layout.
canonical_order <- function(model) {
  design <- model$design
  by_name <- function(names) order(enc2utf8(names), method = "radix")
  rows <- order(order(by_name(design$items))[item_of_row(design)])
  rows <- c(rows, seq(length(rows) + 1, nrow(model$index)))
  places <- unique(as.integer(model$index[rows, c(1, 1 + by_name(design$groups[-1]))]))
  places[!is.na(places)]
}

#' One of the core's measures, at the estimates and in each draw
#'
#' Rows run through each focal group's values in turn. The estimate gets a very fine grid; the draws
#' get one whose error is small beside their spread.
#' @param model A `difkit_model`.
#' @param name String. A measure in `src/bridge/dtf.cpp`.
#' @param draws Matrix or `NULL`. From `parameter_draws()`.
#' @param at Numeric. The measure's argument.
#' @noRd
measure <- function(model, name, draws, at = numeric()) {
  runtime <- core_runtime("Comparing the groups")
  apply_to <- function(calibrations, nodes) {
    core_measure(model, calibrations, name, as.double(at), nodes, runtime)
  }
  nodes <- max(model$nodes) + if (name == "cutoff") 16L else 0L
  list(
    estimate = drop(apply_to(matrix(model$calibration), 1000L)),
    draws = if (length(draws) > 0) apply_to(draws, nodes)
  )
}

#' Estimates with percentile intervals, widened if need be to hold the estimate
#' @param values List. From `measure()`.
#' @param rows Integer. The values to summarise.
#' @param scale Numeric. Their units.
#' @param level Number. The intervals' coverage.
#' @noRd
summarise_draws <- function(values, rows = seq_along(values$estimate), scale = 1, level = 0.95) {
  estimate <- values$estimate[rows]
  spread <- vapply(rows, function(row) {
    if (is.null(values$draws)) rep(NA_real_, 3) else draw_spread(values$draws[row, ], level)
  }, numeric(3))
  z <- ifelse(estimate == 0, 0, estimate / spread[1, ])
  list(
    estimate = scale * estimate, std.error = scale * spread[1, ],
    conf.low = scale * pmin(spread[2, ], estimate), conf.high = scale * pmax(spread[3, ], estimate),
    p.value = replace(2 * stats::pnorm(-abs(z)), is.na(spread[1, ]), NA)
  )
}

draw_spread <- function(draws, level) {
  tails <- c(1 - level, 1 + level) / 2
  ends <- c(floor((length(draws) + 1) * tails[1]), ceiling((length(draws) + 1) * tails[2]))
  ends <- pmin(pmax(ends, 1), length(draws))
  c(stats::sd(draws[is.finite(draws)]), sort.int(draws, partial = ends)[ends])
}

# Why a table has no intervals, if that is not by the user's choice.
interval_note <- function(model, draws) {
  if (is_equal_by_assumption(model)) {
    "every item is an anchor, so the groups are equal by assumption"
  } else if (identical(ncol(draws), 0L)) {
    "a group is too small for an interval that allows for the choice of anchors"
  } else {
    NA_character_
  }
}
