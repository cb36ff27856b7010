#' A report's section on the covariates
#' @param fit A `difkit_fit` with covariates and results.
#' @noRd
covariate_section <- function(fit) {
  found <- fit$results$covariates
  shown <- found$items[found$items$flagged %in% TRUE | has_size(found$items$size), ]
  figures <- lapply(variable_names(fit$design)[!is_equal_by_assumption(fit)], function(name) {
    figure <- autoplot.difkit_model(fit, "covariates", draws = own_draws(fit), covariate = name)
    report_figure(figure, sprintf("The gap against %s.", name), figure_height(fit, "covariates"))
  })
  report_section(
    "The covariates",
    change_table(found$trait, "How the trait's mean changes with each covariate, in SDs."),
    change_table(shown, paste(
      "How an item's log-odds change at the same trait level, where it is flagged or has a size.",
      "The test covers the item's slope too. The size goes by the change in trait SDs."
    ), Item = shown$item, "Adjusted p" = p_cells(shown$p.adjusted),
    "Trait SDs" = format_fixed(shown$standardised), Size = shown$size),
    do.call(c, figures)
  )
}

#' The whole change between each row's two values
#' @param rows Data frame. From `covariate_effects()`.
#' @param caption String.
#' @param ... Further columns. `Item` comes first.
#' @noRd
change_table <- function(rows, caption, ...) {
  is_number <- is.na(rows$level)
  whole <- function(x) fixed_cells(x * ifelse(is_number, rows$to - rows$from, 1), 2)
  values <- interval_cells(rows$from, rows$to, function(x) format_number(signif(x, 3)))
  table <- new_table(
    Covariate = rows$covariate, Values = ifelse(is_number, values, rows$level),
    Change = whole(rows$estimate),
    "95% interval" = interval_cells(rows$conf.low, rows$conf.high, whole), ...
  )
  if (!all(is_number)) caption <- paste(caption, "A level is compared with the first.")
  report_table(table[order(names(table) != "Item")], caption,
               c("Change", "95% interval", "Adjusted p", "Trait SDs"))
}
