#' @rdname difkit_model
#' @importFrom stats anova
#' @export
anova.difkit_model <- function(object, ...) {
  call <- environment()
  models <- lapply(list(object, ...), read_model, "...", call)
  labels <- vapply(as.list(substitute(list(object, ...)))[-1], function(x) deparse(x)[1], "")
  by_size <- order(vapply(models, function(model) length(model$estimates$free), 0L))
  models <- models[by_size]
  table <- do.call(rbind, lapply(models, glance.difkit_model))
  statistic <- vapply(seq_along(models)[-1], function(i) {
    nested_statistic(models[[i - 1]], models[[i]], call)
  }, 0)
  df <- diff(table$df)
  data.frame(
    npar = table$df, table[c("logLik", "AIC", "BIC", "saBIC")], statistic = c(NA, statistic),
    df = c(NA, df), p.value = c(NA, stats::pchisq(statistic, df, lower.tail = FALSE)),
    row.names = make.unique(labels[by_size])
  )
}

# `NA`, with a warning, unless the smaller model is a special case of the larger.
nested_statistic <- function(smaller, larger, call) {
  same <- c("items", "groups", "tallies")
  if (!identical(smaller$design[same], larger$design[same]) ||
        design_freedom(smaller) != design_freedom(larger) ||
        !isTRUE(all.equal(answer_weights(smaller), answer_weights(larger)))) {
    abort("The models must be fitted to the same answers, groups and weights.", "not_nested", call)
  }
  if (!is_nested(smaller, larger) || !is_usable(smaller) || !is_usable(larger)) {
    warn("There is no test between models that are not nested, or did not converge.", "no_test")
    return(NA_real_)
  }
  penalised <- function(model) model$estimates$log_likelihood - model$estimates$penalty
  ratio <- max(2 * (penalised(larger) - penalised(smaller)), 0)
  if (is_weighted(larger)) adjust_nested_ratio(ratio, smaller, larger, call) else ratio
}

# The weight of each pattern of answers, whatever the covariates.
answer_weights <- function(model) {
  patterns <- model$patterns
  alike <- core_patterns(pattern_codes(patterns), patterns$group, patterns$group, model$design,
                         core_runtime("Reading"))
  sort(sum_by(alike$of_row, length(alike$first_row), patterns$weight))
}

is_nested <- function(smaller, larger) {
  small <- smaller$design
  large <- larger$design
  columns <- match(small$covariate_columns, large$covariate_columns)
  all(
    length(smaller$estimates$free) < length(larger$estimates$free),
    shares_all_of(smaller$sharing$label, larger$sharing$label),
    modelled_sets(small) %in% modelled_sets(large), small$guessing == large$guessing,
    !is.na(columns),
    smaller$sharing$moved <= larger$sharing$moved[, columns],
    small$shape_terms <= large$shape_terms, small$common_slope >= large$common_slope,
    small$partial_credit == large$partial_credit | small$categories == 2, na.rm = TRUE
  )
}

# Do the groups that share an item under `fewer` share it under `more` too? An entry is the place of
# a group that has the same version of the item.
shares_all_of <- function(more, fewer) {
  all(more == more[cbind(c(row(fewer)), c(fewer))])
}

adjust_nested_ratio <- function(ratio, smaller, larger, call) {
  if (is_linked(smaller) != is_linked(larger)) {
    abort("Under weights or clusters, both models need anchors, or neither.", "not_nested", call)
  }
  tested <- restrictions(smaller, larger)
  covariances <- list(naive = larger$estimates$naive_covariance,
                      sandwich = larger$estimates$covariance)
  adjust_for_design(ratio, lapply(covariances, function(x) crossprod(tested, x %*% tested)), larger)
}

# Columns that span the changes in the larger model's parameters which the smaller one forbids.
restrictions <- function(smaller, larger) {
  entries <- function(design) {
    columns <- c(group_places(design), paste0(":", design$covariate_columns, recycle0 = TRUE))
    outer(do.call(paste, design$layout), columns, paste)
  }
  pairs <- cbind(larger$estimates$index[match(entries(smaller$design), entries(larger$design))],
                 c(smaller$estimates$index))
  allowed <- matrix(0, length(larger$estimates$free), length(smaller$estimates$free))
  allowed[pairs[stats::complete.cases(pairs), ]] <- 1
  qr.Q(qr(allowed), complete = TRUE)[, -seq_len(ncol(allowed)), drop = FALSE]
}
