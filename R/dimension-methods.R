#' @export
tidy.difkit_dimensionality <- function(x, ...) {
  x$eigenvalues
}

#' @export
glance.difkit_dimensionality <- function(x, ...) {
  x$summary
}

#' @export
print.difkit_dimensionality <- function(x, ...) {
  check_format(x)
  by <- if (!is.null(x$group_name)) paste(", by", x$group_name)
  write_paragraphs(paste0("Dimensionality of ", length(x$items), " items", by,
                          simulated_tag(x$simulated)))
  for (g in seq_len(nrow(x$summary))) {
    lines <- describe_dimensions(x, x$summary[g, ])
    write_paragraphs(c("", lines[1]))
    writeLines(strwrap(lines[-1], text_width(), indent = 2, exdent = 4))
  }
  write_notes(x$notes)
  invisible(x)
}

dimension_verdicts <- c(
  unidimensional = "the items measure one trait.",
  mixed = "the evidence is mixed, as one check speaks against a single trait.",
  multidimensional = "the items measure more than one trait, which a test of bias must allow for.",
  unrelated = "the items are no more related than by chance.",
  undetermined = "too few items vary to tell."
)

#' One group's verdict, then its evidence, in sentences
#' @param x A `difkit_dimensionality`.
#' @param summary The group's row of `glance(x)`.
#' @noRd
describe_dimensions <- function(x, summary) {
  of_group <- function(table) table[table$group == summary$group, ]
  who <- if (is.null(x$group_name)) "Everyone" else paste("Group", quote_text(summary$group))
  c(
    sprintf("%s (%s): %s", who, count_people(summary$nobs), dimension_verdicts[[summary$verdict]]),
    if (!is.na(summary$parallel)) describe_components(summary, of_group(x$eigenvalues)),
    if (!is.na(summary$cfi)) describe_one_factor(summary),
    describe_second_factor(of_group(x$loadings)),
    describe_general(summary, x[["subscales"]][[match(summary$group, x$summary$group)]])
  )
}

describe_general <- function(summary, sets) {
  if (length(sets) > 0) {
    sprintf("Beside %s, the general trait has %.0f%% of the common variance, and omega hierarchical
             is %.2f.",
            if (length(sets) > 1) paste(length(sets), "sets of related items") else
              paste("a factor of", join_words(sets[[1]])), 100 * summary$ecv, summary$omega_h)
  }
}

describe_components <- function(summary, components) {
  first <- function(values) toString(sprintf("%.2f", values[1:3]))
  c(
    sprintf("Eigenvalues %s; by chance up to %s.", first(components$eigenvalue),
            first(components$chance)),
    sprintf("Components: %d by parallel analysis, %d by MAP.", summary$parallel, summary$map)
  )
}

describe_one_factor <- function(fit) {
  judge <- function(name, value, met, need) {
    sprintf("%s %.3f%s", name, value, if (met) "" else sprintf(" (not %s)", need))
  }
  sprintf(
    "One factor %s: %s, %s, %s.", if (fits_well(fit)) "fits well" else "falls short",
    judge("RMSEA", fit$rmsea, fit$rmsea < good_fit$rmsea, paste("below", good_fit$rmsea)),
    judge("CFI", fit$cfi, fit$cfi > good_fit$index, paste("above", good_fit$index)),
    judge("TLI", fit$tli, fit$tli > good_fit$index, paste("above", good_fit$index))
  )
}

describe_second_factor <- function(loadings) {
  if (all(is.na(loadings$factor2))) {
    return(NULL)
  }
  held <- loadings$item[abs(loadings$factor2) >= 0.3]
  sprintf("A second factor would hold %s (loadings of 0.3 or more).",
          if (length(held) > 0) join_words(held) else "no item")
}
