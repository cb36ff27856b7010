# Our names for lavaan's measures of fit.
fit_measures <- c(
  statistic = "chisq.scaled", df = "df.scaled", p.value = "pvalue.scaled",
  cfi = "cfi.scaled", tli = "tli.scaled", rmsea = "rmsea.scaled", srmr = "srmr"
)

#' The one-factor and two-factor models of one group
#' @param sample List from `correlate_group()`.
#' @param wanted Logical. With `FALSE` the tables are empty.
#' @return A list: the tables `fit` and `loadings`, and `notes`.
#' @noRd
fit_factor_models <- function(sample, wanted) {
  obstacle <- if (wanted) factor_obstacle(length(sample$items), sample$people)
  factors <- if (wanted && is.null(obstacle)) which(length(sample$items) >= c(4, 5)) else integer()
  answers <- if (length(factors) > 0) lavaan_answers(sample)
  models <- lapply(factors, function(k) try_factor_model(answers, k))
  measures <- vapply(models, `[[`, numeric(length(fit_measures)), "measures")
  unclustered <- length(factors) > 0 && !is.null(sample$survey)
  if (unclustered) {
    measures[names(fit_measures) %in% c("statistic", "p.value"), ] <- NA
  }
  loadings <- do.call(cbind, c(lapply(models, `[[`, "loadings"), rep(NA_real_, 3)))
  list(
    fit = list2DF(c(list(factors = factors), split(measures, as_levels(names(fit_measures))))),
    loadings = new_table(
      item = if (length(factors) > 0) sample$items else character(),
      general = loadings[, 1], factor1 = loadings[, 2], factor2 = loadings[, 3]
    ),
    notes = c(obstacle, unlist(lapply(models, `[[`, "notes")), if (unclustered) {
      "The factor models cannot allow for clusters or strata, so their fit has no test."
    })
  )
}

# lavaan holds a matrix of people by item pairs, and another of pairs by pairs.
factor_obstacle <- function(items, people) {
  if (items < 4) {
    "A factor model cannot be tested on fewer than four items."
  } else if (items > 60 || people * choose(items, 2) > 5e7) {
    "The factor models were left out, as they would take too long on data this large."
  }
}

# A row per person, under plain names: users' names could be read as model syntax. Any weights
# follow the items.
lavaan_answers <- function(sample) {
  answers <- decode_scores(sample$codes, rep(list(1:255), length(sample$items)))
  rows <- rep(seq_len(nrow(answers)), (rowSums(!is.na(answers)) > 0) * (sample$counts %||% 1))
  answers <- as.data.frame(answers[rows, , drop = FALSE])
  answers$weight <- sample$weights[rows]
  answers
}

lavaan_items <- function(answers) {
  setdiff(names(answers), "weight")
}

#' Fit a model, and turn whatever lavaan signals into notes
#' @param answers Data frame from `lavaan_answers()`.
#' @param factors Integer, 1 or 2.
#' @return A list: `measures`, the matrix `loadings`, and `notes`. A failure's numbers are `NA`.
#' @noRd
try_factor_model <- function(answers, factors) {
  name <- c("one-factor model", "two-factor model")[factors]
  tryCatch(
    {
      # lavaan's warnings speak of its own names and options; the solution is judged here instead.
      utils::capture.output(suppressWarnings({
        model <- read_lavaan(fit_lavaan(answers, factors), factors)
      }))
      template <- "The %s gives an item a negative variance, so read it with care."
      c(model, list(notes = if (!model$proper) sprintf(template, name)))
    },
    error = function(error) {
      reason <- trimws(gsub("\\s+", " ", conditionMessage(error)))
      list(
        measures = rep(NA_real_, length(fit_measures)),
        loadings = matrix(NA_real_, length(lavaan_items(answers)), factors),
        notes = sprintf("The %s could not be fitted (%s).", name, sub("[.]$", "", reason))
      )
    }
  )
}

# A second factor that is not there drifts without end. So the search is cut short, and only a
# converged solution is rotated: lavaan would spend half a minute on the others.
fit_lavaan <- function(answers, factors) {
  left <- c("f1", 'efa("block") * f1 + efa("block") * f2')[factors]
  items <- lavaan_items(answers)
  lavaan::cfa(
    paste(left, "=~", paste(items, collapse = " + ")), answers,
    sampling.weights = if (!is.null(answers$weight)) "weight",
    ordered = items, estimator = "WLSMV", std.lv = TRUE, se = "none",
    missing = if (anyNA(answers)) "pairwise" else "listwise",
    rotation = "none", control = list(iter.max = 500), optim.attempts = 1
  )
}

read_lavaan <- function(fit, factors) {
  if (!lavaan::lavInspect(fit, "converged")) {
    stop("it did not converge",
         if (factors == 2) ", as is usual when no second factor has three items")
  }
  measures <- as.numeric(lavaan::fitMeasures(fit, fit_measures))
  estimates <- lavaan::lavInspect(fit, "est")
  loadings <- unclass(estimates$lambda)
  if (!all(is.finite(c(measures, loadings)))) {
    stop("its fit is undefined")
  }
  if (factors == 2) {
    loadings <- unclass(stats::promax(loadings)$loadings)
  }
  # A factor's sign is arbitrary, and so is their order: put the stronger first.
  loadings <- sweep(loadings, 2, ifelse(colSums(loadings) < 0, -1, 1), `*`)
  list(
    measures = measures, proper = all(diag(estimates$theta) >= 0),
    loadings = loadings[, order(-colSums(loadings^2)), drop = FALSE]
  )
}
