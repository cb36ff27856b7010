#' How the items and the trait change with each covariate
#'
#' With `covariates`, [fit_dif()] and [fit_irt()] do moderated nonlinear factor analysis (Bauer
#' 2017). For a person with covariates x, the trait's mean and log SD are linear in x, and so are
#' each item's slope and log-odds. An item that changes with a covariate, at the same trait level,
#' is biased by it. The group's results are then those among people with the same covariates.
#'
#' As between groups, a change in the trait can be told from a change in all items only through a
#' link. By default each covariate has a posterior of its own, in which no item is exactly fair.
#' Anchors that you name have no effect of any covariate.
#'
#' @section Covariates:
#' Numbers are continuous. Words, logicals, factors and fully labelled columns are categorical, and
#' each level needs 20 people. A formula may hold `factor()`, `ns()`, `bs()`, `poly()`, other
#' functions of a person's own values, and interactions, also with the group. The trait has mean 0
#' and SD 1 in the reference group at the covariates' means.
#'
#' People who lack a covariate are left out and counted. In a list, `missing` must name a covariate
#' to apply to it, as in `list(items = 9, age = 999)`. Covariates that are constant or collinear are
#' refused, and so is one value that lies far from all others. A fit holds people's covariates.
#'
#' @param x A result of [fit_dif()] or [fit_irt()] with `covariates` and anchors.
#' @param of String. `"items"` or `"trait"`.
#' @param alpha Number. The level at which an effect is flagged.
#' @return A data frame with a row per `item` and `covariate`, or with `of = "trait"` per covariate.
#'   A categorical covariate has a row for each `level` but the first, against which it is compared.
#' * `from`, `to`: the two values of a number that are compared, its 10th and 90th percentiles. If
#'   the effect can bend, they are those of the 10th, 50th and 90th that differ most.
#' * `estimate`, `std.error`, `conf.low`, `conf.high` (95%): what one unit more adds to the item's
#'   log-odds at trait level 0, or to the trait's mean. It is averaged from `from` to `to`, and over
#'   people's other covariates. `slope` or `log_sd`, with its standard error: the same for those.
#' * `statistic`, `df`, `p.value`: for an item, Wald's test of all its terms in the covariate, with
#'   the other anchors held. It asks whether the item is exactly fair. For the trait, the p-value is
#'   that of `estimate`.
#' * `flagged`: `p.adjusted < alpha`, after the fit's adjustment over the items.
#' * `standardised`: the whole change from `from` to `to`, in trait SDs. `size` grades it as in
#'   [item_effects()].
#' @seealso [cutoff_bias()] with `at`, `plot(fit, "covariates")`, `vignette("covariates")`.
#' @export
#' @examples
#' set.seed(1)
#' age <- round(runif(1500, 18, 80))
#' trait <- rnorm(1500, (age - 50) / 60)
#' answers <- simulate_responses(1500, rep(1.5, 8), seq(-1, 1, length.out = 8), theta = trait)
#' answers$item1 <- rbinom(1500, 1, plogis(1.5 * trait + (age - 50) / 30))
#' answers$age <- age
#' fit <- fit_dif(answers, covariates = "age", cutoff = 5)
#' covariate_effects(fit)
#' covariate_effects(fit, "trait")
#' cutoff_bias(fit, at = list(age = c(20, 70)))
covariate_effects <- function(x, of = c("items", "trait"), alpha = x$options$alpha %||% 0.05) {
  x <- read_adjusted(x)
  of <- match_choice(of)
  check_alpha(alpha)
  contrasts <- covariate_contrasts(x)
  if (of == "trait") trait_effects(x, contrasts, alpha) else effects_on_items(x, contrasts, alpha)
}

read_adjusted <- function(x, call = parent.frame()) {
  model <- read_model(x, "x", call)
  if (!has_covariates(model$design) || !model$sharing$linked) {
    abort("{.arg x} must have been fitted with {.arg covariates}, and with anchors.",
          "no_covariates", call)
  }
  check_has_results(model, call)
}

#' The pairs of values at which each covariate is compared
#' @param model A `difkit_model` with covariates.
#' @return A list with an element per row of `covariate_effects()`: the `variable`'s place, its
#'   `level`, and the pairs to choose from, as `from`, `to` and `change`, a column of the
#'   covariates' columns for each.
#' @noRd
covariate_contrasts <- function(model) {
  spec <- model$design$covariates
  shares <- model$patterns$weight / sum(model$patterns$weight)
  do.call(c, Map(function(variable, v) {
    points <- variable$points
    if (is.null(variable$labels) && sum(spec$involves[, v]) > 1) {
      points <- unique(c(points[1], variable$typical, points[2]))
    }
    means <- matrix(vapply(points, function(point) {
      drop(covariates_at(model, stats::setNames(list(point), variable$name)) %*% shares)
    }, spec$unit), ncol = length(points))
    contrast <- function(from, to) {
      list(variable = v, level = variable$labels[to], from = points[from], to = points[to],
           change = means[, to, drop = FALSE] - means[, from, drop = FALSE])
    }
    if (!is.null(variable$labels)) {
      return(lapply(seq_along(points)[-1], contrast, from = 1))
    }
    pairs <- utils::combn(length(points), 2)
    list(contrast(pairs[1, ], pairs[2, ]))
  }, spec$variables, seq_along(spec$variables)))
}

