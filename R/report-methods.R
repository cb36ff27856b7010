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
    model_sentences(fit), link_sentences(fit),
    if (has_results(fit) && !lacks_general_trait(fit$design)) {
      c(test_sentences(fit), if (has_groups(fit$design)) dtf_sentences,
        if (has_covariates(fit$design)) covariate_gap_sentence, interval_sentences(fit),
        if (has_remedies(fit)) remedy_sentences(fit))
    },
    diagnosis_methods(fit),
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
  binary <- if (!design$guessing) "the two-parameter logistic model" else
    "the three-parameter logistic model (one chance of guessing for all groups, with a normal prior
     of mean -1.4 and SD 1 on its log-odds)"
  models <- c(binary, longer)[c(!all(ordinal), any(ordinal))]
  paste(models, collapse = " for binary items and, for the others, ")
}

model_sentences <- function(fit) {
  c(
    sprintf("The answers to %d items in %s were modelled by %s, fitted by marginal maximum
             likelihood.", length(fit$design$items), count_of(length(fit$design$groups), "group"),
            model_phrase(fit$design)),
    factor_sentences(fit$design),
    if (fit$design$density == "normal") {
      "The trait was taken to be normal in each group."
    } else {
      "The shape of each group's trait distribution was estimated, as a penalised spline on the
       log-density."
    },
    if (has_groups(fit$design)) {
      "The reference group's trait had mean 0 and SD 1; other groups' means and SDs were free."
    },
    if (has_covariates(fit$design)) {
      sprintf("The trait's mean and log SD, and the items' slopes and intercepts, were linear in %s
               for the covariates, as in moderated nonlinear factor analysis [bauer]. The scale was
               set at the covariates' means.",
              count_of(length(fit$design$covariate_columns), "term"))
    },
    sampling_sentences(fit)
  )
}

