#' @export
tidy.difkit_classical <- function(x, ...) {
  structure(x, about = NULL, class = "data.frame")
}

# A part of the table is no longer what the printed finding describes.
#' @export
`[.difkit_classical` <- function(x, ...) {
  tidy.difkit_classical(x)[...]
}

classical_titles <- c(
  mh = "Mantel-Haenszel tests", logistic = "Logistic regression tests",
  lord = "Lord's chi-square tests", raju = "Raju's area tests"
)

#' @export
print.difkit_classical <- function(x, ...) {
  about <- attr(x, "about")
  tests <- tidy.difkit_classical(x)
  shown <- c("statistic", "p.value", "p.adjusted", "effect_size", "effect_class", "higher")
  if (!all(c("item", "group", "flagged", "note", shown) %in% names(tests))) {
    print(tests, ...)
    return(invisible(x))
  }
  cat(classical_titles[[about$method]], if (about$purify) ", purified",
      if (about$simulated) " (simulated data)", "\n", sep = "")
  for (focal in intersect(about$groups, tests$group)) {
    rows <- tests[tests$group == focal, ]
    writeLines(c("", strwrap(describe_comparison(rows, about, focal), exdent = 2), ""))
    print(format_tests(rows, shown), row.names = FALSE)
  }
  writeLines(c("", strwrap(classical_legend(about))))
  noted <- !is.na(tests$note)
  print_notes(c(about$notes, unique(sprintf("%s: %s.", tests$item[noted], tests$note[noted]))))
  invisible(x)
}

describe_comparison <- function(rows, about, focal) {
  sides <- c(about$groups[1], focal)
  who <- sprintf("%s (%s)", quote_text(sides), count_people(about$n[match(sides, about$groups)]))
  flagged <- rows[rows$flagged, ]
  higher <- lapply(sides, function(side) {
    note_on(flagged$item[flagged$higher %in% side], "scores higher on %s.")
  })
  c(
    sprintf("Group %s against the reference group %s: %d of %d tested items flagged.",
            who[2], who[1], nrow(flagged), sum(!is.na(rows$statistic))),
    sprintf("At the same level, %s %s", quote_text(sides[lengths(higher) > 0]), unlist(higher))
  )
}

format_tests <- function(rows, shown) {
  decimals <- c(statistic = 2L, p.value = 3L, p.adjusted = 3L, effect_size = 3L)
  table <- rows[c("item", shown)]
  table[names(decimals)] <- Map(sprintf, "%.*f", decimals, table[names(decimals)])
  for (p in c("p.value", "p.adjusted")) {
    table[[p]][which(rows[[p]] < 0.001)] <- "<0.001"
  }
  table$higher[!rows$flagged | is.na(rows$higher)] <- ""
  table$effect_class[is.na(rows$effect_class)] <- ""
  table
}

classical_legend <- function(about) {
  effect <- if (about$method == "logistic") {
    "the gain in Nagelkerke's R-squared"
  } else {
    "the ETS delta, reference minus focal"
  }
  sprintf(paste(
    "Flagged: p.adjusted (%s) below %g. effect_size is %s: class A is negligible, B moderate and",
    "C large. tidy() has all columns."
  ), about$p_adjust, about$alpha, effect)
}
