#' Lord's or Raju's tests of each focal group against the reference
#' @inheritParams compare_matched
#' @return The `comparisons` of `new_classical()`.
#' @noRd
compare_parameters <- function(responses, settings, call) {
  ordinal <- responses$items[lengths(responses$values) > 2]
  if (settings$method == "raju" && length(ordinal) > 0) {
    abort(c(
      "Raju's areas are for two categories, but {.field {ordinal}} {?has/have} more.",
      i = "Use another {.arg method}, or {.fn fit_dif}."
    ), "not_binary", call)
  }
  lapply(seq_along(responses$groups)[-1], function(focal) {
    pair <- keep_pair(responses, focal, call)
    separate <- fit_pair(pair, call)
    test_items <- if (settings$method == "lord") lord_tests else raju_tests
    found <- test_items(separate, settings, design_freedom(separate))
    note <- parameter_notes(separate, found$tests$statistic)
    tests <- lapply(found$tests, replace, !is.na(note), NA)
    list(
      tests = list2DF(c(tests, list(anchor = found$anchor, note = note))), outcome = found$outcome,
      notes = c(design_notes(separate$design), status_note(separate))
    )
  })
}

keep_pair <- function(responses, focal, call) {
  if (length(responses$groups) == 2) {
    return(responses)
  }
  sides <- c(1L, focal)
  rows <- which(responses$group %in% sides)
  pair <- list(
    codes = responses$codes[rows, , drop = FALSE], group = match(responses$group[rows], sides),
    counts = responses$counts[rows], rows = responses$rows[rows],
    weights = scale_weights(responses$weights[rows], responses$counts[rows]),
    survey = pair_survey(responses, focal, call), groups = responses$groups[sides],
    n = responses$n[sides],
    tallies = lapply(responses$tallies, function(tally) tally[sides, , drop = FALSE])
  )
  replace(responses, names(pair), pair)
}

fit_pair <- function(pair, call) {
  study <- merge_answers(new_study(pair, "auto", "normal", list(), call))
  comparable <- sum(is.na(study$design$obstacle))
  if (comparable < 3) {
    abort("Linking {.val {pair$groups}} needs three items that vary in both, not {comparable}.",
          "too_few_items", call)
  }
  warn_about_model(new_model(study, sharing_of(study$design, logical(length(pair$items)))))
}

parameter_notes <- function(separate, statistic) {
  note <- separate$design$obstacle
  note[is.na(note) & !is_usable(separate)] <- "the groups could not be fitted alone"
  note[is.na(note) & rowSums(separate$estimates$runaway) > 0] <- "its slope has no finite estimate"
  note[is.na(note) & is.na(statistic)] <- "its curve rises in one group and falls in the other"
  note
}

lord_tests <- function(separate, settings, design_df) {
  df <- item_df(separate$design)
  critical <- stats::qchisq(settings$alpha, df, lower.tail = FALSE)
  found <- core_lord_tests(separate, critical, most_rounds(settings))
  test <- chi_square_test(found$statistic, df)
  c(found, list(tests = c(test, gap_effects(found, test, settings, design_df))))
}

raju_tests <- function(separate, settings, design_df) {
  critical <- stats::qt(1 - settings$alpha / 2, design_df)
  found <- core_raju_tests(separate, critical, most_rounds(settings))
  two_sided <- function(z) 2 * stats::pt(-abs(z), design_df)
  test <- list(statistic = found$statistic, df = rep(NA_integer_, length(found$statistic)),
               p.value = two_sided(found$statistic))
  c(found, list(tests = c(test, gap_effects(found, test, settings, design_df), list(
    unsigned_area = found$unsigned_area, signed_area = found$signed_area,
    statistic_signed = found$signed_z, p_signed = two_sided(found$signed_z)
  ))))
}

gap_effects <- function(found, test, settings, design_df) {
  c(ets_effects(found$estimate, found$std.error, test$p.value, settings$alpha, design_df),
    list(direction = found$estimate))
}
