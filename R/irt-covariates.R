# From covariates to the columns on which the items and the trait depend.

max_covariate_columns <- 40

#' All that turns people's covariates into columns
#' @param responses List. From `read_responses()`, with covariates.
#' @param call Environment. The user's call.
#' @return A list.
#' * `variables`: for each covariate, from `describe_variable()`.
#' * `terms` and `levels`: for `model.frame()`.
#' * `transform`: from the groups' indicators and the formula's columns to the model's.
#' * `involves`: columns by variables. `unit`: how much of the formula's column makes 1 of each.
#' @noRd
new_covariates <- function(responses, call) {
  variables <- responses$covariates
  values <- covariate_values(variables)
  weights <- row_mass(responses) %||% rep(1, length(responses$group))
  for (variable in variables) check_varies(variable$values, variable$name, call)
  spec <- list(variables = lapply(variables, describe_variable, weights), groups = responses$groups)
  data <- formula_data(spec, values, responses$group)
  spec <- c(spec, learn_terms(responses$formula, data, responses$counts, call))
  raw <- formula_columns(spec, data)
  about <- describe_columns(spec, raw, responses$group_name)
  check_columns(spec, data, raw, about$name, call)
  spec$variables <- lapply(seq_along(variables), with_formula_levels, spec, values)
  basis <- cbind(group_indicators(spec, responses$group), raw)
  c(spec, standardise_columns(basis, about, weights / sum(weights), responses$group_name, call))
}

# A number for each person and covariate: its value, or the place of its level.
covariate_values <- function(variables) {
  lapply(variables, function(variable) as.double(variable$values))
}

#' One covariate, with the values at which results are given
#' @param variable List. From `keep_covariates()`.
#' @param weights Numeric. Each row's.
#' @return A list: its `name`; the `labels` of its levels, if any; the `typical` value, which is the
#'   median or the first level; the `range` of the central 95%; and the `points` at which it is
#'   compared, which are the 10th and 90th percentiles, or all levels.
#' @noRd
describe_variable <- function(variable, weights) {
  if (is.factor(variable$values)) {
    labels <- levels(variable$values)
    return(list(name = variable$name, labels = labels, typical = 1, points = seq_along(labels) + 0))
  }
  sorted <- order(variable$values)
  shares <- cumsum(weights[sorted]) / sum(weights)
  at <- function(p) variable$values[sorted[findInterval(p - 1e-9, shares) + 1]]
  apart <- function(ends) if (ends[1] < ends[2]) ends else range(variable$values)
  list(name = variable$name, typical = at(0.5), points = apart(at(c(0.1, 0.9))),
       range = apart(at(c(0.025, 0.975))))
}

# Numbers that the formula uses only as a factor are compared level by level.
with_formula_levels <- function(v, spec, values) {
  variable <- spec$variables[[v]]
  symbol <- variable_symbols(spec$variables)[v]
  if (any(sprintf(c("factor(%s)", "as.factor(%s)"), symbol) %in% names(spec$levels)) &&
        is.null(variable$labels)) {
    points <- sort(unique(values[[v]]))
    variable <- list(name = variable$name, labels = format_number(points), typical = points[1],
                     points = points, coded = TRUE)
  }
  variable
}

check_varies <- function(values, name, call) {
  if (all(values == values[1])) {
    abort("The covariate {.field {name}} is the same for everyone who is analysed.",
          "constant_covariate", call)
  }
}

formula_data <- function(spec, values, group) {
  as_factor <- function(x, count) {
    structure(as.integer(x), levels = sprintf(".l%d.", seq_len(count)), class = "factor")
  }
  columns <- Map(function(x, variable) {
    if (is.null(variable$labels) || isTRUE(variable$coded)) x else
      as_factor(x, length(variable$labels))
  }, values, spec$variables)
  names(columns) <- variable_symbols(values)
  list2DF(c(columns, list(.group = as_factor(group, length(spec$groups)))))
}

# Splines are found without being attached. A saved fit can hold no other environment.
in_splines <- function(formula) {
  environment(formula) <- environment(splines::ns)
  formula
}

# Knots and the like are placed as if each counted person had a row.
learn_terms <- function(formula, data, counts, call) {
  if (!is.null(counts)) {
    data <- data[rep(seq_along(counts), ceiling(counts * min(1e6 / sum(counts), 1))), ]
  }
  formula <- in_splines(stats::as.formula(call("~", call("+", formula, 1))))
  frame <- tryCatch(stats::model.frame(formula, data, na.action = NULL), error = function(error) {
    abort("The formula in {.arg covariates} cannot be evaluated: {conditionMessage(error)}",
          "bad_argument", call)
  })
  terms <- stats::terms(frame)
  environment(terms) <- NULL
  list(terms = terms, levels = stats::.getXlevels(terms, frame))
}

