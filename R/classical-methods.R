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
  write_paragraphs(paste0(classical_titles[[about$method]], if (about$purify) ", purified",
                          simulated_tag(about$simulated)))
  for (focal in intersect(about$groups, tests$group)) {
    rows <- tests[tests$group == focal, ]
    write_paragraphs(c("", describe_comparison(rows, about, focal), ""))
    rows$higher[!rows$flagged] <- NA
    write_table(rows[c("item", shown)])
  }
  write_paragraphs(c("", classical_legend(about)))
  noted <- !is.na(tests$note)
  write_notes(c(about$notes, unique(sprintf("%s: %s.", tests$item[noted], tests$note[noted]))))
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
