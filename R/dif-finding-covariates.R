#' What the finding says of the covariates: a paragraph for each, and a table of referrals
#' @param fit A `difkit_fit` that has results.
#' @noRd
covariate_finding <- function(fit) {
  found <- fit$results$covariates
  paragraphs <- lapply(fit$design$covariates$variables, function(variable) {
    own <- function(table) table[table$covariate == variable$name, ]
    paste(c(trait_sentences(own(found$trait), variable),
            covariate_sentences(fit, own(found$items), variable)),
          collapse = " ")
  })
  if (is.null(found$referrals)) {
    return(paragraphs)
  }
  table <- verdict_table(found$referrals, fit$options$margin)
  names(table)[1] <- "people with"
  c(paragraphs,
    list(structure(table, caption = "What each covariate's own bias does to referrals."),
                     covariate_legend(fit, found$referrals)))
}

# The two values that each row of covariate_effects() compares, as "at age 75" and "at 23".
compared_values <- function(rows, variable) {
  if (is.null(variable$labels)) {
    return(list(to = paste("at", describe_value(rows$to, variable)),
                from = paste("at", format_number(signif(rows$from, 3)))))
  }
  list(to = paste("with", variable$name, rows$level), from = paste("with", variable$labels[1]))
}

trait_sentences <- function(rows, variable) {
  many <- nrow(rows) > 2
  if (many) rows <- rows[order(rows$estimate)[c(1, nrow(rows))], ]
  values <- compared_values(rows, variable)
  ends <- c("estimate", "conf.low", "conf.high")
  if (is.null(variable$labels)) rows[ends] <- rows[ends] * (rows$to - rows$from)
  changes <- vapply(seq_len(nrow(rows)), function(k) {
    in_direction(rows[k, ], format_fixed, c("higher", "lower"), " SDs")
  }, "")
  sprintf("The trait is %s than %s%s.", join_words(paste(changes, values$to)), values$from[1],
          if (many) "; the other levels lie between" else "")
}

covariate_sentences <- function(fit, rows, variable) {
  tests <- rows[!duplicated(rows$item) & !is.na(rows$flagged), ]
  held <- tests$item[tests$flagged & tests$item %in% fit$anchors & !has_posterior(fit)]
  rows <- sizeable_items(rows)
  rows <- rows[!duplicated(rows$item), ]
  values <- compared_values(rows, variable)
  how <- sprintf("%s %s than %s", ifelse(rows$standardised > 0, "higher", "lower"), values$to,
                 values$from)
  alike <- split(rows$item, as_levels(how))
  changes <- sprintf("%s (%s)", vapply(alike, join_words, ""), names(alike))
  c(
    sprintf("At the same trait level, %s of the %d items tested %s with %s (%s).",
            if (any(tests$flagged)) sum(tests$flagged) else "none", nrow(tests),
            if (sum(tests$flagged) > 1) "change" else if (any(tests$flagged)) "changes" else
              "is shown to change", variable$name, flag_rule(fit)),
    if (nrow(rows) > 0) sprintf("The effect is more than negligible in %s.", join_words(changes, 4))
    else if (sum(tests$flagged) > length(held)) "No effect is shown to be more than negligible.",
    note_on(held, "Flagged, yet held fair as an anchor: %s.")
  )
}

covariate_legend <- function(fit, referrals) {
  typical <- vapply(fit$design$covariates$variables, function(x) describe_value(x$typical, x), "")
  paste(c(
    sprintf("Gap: how many more would screen positive (%s) if the items worked as they do with %s.",
            describe_cutoff(fit), join_words(typical, conjunction = "or")),
    bound_legend(referrals), if (!has_groups(fit$design)) {
      rule_legend(fit$options$margin)
    }
  ), collapse = " ")
}
