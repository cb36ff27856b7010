# What an audit's finding says of a score.

auc_sentences <- function(audit) {
  area <- audit$auc[1, ]
  tests <- audit$overall_tests[audit$overall_tests$term == "auc", ]
  differences <- vapply(which(tests$flagged), function(k) {
    areas <- audit$auc[-1, ][audit$auc$variable[-1] == tests$variable[k], ]
    sprintf("It differs by %s (%s)%s.", tests$variable[k],
            adjusted_p_in_words(tests$p.adjusted[k], audit), range_phrase(areas, format_area))
  }, "")
  if (!is.na(area$estimate)) {
    interval <- interval_cells(area$conf.low, area$conf.high, format_area)
    c(sprintf("The area under the ROC curve is %s%s.", format_area(area$estimate),
              if (nzchar(interval)) sprintf(" (%s)", interval) else ""),
      differences,
      sprintf("It does not differ clearly by %s.",
              join_words(tests$variable[which(!tests$flagged)], conjunction = "or")))
  }
}

format_area <- function(x) {
  fixed_cells(x, 3)
}

pair_sentence <- function(audit) {
  pair <- audit$pair
  cutoffs <- format_number(pair$cutoff[1:2])
  reached <- !is.na(pair$cutoff[1:2])
  if (all(reached) && pair$cutoff[1] == pair$cutoff[2]) {
    return(one_cutoff_sentence(audit))
  }
  ifelse(
    reached,
    sprintf("A %s cut-off of %s has sensitivity %s and specificity %s.", pair$term[1:2], cutoffs,
            show_share(pair$sensitivity[1:2]), show_share(pair$specificity[1:2])),
    sprintf("No cut-off has a %s of %s.", c("sensitivity", "specificity"), show_share(audit$target))
  )
}

# One cut-off is enough only if it serves every cohort, and serves them alike.
one_cutoff_sentence <- function(audit) {
  rows <- audit$pair[audit$pair$term == "sensitive", ]
  short <- unlist(lapply(c("sensitivity", "specificity"), function(rate) {
    low <- rows[which(rows[[rate]] < audit$target - 1e-12), ]
    low <- low[order(low[[paste0(rate, ".high")]]), ]
    places <- sprintf("%s in %s %s", show_share(low[[rate]]), low$variable, quote_text(low$cohort))
    if (nrow(low) > 0) {
      paste0(rate, " is ", join_words(utils::head(places, 2)),
             if (nrow(low) > 2) sprintf(" (and short in %d more)", nrow(low) - 2))
    }
  }))
  both <- sprintf("%s, sensitivity and specificity both reach %s", format_number(rows$cutoff[1]),
                  show_share(audit$target))
  every <- paste0("every cohort",
                  if (anyNA(rows[c("sensitivity", "specificity")])) " that has them")
  if (length(short) > 0) {
    sprintf("At %s overall, but not in every cohort: %s.", both, paste(short, collapse = "; "))
  } else if (any(audit$overall_tests$flagged, na.rm = TRUE)) {
    sprintf("At %s in %s, but the score does not serve the cohorts alike.", both, every)
  } else {
    sprintf("One cut-off is enough: at %s%s.", both,
            if (has_cohorts(audit)) paste(" in", every) else "")
  }
}
