#' How precisely the test measures, at each trait level
#'
#' Fisher's information in the answers to all items that are modelled in a group, and the standard
#' error of measurement, `1 / sqrt(information)`. Unlike the standard errors of
#' [predict()][predict.difkit_model], it owes nothing to the trait's density. Covariates are at
#' their means. A subscale's information is less what its own factor takes of it, which is an
#' approximation.
#'
#' @param x A result of [fit_irt()] or [fit_dif()]. For `plot()`, a result of `test_information()`.
#' @param at Numeric. Trait levels, on the reference group's scale; in a model with no anchors, on
#'   each group's own.
#' @param object A result of `test_information()`.
#' @param ... Unused.
#' @return A data frame with `group`, `theta`, `information` and `std.error`. `autoplot()` returns a
#'   ggplot, and `plot()` draws it.
#' @export
#' @examples
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", draws = 0)
#' test_information(fit, at = -1:2)
#' plot(test_information(fit))
test_information <- function(x, at = seq(-4, 4, by = 0.05)) {
  x <- as_reported(read_model(x))
  check_trait_levels(at %||% numeric())
  information <- core_test_information(x, as.double(at))
  table <- new_table(
    group = x$design$groups[col(information)], theta = as.double(at),
    information = c(information), std.error = 1 / sqrt(c(information))
  )
  structure(table, class = c("difkit_information", class(table)), simulated = x$data$simulated,
            group_name = x$data$group_name)
}
