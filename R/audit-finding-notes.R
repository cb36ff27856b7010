# Who is not in an audit's figures, and what else its reader should know.

#' Who was left out, in words
#' @param table Data frame from `left_out_table()`, or `NULL`.
#' @return A list of sentences: for the `finding`, if the loss is large or depends on the outcome,
#'   and for the `notes`.
#' @noRd
left_out_sentences <- function(table, alpha) {
  lost <- c(table$cases_left_out[1], table$non_cases_left_out[1])
  if (NROW(table) == 0 || sum(lost) == 0) {
    return(list())
  }
  n <- c(table$cases[1], table$non_cases[1])
  counted <- sprintf("%s of %s %s (%s)", format_count(lost), format_count(n),
                     c("cases", "non-cases"), show_share(ratio_or_na(lost, n)))
  sentence <- sprintf("The figures leave out %s.", join_words(counted[n > 0]))
  uneven <- all(n > 0) && fisher_p(lost[1], n[1], lost[2], n[2]) < alpha
  matters <- any(lost > (if (uneven) 0.05 else 0.2) * n)
  by_cohort <- unlist(lapply(split(table[-1, ], as_levels(table$variable[-1])), uneven_loss, alpha))
  list(
    finding = if (matters) {
      paste(sentence, if (uneven) "Who is left out depends on the outcome, so those" else "Those",
            "who remain may not be typical.")
    },
    notes = c(if (!matters) sentence, unname(by_cohort))
  )
}

uneven_loss <- function(rows, alpha) {
  lost <- rows$cases_left_out + rows$non_cases_left_out + rows$no_outcome
  n <- rows$cases + rows$non_cases + rows$no_outcome
  if (nrow(rows) > 1 && test_rates(lost, n)$p.value < alpha) {
    shares <- list2DF(c(list(cohort = rows$cohort), wilson(lost, n, alpha)))
    sprintf("The share left out differs by %s%s.", rows$variable[1], range_phrase(shares))
  }
}

# The first of the `variables` holds everyone.
cluster_notes <- function(audit, variables) {
  if (is.null(audit$clusters)) {
    return(NULL)
  }
  nested <- Filter(function(variable) variable$clusters == 1, variables)
  rates <- audit$rates[audit$rates$term %in% c("fnr", "fpr"), ]
  lone <- rates[which(startsWith(rates$note, "The cohort lies")), ]
  c(
    sprintf("Intervals and tests allow for %s (%s)%s.", count_of(audit$clusters$n, "cluster"),
            audit$clusters$name,
            if (audit$clusters$n < 10) ", which are too few to be sharp" else ""),
    note_on(vapply(nested, `[[`, "", "name"),
            "Each cohort of %s lies in one cluster, so these very clusters are compared."),
    note_on(unique(sprintf("%s of %s %s", ifelse(lone$term == "fnr", "the cases", "the non-cases"),
                           lone$variable, quote_text(lone$cohort))),
            "Not compared, since they lie in one cluster: %s.")
  )
}

unadjusted_notes <- function(rates) {
  rows <- rates[rates$note %in% unadjusted_note, ]
  note_on(unique(sprintf("%s by %s", tolower(error_words[rows$term]), rows$variable)),
          "Errors are too few, or the covariates tell the cohorts apart, for adjusted rates of %s.")
}

cohort_notes <- function(variables, people, counts) {
  named <- paste(counts$variable, quote_text(counts$cohort))
  small <- is.na(counts$cases)
  lacking <- "There are no %s in %%s, so the rate of %s is unknown there."
  c(
    unlist(lapply(variables, variable_notes, people$counts)),
    note_on(sprintf("%s (%s)", named, count_people(counts$n))[small],
            "Only the size is shown of a cohort under five: %s."),
    withheld_note(people),
    note_on(named[which(counts$cases == 0)], sprintf(lacking, "cases", "missed cases")),
    note_on(named[which(counts$non_cases == 0)], sprintf(lacking, "non-cases", "false alarms"))
  )
}

withheld_note <- function(people) {
  if (!is.null(people$withheld)) {
    sprintf("Left out %s in cohorts under five, whose errors the totals would reveal.",
            count_people(people$withheld))
  }
}

variable_notes <- function(variable, counts) {
  unknown <- sum(counts[is.na(variable$index)] %||% is.na(variable$index))
  c(variable$notes, if (unknown > 0) {
    sprintf("The cohorts of %s leave out %s with no value.", variable$name, count_people(unknown))
  }, if (length(variable$labels) == 1) sprintf("%s has only one cohort.", variable$name),
  if (!is.null(variable$breaks)) {
    sprintf("%s is continuous: it is tested as a smooth curve, and tabled by thirds.",
            variable$name)
  })
}
