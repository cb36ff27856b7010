max_draws <- 1e5

check_draws <- function(draws, call = parent.frame()) {
  check_number(draws, 0, max_draws, whole = TRUE, call = call)
  if (draws > 0 && draws < 20) {
    abort("{.arg draws} must be 0, or at least 20 for an interval.", "bad_argument", call)
  }
}

read_comparable <- function(x, call = parent.frame()) {
  model <- read_anchored(x, "x", call)
  if (!has_results(model)) {
    abort("{status_note(model)}", "not_converged", call)
  }
  model
}

# How many draws a fit's own tables rest on.
own_draws <- function(model) {
  if (has_posterior(model)) model[["options"]]$draws %||% 0 else ncol(model[["draws"]]) %||% 0
}

# The number that the user asked for, or else the fit's own, or else 1,000.
count_draws <- function(model, draws, call = parent.frame()) {
  if (is.null(draws)) {
    return(if (own_draws(model) > 0) own_draws(model) else 1000)
  }
  check_draws(draws, call)
  draws
}

#' Draws of the parameters
#'
#' There are none when every item is a known anchor: the groups' curves are then equal by
#' assumption, not by evidence.
#' @param model A `difkit_model`.
#' @param count Integer. How many.
#' @return `NULL`, or for each focal group a list with its columns of the calibration in `focal`,
#'   and those that the `reference` has beside it.
#' @noRd
parameter_draws <- function(model, count) {
  if (count == 0 || is_equal_by_assumption(model)) {
    return(NULL)
  }
  kept <- model[["draws"]]
  if (isTRUE(ncol(kept) == count)) {
    split_draws(model, kept)
  } else if (chooses_anchors(model)) {
    posterior_draws(model, count)
  } else {
    split_draws(model, normal_draws(model, count))
  }
}

posterior_draws <- function(model, count) {
  posterior <- if (count <= link_draws) model[["posterior"]]
  posterior <- posterior %||% new_posterior(study_of(model), max(count, link_draws))
  lapply(posterior$pairs, function(pair) {
    spaced <- round(seq(1, ncol(pair$focal), length.out = count))
    lapply(pair[c("reference", "focal")], function(draws) draws[, spaced, drop = FALSE])
  })
}

# A whole calibration in each column.
normal_draws <- function(model, count) {
  core_draws(model, count, canonical_order(model), analysis_seed, core_runtime("Drawing"))
}

split_draws <- function(model, draws) {
  of_group <- function(g) draws[col(model$calibration) == g, , drop = FALSE]
  reference <- of_group(1)
  lapply(focal_places(model), function(g) list(reference = reference, focal = of_group(g)))
}

chooses_anchors <- function(model) {
  identical(model$selection$method, "subset")
}

is_equal_by_assumption <- function(model) {
  design <- model$design
  !chooses_anchors(model) && all(model$is_anchor | !is.na(design$obstacle) | !design$summed)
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
