#' How a fit ended, and which estimates ran away
#' @param model List. A study with the result of `core_fit()`.
#' @noRd
model_status <- function(model) {
  errors <- calibration_errors(model)
  runaway <- runaway_items(model, errors)
  runaway_groups <- runaway_links(model, errors)
  status <- if (!model$at_optimum) {
    "not converged"
  } else if (model$singular) {
    "singular"
  } else if (any(runaway, runaway_groups)) {
    "runaway"
  } else {
    "converged"
  }
  list(status = status, converged = status == "converged", runaway = runaway,
       runaway_groups = runaway_groups)
}

# Items by groups. Short of the bound, a large estimate may still rest on a ridge that is all but
# flat.
runaway_items <- function(model, errors) {
  design <- model$design
  item <- item_of_row(design)
  size <- abs(model$calibration[seq_along(item), , drop = FALSE])
  adrift <- size > 5 & errors[seq_along(item), , drop = FALSE] > size
  sd <- exp(model$calibration[link_rows(design)[["log_sd"]], ])
  own_slopes <- size[slope_rows(design), , drop = FALSE] * rep(sd, each = length(design$items))
  at_bound <- own_slopes > 0.999 * model$bounds[["slope"]]
  design$modelled & (at_bound | unname(rowsum(adrift + 0, item, na.rm = TRUE)) > 0)
}

runaway_links <- function(model, errors) {
  rows <- link_rows(model$design)
  size <- pmax(abs(model$calibration[rows, , drop = FALSE]), errors[rows, ], na.rm = TRUE)
  colSums(size > 0.999 * model$bounds[names(rows)]) > 0
}

# Matrices of items by groups.
slope_table <- function(model) {
  rows <- slope_rows(model$design)
  list(
    estimate = model$calibration[rows, , drop = FALSE],
    std.error = calibration_errors(model)[rows, , drop = FALSE]
  )
}

# The standard error of each entry of the calibration; `NA` where it is fixed.
calibration_errors <- function(model) {
  array(sqrt(pmax(diag(model$covariance), 0))[model$index], dim(model$index))
}

# Can tests and intervals be built on it?
is_usable <- function(model) {
  model$at_optimum && !model$singular
}

status_note <- function(model) {
  lost <- if (has_results(model)) "no test across all groups" else "no tests or intervals"
  unlinked <- if (has_posterior(model) && (is_usable(model) || has_results(model))) {
    quote_text(model$design$groups[-1])[!fitted_groups(model)]
  }
  notes <- c(
    switch(model$status,
      "not converged" = paste0("The fit did not converge, so it gives ", lost, ". ", usual_causes),
      singular = paste0("The information matrix is singular: these data do not determine every ",
                        "parameter, so the fit gives ", lost, "."),
      runaway = runaway_note(model)
    ),
    note_on(unlinked, paste("The link of group %s could not be estimated.", usual_causes))
  )
  if (length(notes) > 0) paste(notes, collapse = " ")
}

usual_causes <- "Too few people, or groups that barely overlap, are the usual causes."

runaway_note <- function(model) {
  design <- model$design
  items <- vapply(which(rowSums(model$runaway) > 0), function(j) {
    groups <- quote_text(design$groups[model$runaway[j, ]])
    paste0(design$items[j], if (!all(model$runaway[j, ])) sprintf(" (in %s)", toString(groups)))
  }, "")
  parts <- c(
    if (length(items) > 0) paste("the slope or intercept of", join_words(items)),
    if (any(model$runaway_groups)) {
      paste("the mean or SD of group", join_words(quote_text(design$groups[model$runaway_groups])))
    }
  )
  paste0(
    if (has_posterior(model)) "In the item tests, the" else "The", " data set no limit on ",
    paste(parts, collapse = ", nor on "), ". Such an estimate means little and has no standard ",
    "error. The usual causes are few people or a repeated item."
  )
}

# The items whose slope is clearly negative, over all groups or in one.
opposed_items <- function(model) {
  design <- model$design
  if (design$common_slope) {
    # One slope for all items cannot show it, but the starting values do.
    start <- model$start[slope_rows(design), , drop = FALSE]
    return(design$items[drop(start %*% model$data$n) / sum(model$data$n) < -0.25])
  }
  slopes <- slope_table(model)
  z <- slopes$estimate / slopes$std.error
  pooled <- rowSums(z, na.rm = TRUE) / sqrt(pmax(rowSums(!is.na(z)), 1))
  design$items[pooled < -2 | rowSums(z < -3, na.rm = TRUE) > 0]
}

#' Every sentence that a reader of the model should see
#' @param model A `difkit_model`.
#' @noRd
model_notes <- function(model) {
  opposed <- opposed_items(model)
  c(
    model$data$notes, design_notes(model$design), status_note(model),
    if (length(opposed) > 0) {
      paste0("Running against the other items: ", join_words(opposed), ". Name any that is ",
             "worded the other way in the argument `reverse`.")
    }
  )
}

warn_opposed <- function(opposed) {
  if (length(opposed) > 0) {
    warn(c(
      "{.field {opposed}} run{?s/} against the other items.",
      i = "If {cli::qty(opposed)}{?it is/they are} worded the other way, name {?it/them} in
           {.arg reverse}."
    ), "opposed_item")
  }
}

warn_about_model <- function(model) {
  warn_opposed(opposed_items(model))
  if (!is.null(status_note(model))) {
    is_sound <- is_usable(model) && all(fitted_groups(model))
    warn("{status_note(model)}", if (is_sound) "runaway" else "not_converged")
  }
  model
}
