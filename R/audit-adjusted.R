# What the models of R/audit-models.R say of one variable and one error rate.

#' A variable's rates and overall tests, and its curves if it is continuous
#' @param variable List from `with_cohort_cells()`.
#' @param tally List from `tally_errors()`.
#' @param people List from `audited_people()`.
#' @noRd
compare_cohorts <- function(variable, tally, people, alpha) {
  rates <- rate_table(tally, alpha)
  tests <- curves <- list()
  if (!is.null(people$covariates)) {
    adjusted <- lapply(rates[c("estimate", "conf.low", "conf.high")], replace,
                       !rates$term %in% c("fnr", "fpr"), NA)
    rates[adjusted_columns] <- adjusted
  }
  for (term in c("fnr", "fpr")) {
    n <- tally[[if (term == "fnr") "cases" else "non_cases"]]
    if (length(other_covariates(variable, people)) > 0) {
      result <- adjust_cohorts(term, n, variable, people, alpha)
      rates[rates$term == term, names(result$columns)] <- result$columns
      rates$note[rates$term == term & is.na(rates$adjusted) & is.na(rates$note)] <- unadjusted_note
    } else if (!needs_model(variable, people)) {
      errors <- if (term == "fnr") tally$missed else tally$false_alarms
      result <- list(test = test_cohorts(errors, n))
    }
    if (!is.null(variable[["values"]])) {
      result <- smooth_errors(term, variable, people, alpha)
      curves <- c(curves, result["curve"])
    }
    tests <- c(tests, list(overall_row(variable$name, term, result$test)))
  }
  list(rates = rates, tests = tests, curves = Filter(length, curves))
}

unadjusted_note <- "Not adjusted: errors are too few, or the covariates tell the cohorts apart."
adjusted_columns <- c("adjusted", "adjusted.low", "adjusted.high")
difference_columns <- c("difference", "difference.low", "difference.high")
ratio_columns <- c("ratio", "ratio.low", "ratio.high")

#' Cohorts at the same covariates
#' @param n Matrix. The people who can have the error, by cluster and shown cohort.
#' @return A list: the overall `test`, and `columns` for the table of rates.
#' @noRd
adjust_cohorts <- function(term, n, variable, people, alpha) {
  names <- c(adjusted_columns, difference_columns, ratio_columns, "p.value")
  columns <- list2DF(sapply(names, function(name) rep(NA_real_, ncol(n)), simplify = FALSE))
  kept <- which(colSums(n) > 0 & !is_lone(n))
  if (length(kept) < 2) {
    return(list(test = no_test, columns = columns))
  }
  cohorts <- which(variable$shown)[kept]
  cells <- error_cells(term, match(variable$index, cohorts), variable, people)
  at <- diag(length(kept))[, -1, drop = FALSE]
  x <- at[cells$level, , drop = FALSE]
  model <- fit_firth(cells, x)
  if (!is.null(model)) {
    rates <- standardised_rates(model, cells, at)
    columns[kept, adjusted_columns] <- rate_intervals(rates, model, cells, alpha)
    base <- match(variable$reference, cohorts)
    if (!is.na(base)) {
      columns[kept[-base], -(1:3)] <- adjusted_contrasts(rates, base, at, model, cells, alpha)
    }
  }
  list(test = score_test(cells, x, "Score test at the same covariates"), columns = columns)
}

# The test is of the log odds ratio, which is nearer to normal than the difference or the ratio.
adjusted_contrasts <- function(rates, base, at, model, cells, alpha) {
  apart <- function(values, gradient) {
    model_intervals(values[-base] - values[base],
                    gradient[, -base, drop = FALSE] - gradient[, base],
                    model, cells, alpha)
  }
  odds <- rbind(matrix(0, ncol(cells$z), nrow(at)), t(at))
  c(apart(-rates$rate, -rates$gradient)[1:3],
    lapply(apart(log(rates$rate), sweep(rates$gradient, 2, rates$rate, `/`))[1:3],
           function(x) exp(pmin(x, 700))),
    apart(c(model$coefficients %*% odds), odds)[4])
}

#' An error rate along a continuous cohort
#'
#' Its log-odds are a natural spline, with a degree of freedom for each 15 errors, from 1 to 3.
#' @return A list: the `test` of a flat rate, and the `curve` from the 5th to the 95th percentile.
#' @noRd
smooth_errors <- function(term, variable, people, alpha) {
  cells <- error_cells(term, coarsened(variable$values), variable, people)
  if (sum(cells$n) < 2 * least_cohort || length(unique(cells$cluster)) == 1) {
    return(list(test = no_test))
  }
  errors <- min(sum(cells$events), sum(cells$n - cells$events))
  spline <- natural_spline(cells, min(max(errors %/% 15, 1), 3))
  x <- spline(cells$level)
  model <- fit_firth(cells, x)
  percentiles <- seq(5, 95, 2.5)
  values <- rounded_quantiles(cells$level, cells$n, percentiles / 100)
  list(
    test = score_test(cells, x, "Score test of a smooth curve"),
    curve = if (!is.null(model)) {
      do.call(new_table, c(
        list(variable = variable$name, term = term, percentile = percentiles, value = values),
        rate_intervals(standardised_rates(model, cells, spline(values)), model, cells, alpha)
      ))
    }
  )
}

# A thousand or more steps over the range lose nothing, and make a million people few cells.
coarsened <- function(values) {
  spread <- diff(finite_range(values))
  if (length(values) < 1e4 || spread == 0) values else round(values, 3 - floor(log10(spread)))
}

# A function that gives the spline's columns. Its knots are percentiles of the people in `cells`.
natural_spline <- function(cells, df) {
  knots <- unique(rounded_quantiles(cells$level, cells$n, seq(0.05, 0.95, length.out = df + 1)))
  if (length(knots) < 2) knots <- knots + c(0, max(diff(range(cells$level)), 1))
  ends <- c(1, length(knots))
  function(x) {
    matrix(splines::ns(x, knots = knots[-ends], Boundary.knots = knots[ends]), length(x))
  }
}