factor_sentences <- function(design) {
  if (has_factors(design)) {
    sets <- if (design$about_subscales$source == "named") "subscale" else "cluster"
    found <- "Clusters of dependent items were found from the residuals of the polychoric
      correlations within groups, and confirmed by the likelihood."
    c(if (sets == "cluster") found,
      sprintf("In a bifactor model [gibbons], each %s had a standard normal factor besides the trait
               (%s in all),
               with slopes that the groups shared. The distribution of the total allowed
               for them [cai].", sets, max(design$specific)))
  }
}

# Users' names stay out of it.
sampling_sentences <- function(fit) {
  survey <- fit$patterns[["survey"]]
  c(
    if (has_weights(fit)) "Sampling weights entered the likelihood, with sandwich standard errors.",
    if (is_repeated(fit)) "The groups were the same people at different times; each was a cluster.",
    if (!is.null(survey)) {
      sprintf("The design had %s. Variances were by linearisation, from the clusters' total scores
               within strata [binder], and tests and intervals had F and t references on %s degrees
               of freedom.", survey_phrase(survey, with_names = FALSE),
              format_count(design_freedom(fit)))
    }
  )
}

link_sentences <- function(fit) {
  if (has_posterior(fit)) {
    linked <- c("focal group was linked to the reference", "term of a covariate was linked",
                "focal group, and each term of a covariate, was linked")
    return(c(paste("Each", linked[has_groups(fit$design) + 2 * has_covariates(fit$design)]),
             posterior_sentences,
             if (has_factors(fit$design)) "Items that shared a factor could share a shift too."))
  }
  how <- switch(fit$selection$method %||% "given",
    given = "specified by the analyst",
    lord = "chosen by iterative purification with Lord's chi-square test [lord]",
    subset = "chosen by a search for the set that best agreed on one link between the groups"
  )
  outside <- sum(!fit$design$summed)
  c(
    sprintf("The %s linked by %s, %s.", if (has_groups(fit$design)) "groups were" else "scale was",
            count_of(length(fit$anchors), "anchor item"), how),
    if (outside > 0) sprintf("Of these, %d came from outside the test and its total.", outside)
  )
}

posterior_sentences <- c(
  "by a Bayesian model in which no item was exactly
   fair: more than half of the items differed a little, by an amount that was estimated, and the
   rest could be biased in a common direction.",
  "The posterior rested on a second-order expansion of the likelihood, and was sampled by the
   Metropolis algorithm. The items that were more likely fair than not were the anchors of the item
   tests."
)

test_sentences <- function(fit) {
  c(
    if (has_covariates(fit$design)) {
      "Each covariate's effects on an item were tested by Wald's test, with the item free in all
       respects and the other anchors held."
    },
    if (has_groups(fit$design)) sprintf(
      "Each item was tested for differential functioning by a likelihood-ratio test across the
       groups that answered it%s; an anchor was tested against the remaining anchors.",
      if (is_weighted(fit)) ", with a second-order correction for the design [rao]" else ""
    ),
    sprintf("P-values were %s, and items were flagged below %s.",
            adjustment_phrase(fit$options$p_adjust), format_number(fit$options$alpha)),
    "A BIC difference above 10 counted as very strong evidence [raftery]. Effect sizes are
     differences in expected item score [meade], and counted as more than negligible if their
     interval excluded zero and the standardised difference reached 0.2."
  )
}

dtf_sentences <- c(
  "Signed and unsigned differential test functioning [chalmers] were averaged over the focal group's
   fitted trait distribution.",
  "The referral gap, the share of a focal group that would screen positive under the reference
   group's item parameters minus the share under its own, was computed from the model's distribution
   of the total score."
)

covariate_gap_sentence <- "A covariate's own referral gap was taken against the items' parameters at
  its median or first level. In every gap, people kept their other covariates."

interval_sentences <- function(fit) {
  if (own_draws(fit) == 0) {
    return("No intervals were computed for these measures.")
  }
  draws <- format_count(own_draws(fit))
  c(
    if (has_posterior(fit)) {
      sprintf("Estimates are posterior medians, and 95%% intervals and p-values come from the same
               %s draws.", draws)
    } else {
      sprintf("Intervals are 95%% percentile intervals over %s draws from the normal approximation
               to the estimates; the anchors were %s.", draws,
              if (chooses_anchors(fit)) "chosen afresh in each draw" else "taken as known")
    },
    if (!is.null(fit$options$cutoff)) verdict_method(fit)
  )
}

# A fit from format 1 was judged before there was a wider margin.
verdict_method <- function(fit) {
  margin <- fit$options$margin
  judged <- if (is.null(margin)) {
    "the ratio of the share that screened positive to the share that would under the reference's
     parameters (of the negatives, if most were positive)"
  } else {
    "the referral gap"
  }
  sprintf(
    "At the cut-off (%s), the verdict was on %s. It was equivalent if the 90%% interval lay within
     %s, else biased if the 95%% interval excluded %d, %sand else inconclusive.",
    describe_cutoff(fit), judged, describe_margin(margin), is.null(margin),
    if (is.null(fit$results$verdicts)) "" else sprintf(
      "else no large bias if the 90%% interval lay within %s, ", describe_margin(margin, TRUE)
    )
  )
}

check_sentences <- function(fit, made) {
  sentences <- c(
    dimensionality = sprintf(
      "Dimensionality was checked in each group on %s%s correlations, by parallel analysis [horn]
       with %d permutations and by the minimum average partial test [velicer]%s.",
      if (has_weights(fit)) "weighted " else "",
      if (any(fit$design$categories > 2)) "polychoric" else "tetrachoric", report_shuffles,
      if (is_weighted(fit)) ", with chance levels that allowed for the design" else ""
    ),
    "item fit" = sprintf(
      "Item fit was tested by S-X2 [orlando], and flagged at a Holm-adjusted p below %s with an
       RMSEA above %s.", formals(item_fit)$alpha, formals(item_fit)$threshold
    ),
    "local independence" = sprintf(
      "Local dependence was flagged where Q3 [yen] was significantly positive and more than %1$s
       above the group's mean, or the residual polychoric correlation was significant and either
       above %1$s or within a cluster.", formals(local_dependence)$threshold
    )
  )
  sentences[names(sentences) %in% made]
}
