#' @rdname difkit_model
#' @export
print.difkit_fit <- function(x, ...) {
  fit <- read_model(x)
  write_parts(c(list(dif_title(fit)), dif_finding(fit), list(describe_method(fit))))
  write_notes(fit_notes(fit))
  invisible(x)
}

#' @rdname difkit_model
#' @export
summary.difkit_fit <- function(object, ...) {
  object <- read_model(object)
  columns <- c("item", "anchor", "statistic", "df", "p.value", "p.adjusted", "delta_bic",
               "evidence")
  without_note <- function(table) table[setdiff(names(table), "note")]
  effect_columns <- function(table) {
    shown <- c("item", "covariate", "level", "from", "to", "standardised", "p.value", "flagged",
               "size")
    Filter(function(column) !all(is.na(column)), table[intersect(shown, names(table))])
  }
  tables <- list(
    "Groups" = group_parameters(object),
    "Item tests" = object$results$tests[columns],
    "Item effects, reference minus focal" = if (has_results(object) && has_groups(object$design)) {
      effects <- item_effects(object, draws = own_draws(object))
      effects[c("item", "group", "type", "signed", "unsigned", "standardised", "flagged", "size")]
    },
    "Test functioning, reference minus focal" = without_note(object$results$dtf),
    "At the cut-off" = without_note(object$results$cutoff_bias),
    "Covariates and the trait" = effect_columns(object$results$covariates$trait[-1]),
    "Covariates and the items" = effect_columns(object$results$covariates$items)
  )
  text <- c(list(dif_title(object)), dif_finding(object), list(describe_method(object)))
  new_summary(text, tables[lengths(tables) > 0], fit_notes(object))
}

#' @rdname difkit_model
#' @export
tidy.difkit_fit <- function(x, ...) {
  read_model(x)$results$tests
}

#' @rdname difkit_model
#' @export
glance.difkit_fit <- function(x, ...) {
  x <- read_model(x)
  cbind(NextMethod(), new_table(
    anchors = length(x$anchors), flagged = sum(x$results$tests$flagged, na.rm = TRUE),
    practical = sum(x$results$tests$practical, na.rm = TRUE), rival_anchors = has_rival_links(x)
  ))
}
