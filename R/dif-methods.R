#' @rdname difkit_model
#' @export
print.difkit_fit <- function(x, ...) {
  check_format(x)
  write_paragraphs(c(dif_title(x), rbind("", dif_finding(x))))
  if (is_usable(x)) {
    cat("\n")
    write_table(item_overview(x))
  }
  write_paragraphs(c("", describe_method(x)))
  write_notes(fit_notes(x))
  invisible(x)
}

#' The item tests, with each flagged item's effect in the focal group where it is largest
#' @param fit A usable `difkit_fit`.
#' @noRd
item_overview <- function(fit) {
  tests <- fit$tests
  effects <- item_effects(fit, draws = 0)
  effects <- effects[order(-effects$unsigned), ]
  effects <- effects[match(tests$item, effects$item), ]
  described <- sprintf("%s: %s scores %s %s", effects$type, quote_text(effects$group),
                       format_fixed(abs(effects$signed)),
                       ifelse(effects$signed > 0, "lower", "higher"))
  flagged <- tests$flagged %in% TRUE
  remark <- ifelse(tests$anchor, ifelse(flagged, "anchor, yet flagged", "anchor"),
                   ifelse(flagged, described, ""))
  remark[is.na(tests$statistic)] <- "not tested"
  cbind(tests[c("item", "statistic", "df", "p.adjusted", "delta_bic")], DIF = remark)
}

#' @rdname difkit_model
#' @export
summary.difkit_fit <- function(object, ...) {
  columns <- c("item", "anchor", "statistic", "df", "p.value", "p.adjusted", "delta_bic",
               "evidence")
  without_note <- function(table) table[setdiff(names(table), "note")]
  tables <- list(
    "Groups" = group_parameters(object),
    "Item tests" = object$tests[columns],
    "Item effects, reference minus focal" = if (is_usable(object)) {
      item_effects(object, draws = 0)[c("item", "group", "type", "favours", "signed", "unsigned",
                                        "standardised")]
    },
    "Test functioning, reference minus focal" = without_note(object[["dtf"]]),
    "At the cut-off" = without_note(object$cutoff_bias)
  )
  text <- c(dif_title(object), rbind("", c(dif_finding(object), describe_method(object))))
  new_summary(text, tables[lengths(tables) > 0], fit_notes(object))
}

#' @rdname difkit_model
#' @export
tidy.difkit_fit <- function(x, ...) {
  check_format(x)
  x$tests
}

#' @rdname difkit_model
#' @export
glance.difkit_fit <- function(x, ...) {
  cbind(NextMethod(), new_table(
    anchors = length(x$anchors), flagged = sum(x$tests$flagged, na.rm = TRUE),
    practical = sum(x$tests$practical, na.rm = TRUE), rival_anchors = !is.null(x[["rivals"]])
  ))
}
