#' Mantel-Haenszel or logistic tests of each focal group against the reference
#' @param responses List from `read_responses()`.
#' @param settings List. The arguments of `dif_classical()`.
#' @param call Environment. The user's call.
#' @return The `comparisons` of `new_classical()`.
#' @noRd
compare_matched <- function(responses, settings, call) {
  check_group_sizes(responses, call)
  regression <- settings$method == "logistic"
  critical <- stats::qchisq(settings$alpha, 1 + regression, lower.tail = FALSE)
  test_items <- if (regression) core_logistic_tests else core_mh_tests
  runtime <- core_runtime("Testing items")
  comparisons <- lapply(seq_along(responses$groups)[-1], function(focal) {
    pair <- describe_pair(responses, focal, call)
    found <- test_items(responses$codes, responses$group, as.double(row_mass(responses)), pair,
                        critical, most_rounds(settings), runtime)
    tests <- if (regression) logistic_columns(found) else mh_columns(found, pair, settings)
    list(
      tests = list2DF(c(tests, list(anchor = found$anchor, note = matched_notes(tests, pair)))),
      outcome = found$outcome,
      against = responses$items[found$rest_correlation * sqrt(pair$answered) < -2]
    )
  })
  warn_opposed(unique(unlist(lapply(comparisons, `[[`, "against"))))
  comparisons
}

#' What the core needs to know of the items, in the reference group and one focal group
#' @param responses List from `read_responses()`.
#' @param focal Integer. The focal group.
#' @param call Environment. The user's call.
#' @return A list: `focal`; the `sampling` of all rows, and the pair's `design_df`; and per item
#'   `scores` from 0, their `means`, `answered`, `shared` (both groups got it), `testable`, and
#'   `obstacle`, the reason why not.
#' @noRd
describe_pair <- function(responses, focal, call = NULL) {
  sides <- c(1L, focal)
  scores <- lapply(responses$values, function(values) values - values[1])
  tallies <- lapply(responses$tallies, function(tally) tally[sides, , drop = FALSE])
  masses <- if (is.null(responses$weights)) responses$tallies else tally_mass(responses)
  facts <- vapply(seq_along(scores), function(j) {
    mass <- masses[[j]][sides, , drop = FALSE]
    means <- mass %*% scores[[j]] / pmax(rowSums(mass), .Machine$double.xmin)
    cbind(rowSums(tallies[[j]]), means, rowSums(tallies[[j]] > 0))
  }, matrix(0, 2, 3))
  people <- facts[, 1, ]
  varies <- facts[, 3, ] > 1
  list(
    focal = focal, scores = scores, answered = colSums(people), shared = colSums(people > 0) == 2,
    sampling = sampling_of(responses),
    design_df = reference_df(pair_survey(responses, focal, call)),
    # Each group counts equally, or an item that one of them often skips would seem easier.
    means = colMeans(facts[, 2, ]), testable = colSums(varies) == 2,
    obstacle = find_obstacles(list(items = responses$items, groups = responses$groups[sides],
                                   tallies = tallies, modelled = t(varies)))
  )
}

matched_notes <- function(tests, pair) {
  note <- pair$obstacle
  note[is.na(note) & is.na(tests$statistic)] <- "too few people of both groups share a total"
  note[is.na(note) & is.na(tests$estimate)] <- "the odds ratio has no finite estimate"
  note
}

mh_columns <- function(found, pair, settings) {
  test <- chi_square_test(found$statistic, 1)
  c(test,
    ets_effects(found$estimate, found$std.error, test$p.value, settings$alpha, pair$design_df),
    list(direction = ifelse(is.na(found$statistic), NA, found$excess)))
}

logistic_columns <- function(found) {
  gain <- found$r_squared_gain
  c(chi_square_test(found$statistic, 2), list(
    estimate = found$estimate, std.error = found$std.error, direction = found$estimate,
    effect_size = gain, effect_class = LETTERS[findInterval(gain, c(0, 0.035, 0.07))],
    statistic_uniform = found$uniform, p_uniform = chi_square_test(found$uniform, 1)$p.value,
    statistic_nonuniform = found$nonuniform,
    p_nonuniform = chi_square_test(found$nonuniform, 1)$p.value
  ))
}
