#' What a fit's finding says of the diagnosis
#' @param fit A `difkit_fit`.
#' @return A list of paragraphs and tables, which is empty without a diagnosis.
#' @noRd
diagnosis_finding <- function(fit) {
  found <- fit$results[["diagnosis"]]
  if (is.null(found)) {
    return(NULL)
  }
  sets <- split(found$table, (seq_len(nrow(found$table)) - 1) %/% length(diagnosis_parts))
  opening <- paste0("Against the diagnosis (", found$meaning, ")", if (found$left_out > 0) {
    sprintf(", leaving out %s with no diagnosis or a missing answer", count_people(found$left_out))
  }, ":")
  if (length(sets) == 2) {
    return(list(paste(c(opening, vapply(sets, split_sentences, "", fit)), collapse = " ")))
  }
  list(paste(opening, split_legend), split_table(sets, fit$design$groups[1]))
}

split_legend <- paste(
  "rates are in per cent. Each gap is reference minus group, and is split into the part due to the",
  "items, and that due to how severe the groups' cases or non-cases are."
)

in_points <- function(x) {
  fixed_cells(100 * x, 1)
}

split_table <- function(sets, reference) {
  cells <- vapply(sets, estimate_cells, character(length(diagnosis_parts)), in_points)
  first <- stack_tables(lapply(sets, utils::head, 1))
  table <- new_table(
    group = c(reference, reference, first$group), rate = first$term,
    estimate = c(cells[1, 1:2], cells[2, ]), gap = c("", "", cells[3, ]),
    items = c("", "", cells[4, ]), severity = c("", "", cells[5, ])
  )
  structure(table, caption = "Sensitivity and specificity against the diagnosis.")
}

# `rows` are those of one group and one term.
split_sentences <- function(rows, fit) {
  who <- c(respondents(fit, fit$design$groups[1]), respondents(fit, rows$group[1]))
  is_cases <- rows$term[1] == "sensitivity"
  name <- if (is_cases) "Sensitivity" else "Specificity"
  people <- if (is_cases) "cases" else "non-cases"
  if (is.na(rows$estimate[3])) {
    return(sprintf("%s cannot be compared, as a group has fewer than %d %s.", name,
                   fewest_diagnosed, people))
  }
  rates <- sprintf("%s (%s)", show_share(rows$estimate),
                   interval_cells(rows$conf.low, rows$conf.high, in_points))
  change <- function(k) in_direction(rows[k, ], in_points, c("lower", "higher"), " points")
  paste(c(
    sprintf("%s is %s for %s and %s for %s, for whom it is %s.", name, rates[1], who[1], rates[2],
            who[2],
            change(3)),
    if (is.na(rows$estimate[4])) {
      "That cannot be split, as the items' part is unknown."
    } else {
      sprintf("The items make it %s, and the severity of their %s %s.", change(4), people,
              change(5))
    }
  ), collapse = " ")
}

diagnosis_methods <- function(fit) {
  if (!is.null(fit$results[["diagnosis"]])) {
    "Sensitivity and specificity against the diagnosis have score intervals [wilson]. The part of
     each difference that is due to the items is the change that the reference's items would make
     among the focal group's cases, or non-cases, whose trait levels were inferred from their totals
     in each draw. The rest was put down to severity."
  }
}
