#' The checks of a fit's assumptions
#' @param fit A `difkit_fit`.
#' @return A named list of checks. Each has a `sentence`; `met`, which is `NA` if the check could
#'   not be made; and perhaps a `table` block.
#' @noRd
assumption_checks <- function(fit) {
  c(
    list(convergence = convergence_check(fit), dimensionality = dimension_check(fit)),
    if (has_results(fit)) {
      list("item fit" = item_fit_check(fit), "local independence" = dependence_check(fit))
    }
  )
}

check_blocks <- function(checks) {
  part <- function(name) unname(lapply(checks, `[[`, name))
  c(report_text(unlist(part("sentence")), "bullets"), do.call(c, part("table")))
}

caution <- function(checks) {
  doubtful <- names(Filter(function(check) isFALSE(check$met), checks))
  if (length(doubtful) > 0) {
    sprintf("Read this with care: the assumption checks below raise doubts about %s.",
            join_words(doubtful))
  }
}

convergence_check <- function(fit) {
  note <- status_note(fit)
  list(met = is.null(note), sentence = paste("Convergence.", note %||% sprintf(
    "The fit converged, with a log-likelihood of %.2f on %d parameters.",
    fit$estimates$log_likelihood, length(fit$estimates$free)
  )))
}

report_shuffles <- 100L

dimension_table <- function(responses, groups) {
  seed <- draw_seed()
  stack_groups(lapply(stats::setNames(seq_along(groups), groups), function(g) {
    found <- count_components(correlate_group(responses, g), report_shuffles, seed)
    counts <- found[c("parallel", "map")]
    new_table(
      First = found$eigenvalues$eigenvalue[1], Second = found$eigenvalues$eigenvalue[2],
      "Second by chance" = found$eigenvalues$chance[2], "Parallel analysis" = counts$parallel,
      MAP = counts$map, Verdict = dimension_verdict(c(counts, rmsea = NA, cfi = NA, tli = NA))
    )
  }))
}

dimension_check <- function(fit) {
  table <- dimension_table(pattern_responses(fit), fit$design$groups)
  verdicts <- split(quote_text(table$group), as_levels(table$Verdict))
  where <- if (length(verdicts) == 1) "every group" else vapply(verdicts, join_words, "")
  names(table)[1] <- "Group"
  list(
    met = !any(table$Verdict %in% c(if (!has_factors(fit$design)) c("mixed", "multidimensional"),
                                    "unrelated")),
    sentence = paste(c("Dimensionality.", paste0("In ", where, ", ",
                                                 dimension_verdicts[names(verdicts)]),
                       if (has_factors(fit$design)) "The model has factors besides the trait."),
                     collapse = " "),
    table = report_table(table, paste(
      "The first two eigenvalues, and the number of components by parallel analysis and by the",
      "minimum average partial (MAP) test."
    ))
  )
}

#' A check that flags some of many tests, and lists the worst
#' @param name String. The check's name, as its sentence begins.
#' @param flagged Logical, one per test. `NA` where there is none.
#' @param table Data frame with a row per test.
#' @param size Numeric. How bad each is.
#' @param what String. What a flagged test shows.
#' @noRd
flagging_check <- function(name, flagged, table, size, what) {
  tested <- sum(!is.na(flagged))
  untested <- format_count(length(flagged) - tested)
  found <- which(flagged)
  if (tested == 0) {
    return(list(met = NA, sentence = paste0(name, ". These data allow no test.")))
  }
  worst <- utils::head(found[order(-size[found])], 15)
  list(
    met = length(found) == 0,
    sentence = paste0(
      name, ". ", if (length(found) == 0) "None" else format_count(length(found)), " of ",
      format_count(tested), " tests show", if (length(found) <= 1) "s", " ", what, ".",
      if (anyNA(flagged)) sprintf(" Another %s could not be made.", untested)
    ),
    table = report_table(table[worst, ], paste0(
      name, ": the ", if (length(worst) < length(found)) "worst of the ", "tests that were flagged."
    ), "Adjusted p")
  )
}

item_fit_check <- function(fit) {
  tests <- item_fit(fit)
  table <- new_table(Item = tests$item, Group = tests$group, "S-X2" = tests$statistic,
                     "Adjusted p" = p_cells(tests$p.adjusted), RMSEA = tests$rmsea)
  flagging_check("Item fit", tests$flagged, table, tests$rmsea,
                 "an item that departs from the model in a group by enough to matter")
}

dependence_check <- function(fit) {
  pairs <- local_dependence(fit)
  table <- new_table(Item = pairs$item1, With = pairs$item2, Group = pairs$group, Q3 = pairs$q3,
                     "Adjusted Q3" = pairs$q3_adjusted, Residual = pairs$residual)
  flagging_check("Local independence", pairs$flagged, table, pairs$residual,
                 "a pair of items that share more than the model allows in a group")
}
