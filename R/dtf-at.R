# Results at given values of the covariates.

#' The combinations of values in `at`
#' @param at Named list or `NULL`. The user's argument.
#' @param model A `difkit_model`.
#' @param call Environment. The user's call.
#' @return A data frame with a column per covariate, as `covariate_values()` has them.
#' @noRd
read_at <- function(at, model, call) {
  if (!is.list(at) || length(at) == 0 || is.null(names(at)) || !has_covariates(model$design)) {
    abort("{.arg at} must be a named list of values of the fit's covariates, such as
           {.code list(age = c(20, 70))}.", "bad_argument", call)
  }
  places <- match_items(names(at), variable_names(model$design), "at", call, "covariate")
  if (prod(lengths(at)) > 1000 || any(lengths(at) == 0)) {
    abort("{.arg at} must have from 1 to 1,000 combinations of values.", "bad_argument", call)
  }
  values <- Map(read_values, at, model$design$covariates$variables[places],
                model$patterns$values[places], list(call))
  expand.grid(stats::setNames(values, variable_names(model$design)[places]), KEEP.OUT.ATTRS = FALSE)
}

read_values <- function(given, variable, observed, call) {
  if (!is.null(variable$labels)) {
    levels <- match(text_key(given), text_key(variable$labels))
    if (anyNA(levels)) {
      abort("In {.arg at}, {.field {variable$name}} must be among {.val {variable$labels}}.",
            "bad_argument", call)
    }
    return(variable$points[levels])
  }
  if (!is.numeric(given) || anyNA(given) || any(given < min(observed) | given > max(observed))) {
    abort("In {.arg at}, {.field {variable$name}} must lie from {signif(min(observed), 4)} to
           {signif(max(observed), 4)}, as in the data.", "bad_argument", call)
  }
  as.double(given)
}

find_variable <- function(design, name) {
  design$covariates$variables[[match(name, variable_names(design))]]
}

# Numbers stay, and levels get their labels.
shown_values <- function(values, variable) {
  if (is.null(variable$labels)) values else variable$labels[match(values, variable$points)]
}

#' Whose bias is in question: `NULL` for the group, or else a covariate's name
#' @param of The user's argument.
#' @param at Data frame or `NULL`. From `read_at()`.
#' @noRd
read_source <- function(of, at, model, call) {
  group <- model$data$group_name
  if (is.null(of)) {
    return(if (is.null(group)) c(names(at), variable_names(model$design))[1])
  }
  check_string(of, call = call)
  choices <- c(variable_names(model$design), group)
  name <- choices[match_items(of, choices, "of", call, "group or covariate")]
  if (!identical(name, group)) name
}

# The covariate's usual values join any others that were given.
with_usual_values <- function(at, variable) {
  if (variable$name %in% names(at)) {
    return(at)
  }
  usual <- stats::setNames(list2DF(list(setdiff(variable$points, variable$typical))), variable$name)
  if (is.null(at)) usual else merge(usual, at, by = NULL)
}

#' One table from those at each row of `at`, with its columns after `group`
#' @param table_at Function from a named list of values to a table.
#' @noRd
stack_at <- function(model, at, table_at) {
  tables <- lapply(seq_len(nrow(at)), function(k) table_at(as.list(at[k, , drop = FALSE])))
  table <- stack_tables(tables)
  shown <- Map(function(values, name) {
    rep(shown_values(values, find_variable(model$design, name)), each = nrow(tables[[1]]))
  }, at, names(at))
  names(shown) <- make.unique(c(names(table), names(at)))[-seq_along(table)]
  list2DF(c(table[1], shown, table[-1]))
}

covariate_terms <- c("referral_gap", "positive_rate", "referral_ratio")

#' What a covariate's own effects on the items do at a cut-off, as from `cutoff_results()`
#' @param at Named list. A value of that covariate, and perhaps of others.
#' @param of String. Its name.
#' @noRd
covariate_cutoff <- function(model, rule, count, at, of) {
  values <- measure_covariate(model, count, at, of, core_referrals,
                              core_rule(rule, model$design))
  values <- add_ratios(values)
  table <- do.call(new_table, c(list(group = "all", term = covariate_terms),
                                summarise_draws(values, covariate_terms)))
  note <- if (!takes_whole_test(model)) "no group answered every item" else NA_character_
  add_verdicts(cbind(table, note = note), list(values), rule$margin)
}

# Each covariate at its usual values: a row for each, with the columns of `group_findings()`.
covariate_findings <- function(model, rule, count) {
  rows <- do.call(c, lapply(model$design$covariates$variables, function(variable) {
    lapply(setdiff(variable$points, variable$typical), function(value) {
      at <- stats::setNames(list(value), variable$name)
      c(covariate_cutoff(model, rule, count, at, variable$name),
        label = describe_value(value, variable))
    })
  }))
  part <- function(name) lapply(rows, `[[`, name)
  with_cutoff_findings(new_table(group = unlist(part("label"))),
                       lapply(list(table = part("table"), verdicts = part("verdicts")),
                              stack_tables))
}

# "age 70"
describe_value <- function(value, variable) {
  shown <- shown_values(value, variable)
  paste(variable$name, if (is.numeric(shown)) format_number(signif(shown, 3)) else shown)
}
