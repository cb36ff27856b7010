# What a user can see of a result. tools/fixtures/saved-classes.R records it under difkit 0.1.0.

# The arguments with which `tidy()` and `autoplot()` show all that a class holds.
saved_views <- list(
  difkit_classical = list(tidy = NA),
  difkit_description = list(tidy = NA, glance = NA),
  difkit_dimensionality = list(tidy = NA, glance = NA, plot = NA),
  difkit_information = list(plot = NA),
  difkit_importance = list(plot = NA),
  difkit_tree = list(tidy = NA, glance = NA, plot = NA),
  difkit_forest = list(tidy = NA, glance = NA, plot = NA),
  difkit_comparison = list(tidy = c("rates", "skill", "tuning", "cohorts"), glance = NA,
                           plot = c("rates", "shares")),
  difkit_audit = list(tidy = c("rates", "overall", "cohorts", "shares", "prevalence", "pair"),
                      glance = NA, plot = c("rates", "shares", "cohorts", "cutoffs"))
)

each_view <- function(x, kind, show) {
  lapply(saved_views[[class(x)[1]]][[kind]], function(view) {
    if (is.na(view)) show(x) else show(x, view)
  })
}

shown_by <- function(x) {
  withr::local_options(width = 80)
  list(
    printed = utils::capture.output(print(x)),
    tidy = each_view(x, "tidy", tidy), glance = each_view(x, "glance", glance),
    plotted = each_view(x, "plot", function(...) Filter(is.numeric, ggplot2::autoplot(...)$data))
  )
}

reported_by <- function(audit) {
  blocks <- asNamespace("difkit")$audit_report(audit)$blocks
  lapply(blocks, function(block) {
    list(text = sub("written by difkit .*", "", block$text), cells = block$cells)
  })
}
