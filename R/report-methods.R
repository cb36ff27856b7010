#' The methods paragraph, and the references that it cites
#' @param sentences Character. The package's own text. A citation is `[key]`, from the table of
#'   references. Users' text must stay out of it.
#' @noRd
methods_sections <- function(sentences) {
  text <- paste(c(sentences, software_sentence()), collapse = " ")
  works <- as.data.frame(read.dcf(report_file("references.dcf")))
  works <- works[vapply(sprintf("[%s]", works$Key), grepl, NA, text, fixed = TRUE), ]
  for (k in seq_len(nrow(works))) {
    text <- gsub(sprintf("[%s]", works$Key[k]), sprintf("(%s)", works$Cite[k]), text, fixed = TRUE)
  }
  c(report_section("Methods", report_text(text)),
    report_section("References", report_text(works$Reference)))
}

software_sentence <- function() {
  sprintf("The report was written by difkit %s in R %s.", utils::packageVersion("difkit"),
          getRversion())
}

adjustment_phrase <- function(method) {
  switch(method,
    none = "not adjusted for multiple testing",
    holm = "adjusted by Holm's method [holm]",
    BH = ,
    fdr = "adjusted to control the false discovery rate [benjamini]",
    paste("adjusted by the", sub("-adjusted p$", "", adjustment_name(method)), "method")
  )
}

#' What was done to obtain a fit and its checks, in sentences
#' @param fit A `difkit_fit`.
#' @param checks List. From `assumption_checks()`.
#' @noRd
dif_methods <- function(fit, checks) {
  c(
    model_sentences(fit), anchor_sentence(fit), confirmation_sentence(fit$selection),
    if (is_usable(fit)) c(test_sentences(fit), dtf_sentences, interval_sentences(fit)),
    check_sentences(fit, names(Filter(function(check) !is.na(check$met), checks)))
  )
}

model_phrase <- function(design) {
  ordinal <- design$categories > 2
  if (design$common_slope) {
    one <- if (any(ordinal)) "the partial credit model [masters]" else "the logistic model (1PL)"
    return(paste(one, "with one slope for all items"))
  }
  longer <- if (design$partial_credit) {
    "the generalised partial credit model [muraki]"
  } else {
    "the graded response model [samejima]"
  }
  models <- c("the two-parameter logistic model", longer)[c(!all(ordinal), any(ordinal))]
  paste(models, collapse = " for binary items and, for the others, ")
}

model_sentences <- function(fit) {
  c(
    sprintf("The answers to %d items in %d groups were modelled by %s, fitted by marginal maximum
             likelihood.", length(fit$design$items), length(fit$design$groups),
            model_phrase(fit$design)),
    if (fit$design$density == "normal") {
      "The trait was taken to be normal in each group."
    } else {
      "The shape of each group's trait distribution was estimated, as a penalised spline on the
       log-density."
    },
    "The reference group's trait had mean 0 and SD 1; other groups' means and SDs were free.",
    if (is_weighted(fit)) "Sampling weights entered the likelihood, with sandwich standard errors."
  )
}

anchor_sentence <- function(fit) {
  how <- switch(fit$selection$method %||% "given",
    given = "specified by the analyst",
    lord = "chosen by iterative purification with Lord's chi-square test [lord]",
    subset = "chosen by a search for the set that best agreed on one link between the groups'
              separate fits, with a penalty for each item left out"
  )
  count <- length(fit$anchors)
  sprintf("The groups were linked by %d anchor item%s, %s.", count, if (count > 1) "s" else "", how)
}

confirmation_sentence <- function(selection) {
  if (identical(selection$method, "subset")) {
    freed <- length(selection$overruled)
    sprintf(
      "The set was then confirmed by likelihood-ratio tests: an anchor with a Holm-adjusted p below
       0.05 was freed and the model refitted, so long as two anchors remained. This freed %s.",
      if (freed == 0) "none" else paste(freed, if (freed == 1) "item" else "items")
    )
  }
}

test_sentences <- function(fit) {
  c(
    sprintf(
      "Each item was tested for differential functioning by a likelihood-ratio test across all
       groups%s; an anchor was tested against the remaining anchors.",
      if (is_weighted(fit)) ", with a second-order correction for the weights [rao]" else ""
    ),
    sprintf("P-values were %s, and items were flagged below %s.",
            adjustment_phrase(fit$options$p_adjust), format_number(fit$options$alpha)),
    "A BIC difference above 10 counted as very strong evidence [raftery]. Effect sizes are
     differences in expected item score [meade]."
  )
}

dtf_sentences <- c(
  "Signed and unsigned differential test functioning [chalmers] were averaged over the focal group's
   fitted trait distribution.",
  "The referral gap, the share of a focal group that would screen positive under the reference
   group's item parameters minus the share under its own, was computed from the model's distribution
   of the total score."
)

interval_sentences <- function(fit) {
  if (is.null(fit[["draws"]])) {
    return("No intervals were computed for these measures.")
  }
  if (drawing_failed(fit)) {
    return(too_small_to_draw)
  }
  c(
    sprintf(
      "Intervals are 95%% percentile intervals over %s draws from the normal approximation to %s.",
      format_count(ncol(fit$draws)),
      if (reselects(fit)) {
        "the groups' separate fits; the search for anchors was run afresh in each draw"
      } else {
        "the estimates; the anchors were taken as known"
      }
    ),
    if (!is.null(fit$options$cutoff)) {
      sprintf(
        "At the cut-off (%s), the verdict was equivalent if the gap's 90%% interval lay within %s in
         1,000 of zero, else biased if its 95%% interval excluded zero, and else inconclusive.",
        describe_cutoff(fit), format_number(1000 * fit$options$margin)
      )
    }
  )
}

check_sentences <- function(fit, made) {
  sentences <- c(
    dimensionality = sprintf(
      "Dimensionality was checked in each group on %s%s correlations, by parallel analysis [horn]
       with %d permutations and by the minimum average partial test [velicer].",
      if (is_weighted(fit)) "unweighted " else "",
      if (any(fit$design$categories > 2)) "polychoric" else "tetrachoric", report_shuffles
    ),
    "item fit" = sprintf(
      "Item fit was tested by S-X2 [orlando], and flagged at a Holm-adjusted p below %s with an
       RMSEA above %s.", formals(item_fit)$alpha, formals(item_fit)$threshold
    ),
    "local independence" = sprintf(
      "Local dependence was flagged where Q3 [yen] was significantly positive and more than %s above
       the group's mean.", formals(local_dependence)$threshold
    )
  )
  sentences[names(sentences) %in% made]
}