#' What a change in the covariates adds to some rows of the calibration
#' @param model A `difkit_model`.
#' @param rows Integer. The rows.
#' @param changes Matrix. For each of them, a column with the change in the covariates' columns.
#' @return Columns as from `summarise_draws()`.
#' @noRd
summarise_change <- function(model, rows, changes) {
  places <- covariate_places(model$design)
  if (has_posterior(model)) {
    draws <- Reduce(`+`, Map(function(effects, k) effects[rows, , drop = FALSE] * changes[k, ],
                             posterior_columns(model)[places], seq_along(places)))
    rownames(draws) <- rows
    return(summarise_draws(list(estimate = row_medians(draws), draws = draws, posterior = TRUE)))
  }
  free <- free_parameters(model)
  weights <- matrix(0, length(free$estimate), length(rows))
  at <- cbind(c(t(free$index[rows, places])), c(col(changes)))
  weights[at[!is.na(at[, 1]), , drop = FALSE]] <- changes[!is.na(at[, 1])]
  variance <- apply(weights, 2, function(w) {
    used <- w != 0
    if (any(used)) drop(w[used] %*% free$covariance[used, used] %*% w[used]) else NA
  })
  wald_summary(drop(free$estimate %*% weights), sqrt(variance), design_freedom(model))
}

#' One contrast's effects on the location and the spread of some items, or of the trait
#' @param contrast List. From `covariate_contrasts()`.
#' @param rows List. The calibration's rows for the `location`, and for the `spread`.
#' @param standardised Matrix. The location's change in trait SDs, by the covariates' columns.
#' @noRd
contrast_effects <- function(model, contrast, rows, standardised) {
  sizes <- standardised %*% contrast$change
  pair <- max.col(abs(replace(sizes, is.na(sizes), 0)), "first")
  is_number <- is.null(contrast$level)
  changes <- contrast$change[, pair, drop = FALSE]
  if (is_number) changes <- changes / (contrast$to - contrast$from)[pair][col(changes)]
  location <- summarise_change(model, rows$location, changes)
  spread <- summarise_change(model, rows$spread, changes)
  size <- sizes[cbind(seq_along(pair), pair)]
  do.call(new_table, c(
    list(covariate = variable_names(model$design)[contrast$variable],
         level = contrast$level %||% NA_character_,
         from = if (is_number) contrast$from[pair] else NA_real_,
         to = if (is_number) contrast$to[pair] else NA_real_),
    location,
    list(spread = spread$estimate, spread.std.error = spread$std.error, standardised = size,
         size = effect_size(location, size))
  ))
}

# No shift of the trait would move a flat item, so its log-odds are set against this slope.
least_slope <- 0.3

# The mean and SD of the trait within groups, and the size of each item's slope, over all people.
pooled_parameters <- function(model) {
  design <- model$design
  calibration <- of_groups(as_reported(model)$estimates$calibration, design)
  shares <- sum_by(model$patterns$group, length(design$groups), model$patterns$weight)
  traits <- group_traits(model)
  slopes <- (calibration[slope_rows(design), , drop = FALSE] * design$modelled) %*% shares
  list(mean = stats::weighted.mean(traits$mean, shares),
       sd = stats::weighted.mean(traits$sd, shares),
       slopes = pmax(abs(c(slopes / design$modelled %*% shares)), least_slope, na.rm = TRUE))
}

covariate_columns_of <- function(model, rows) {
  as_reported(model)$estimates$calibration[rows, covariate_places(model$design), drop = FALSE]
}

trait_effects <- function(model, contrasts, alpha) {
  rows <- list(location = term_rows(model$design, "mean"),
               spread = term_rows(model$design, "log_sd"))
  standardised <- covariate_columns_of(model, rows$location) / pooled_parameters(model)$sd
  table <- stack_tables(lapply(contrasts, contrast_effects, model = model, rows = rows,
                               standardised = standardised))
  names(table) <- sub("^spread", "log_sd", names(table))
  table$flagged <- table$p.value < alpha
  cbind(item = NA_character_, table)
}

effects_on_items <- function(model, contrasts, alpha) {
  design <- model$design
  rows <- list(location = first_intercept_rows(design), spread = slope_rows(design))
  pooled <- pooled_parameters(model)
  log_odds <- covariate_columns_of(model, rows$location) +
    pooled$mean * covariate_columns_of(model, rows$spread)
  tests <- (model$results$refits %||% refit_each_item(model))$covariates
  table <- stack_tables(lapply(contrasts, function(contrast) {
    effects <- contrast_effects(model, contrast, rows, log_odds / pooled$slopes / pooled$sd)
    effects$size[effects$estimate == 0] <- "negligible"
    own <- item_table(model, tests[[contrast$variable]], alpha,
                      model[["options"]]$p_adjust %||% "holm")
    effects$p.value <- NULL
    cbind(item = design$items, effects,
          own[c("statistic", "df", "p.value", "p.adjusted", "flagged")])
  }))
  stats::setNames(table, sub("^spread", "slope", names(table)))
}