formula_columns <- function(spec, data) {
  terms <- in_splines(spec$terms)
  frame <- stats::model.frame(terms, data, na.action = NULL, xlev = spec$levels)
  is_factor <- !vapply(frame, is.numeric, NA)
  stats::model.matrix(terms, frame, lapply(frame[is_factor], function(x) "contr.treatment"))
}

group_indicators <- function(spec, group) {
  outer(group, seq_along(spec$groups), `==`) + 0
}

#' For each of the formula's columns: its `name`, its `term`, the variables that it `involves` (the
#' group last), and whether it `is_level` of a factor
#' @noRd
describe_columns <- function(spec, raw, group_name) {
  symbols <- c(variable_symbols(spec$variables), ".group")
  term <- attr(raw, "assign")
  labels <- c("", attr(spec$terms, "term.labels"))[term + 1]
  names <- c(vapply(spec$variables, `[[`, "", "name"), group_name %||% "")
  levels <- c(lapply(spec$variables, `[[`, "labels"), list(spec$groups))
  marked <- gsub("((\\.x[0-9]+\\.|\\.group)(\\.l[0-9]+\\.)?)", "\t\\1\t", colnames(raw))
  words <- c(names, unlist(Map(paste, names, levels)[lengths(levels) > 0], use.names = FALSE))
  codes <- c(symbols, sprintf("%s.l%d.", rep(symbols, lengths(levels)), sequence(lengths(levels))))
  spell <- function(parts) ifelse(parts %in% codes, words[match(parts, codes)], parts)
  list(
    name = vapply(strsplit(marked, "\t"), function(x) paste(spell(x), collapse = ""), ""),
    involves = matrix(vapply(symbols, grepl, logical(ncol(raw)), labels, fixed = TRUE), ncol(raw)),
    term = term, is_level = apply(raw, 2, function(x) all(x == 0 | x == 1))
  )
}

check_columns <- function(spec, data, raw, names, call) {
  broken <- names[colSums(!is.finite(raw)) > 0]
  if (length(broken) > 0) {
    abort("In {.arg covariates}, {.field {broken}} {?is/are} not finite for everyone.",
          "bad_argument", call)
  }
  if (ncol(raw) - 1 > max_covariate_columns) {
    abort("The covariates have {ncol(raw) - 1} columns; the limit is {max_covariate_columns}.",
          "limit", call)
  }
  # Results at given values need terms that a person's own covariates decide.
  few <- seq_len(min(nrow(data), 7))
  alone <- tryCatch(formula_columns(spec, data[few, ]), error = function(error) NULL)
  if (!isTRUE(all.equal(c(alone), c(raw[few, ])))) {
    abort(c("A term in {.arg covariates} depends on the whole column, as {.code mean(age)} does.",
            i = "Compute it as a column of the data first. Covariates need no centring."),
          "bad_argument", call)
  }
}

#' The model's columns, with a column per person
#' @param spec List or `NULL`. From `new_covariates()`.
#' @param values List. As from `covariate_values()`.
#' @param group Integer. Each person's.
#' @noRd
covariate_matrix <- function(spec, values, group) {
  if (is.null(spec)) {
    return(matrix(0, 0, length(group)))
  }
  raw <- formula_columns(spec, formula_data(spec, values, group))
  unname(t(cbind(group_indicators(spec, group), raw) %*% spec$transform))
}

variable_names <- function(design) {
  vapply(design$covariates$variables, `[[`, "", "name")
}

#' The model's columns for the fitted patterns, had some of their covariates other values
#' @param model A `difkit_model`.
#' @param at Named list or `NULL`. One value for each of some variables, as `points` has them.
#' @param patterns Integer. Which patterns.
#' @param group Integer or `NULL`. The group that they are to be put in.
#' @noRd
covariates_at <- function(model, at, patterns = seq_along(model$patterns$group), group = NULL) {
  values <- lapply(model$patterns$values, `[`, patterns)
  values[match(names(at), variable_names(model$design))] <- lapply(at, rep, length(patterns))
  group <- rep_len(group %||% model$patterns$group[patterns], length(patterns))
  strata <- number_combinations(group, values)
  first <- which(!duplicated(strata))
  distinct <- covariate_matrix(model$design$covariates, lapply(values, `[`, first), group[first])
  distinct[, match(strata, strata[first]), drop = FALSE]
}
