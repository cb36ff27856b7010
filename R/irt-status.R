model_status <- function(model) {
  estimates <- model$estimates
  if (!estimates$at_optimum) {
    "not converged"
  } else if (estimates$singular) {
    "singular"
  } else if (any(estimates$runaway, estimates$runaway_links)) {
    "runaway"
  } else {
    "converged"
  }
}

#' Which estimates ran away
#' @param model List. A study with the `estimates` of `core_fit()`.
#' @return A list: `runaway`, as items by groups, and `runaway_links`, one per column.
#' @noRd
find_runaways <- function(model) {
  errors <- calibration_errors(model)
  list(runaway = runaway_items(model, errors), runaway_links = runaway_links(model, errors))
}

# Short of the bound, a large estimate may still rest on a ridge that is all but flat. A covariate's
# effect counts in every group.
runaway_items <- function(model, errors) {
  design <- model$design
  size <- abs(model$estimates$calibration)
  bounds <- 0.999 * core_bounds()
  adrift <- size > 5 & errors > size
  adrift[c(slope_rows(design), first_intercept_rows(design)), covariate_places(design)] <-
    (adrift | size > bounds[["effect"]])[c(slope_rows(design), first_intercept_rows(design)),
                                         covariate_places(design)]
  adrift <- unname(rowsum(adrift[item_rows(design), , drop = FALSE] + 0, item_of_row(design),
                          na.rm = TRUE)) > 0
  sd <- exp(model$estimates$calibration[term_rows(design, "log_sd"), ])
  steep <- size[slope_rows(design), , drop = FALSE] * sd[col(adrift)] > bounds[["slope"]]
  specific <- term_rows(design, "specific")
  steep[design$layout$item[specific], ] <- steep[design$layout$item[specific], ] |
    size[specific, ] > bounds[["specific"]]
  by_covariate <- rowSums(adrift[, covariate_places(design), drop = FALSE]) > 0
  design$modelled & (of_groups(steep | adrift, design) | by_covariate)
}

runaway_links <- function(model, errors) {
  rows <- link_rows(model$design)
  size <- pmax(abs(model$estimates$calibration[rows, , drop = FALSE]), errors[rows, ], na.rm = TRUE)
  colSums(size > 0.999 * core_bounds()[names(rows)]) > 0
}

# Matrices of items by groups.
slope_table <- function(model) {
  slopes <- function(x) of_groups(x[slope_rows(model$design), , drop = FALSE], model$design)
  list(estimate = slopes(model$estimates$calibration),
       std.error = slopes(calibration_errors(model)))
}

# The standard error of each entry of the calibration; `NA` where it is fixed.
calibration_errors <- function(model) {
  index <- model$estimates$index
  array(sqrt(pmax(diag(model$estimates$covariance), 0))[index], dim(index))
}

# Can tests and intervals be built on it?
is_usable <- function(model) {
  model$estimates$at_optimum && !model$estimates$singular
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
    note_on(unlinked, paste("The link of group %s could not be estimated.", usual_causes)),
    if (is_usable(model) && !has_results(model) && !has_groups(model$design)) {
      "The covariates' links could not be estimated."
    }
  )
  if (length(notes) > 0) paste(notes, collapse = " ")
}

usual_causes <- "Too few people, or groups that barely overlap, are the usual causes."

runaway_note <- function(model) {
  design <- model$design
  items <- vapply(which(rowSums(model$estimates$runaway) > 0), function(j) {
    groups <- quote_text(design$groups[model$estimates$runaway[j, ]])
    paste0(design$items[j],
           if (!all(model$estimates$runaway[j, ])) sprintf(" (in %s)", toString(groups)))
  }, "")
  links <- model$estimates$runaway_links
  parts <- c(
    if (length(items) > 0) paste("the slope or intercept of", join_words(items)),
    note_on(quote_text(design$groups)[links[group_places(design)]], "the mean or SD of group %s"),
    note_on(design$covariate_columns[links[covariate_places(design)]], "the trait's change with %s")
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
  if (lacks_general_trait(design)) {
    return(character())
  }
  if (design$common_slope) {
    # One slope for all items cannot show it, but the starting values do.
    start <- of_groups(model$estimates$start[slope_rows(design), , drop = FALSE], design)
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
    is_sound <- is_usable(model) && has_results(model) && all(fitted_groups(model))
    warn("{status_note(model)}", if (is_sound) "runaway" else "not_converged")
  }
  model
}
