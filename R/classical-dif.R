#' Classical tests of item bias
#'
#' The Mantel-Haenszel, logistic regression, Lord and Raju tests, for comparison with published
#' work. Each focal group is compared with the reference group, without the other groups. All four
#' start by taking every item to be fair, so several items that lean one way make fair items look
#' biased; [fit_dif()] guards against that.
#'
#' @inheritParams difkit_data
#' @param method `"mh"`, `"logistic"`, `"lord"` or `"raju"`.
#' @param purify Logical. Repeat the tests, with only the items at or above an unadjusted p-value
#'   of `alpha` as anchors, until that set is stable? It stops after ten repeats, with a warning.
#' @param alpha Number. The level of the tests.
#' @param p_adjust One of [stats::p.adjust.methods], applied to all rows together.
#'
#' @section Methods:
#' **`"mh"`** compares people with the same total on the anchors and the item itself. For binary
#' items it is [stats::mantelhaen.test()] with its continuity correction. For ordinal items it is
#' Mantel's test of the mean score, with Liu and Agresti's cumulative odds ratio. `effect_size` is
#' the ETS delta, 2.35 times the log odds ratio. Its class is C (large) when it is at least 1.5 in
#' size and significantly above 1, A (negligible) when it is under 1 or the test is not
#' significant, and B otherwise.
#'
#' **`"logistic"`** regresses the item on the same total, then adds the group (uniform bias), then
#' their product (non-uniform bias). Ordinal items get cumulative logits. `statistic` is the
#' likelihood ratio for both terms, and each term has columns of its own. `effect_size` is the gain
#' in Nagelkerke's R-squared, classed A, B or C at .035 and .07. The model is linear in the total,
#' which short tests are not: in a large sample whose groups differ in level, judge by the class.
#'
#' **`"lord"`** and **`"raju"`** fit each group alone (2PL, or graded for ordinal items, with a
#' normal trait) and link the scales by the mean and SD of the anchors' difficulties. Lord's
#' chi-square compares an item's slope and difficulties. Raju's z, for binary items only, tests the
#' unsigned area between its two curves; the signed area has columns of its own. `estimate` is the
#' gap in difficulty times the mean slope, and `effect_size` its ETS delta, so both speak only of
#' uniform bias.
#'
#' @section Missing answers:
#' Everyone who answered an item takes part in its test. For `"mh"` and `"logistic"`, a total with
#' gaps is prorated, allowing for how hard the skipped items are, and rounded to a fortieth of its
#' range or finer. `"mh"` then compares only people who answered about as many items, and
#' `"logistic"` adjusts for that number. An item that one group never got is left out of the total.
#'
#' @section Weights, clusters and strata:
#' Estimates are weighted, and standard errors are by linearisation. `"mh"` divides the squared
#' excess score of the reference group by its design-based variance, with no continuity correction;
#' both of its variances allow for each person's leverage among those with the same total.
#' `"logistic"` gives its likelihood ratios Rao and Scott's second-order correction, with the design
#' effects of the model that lacks the tested terms.
#'
#' With clusters or strata, tests have t and F references on the design's degrees of freedom in the
#' two groups. `statistic` is then the chi-square on `df` that has the same p-value; Raju's z stays
#' as it is.
#'
#' @return A data frame with a row per `item` and focal `group`:
#' * `statistic`, `df`, `p.value`, `p.adjusted`, and `flagged`, which uses `p.adjusted`;
#' * `estimate` and `std.error`: the log odds ratio of a higher answer, reference against focal;
#' * `effect_size` and `effect_class`;
#' * `higher`: the group that scores higher at the same trait level;
#' * `anchor`, and `note`, which says why a number is `NA`.
#'
#' Every difference is reference minus focal, so the delta is positive when the reference group
#' scores higher. ETS and difR give it the opposite sign. `tidy()` returns a plain data frame.
#' @examples
#' dif_classical(aq10_sim, "sex", items = 1:10, purify = TRUE)
#' head(tidy(dif_classical(aq10_sim, "sex", "logistic", items = 1:10)))
#' @export
dif_classical <- function(data, group, method = c("mh", "logistic", "lord", "raju"),
                          purify = FALSE, items = NULL, reference = NULL, counts = NULL,
                          reverse = NULL, missing = NULL, alpha = 0.05, p_adjust = "holm",
                          weights = NULL, clusters = NULL, strata = NULL) {
  method <- match_choice(method)
  check_flag(purify)
  check_alpha(alpha)
  p_adjust <- match_choice(p_adjust, stats::p.adjust.methods)
  check_grouped(if (!base::missing(group)) group)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              clusters = clusters, strata = strata)
  settings <- list(method = method, purify = purify, alpha = alpha, p_adjust = p_adjust)
  compare <- if (method %in% c("mh", "logistic")) compare_matched else compare_parameters
  comparisons <- compare(responses, settings, environment())
  new_classical(stats::setNames(comparisons, responses$groups[-1]), responses, settings)
}

most_rounds <- function(settings) {
  if (settings$purify) 10L else 0L
}

# The design of the reference group and one focal group, or NULL.
pair_survey <- function(responses, focal, call) {
  if (!is.null(responses$survey)) {
    sides <- c(1L, focal)
    rows <- which(responses$group %in% sides)
    survey <- check_enough_clusters(subset_survey(responses$survey, rows), call,
                                    responses$groups[sides])
    with_freedom(survey, responses$group[rows], row_mass(responses)[rows])
  }
}

#' The result of [dif_classical()]
#' @param comparisons A list per focal group: the table `tests`, the purification's `outcome`, and
#'   `notes`.
#' @param responses List from `read_responses()`.
#' @param settings List. The arguments of `dif_classical()`.
#' @noRd
new_classical <- function(comparisons, responses, settings) {
  tests <- as.list(stack_groups(lapply(comparisons, `[[`, "tests")))
  adjusted <- stats::p.adjust(tests$p.value, settings$p_adjust)
  higher <- ifelse(tests$direction > 0, responses$groups[1], tests$group)
  first <- c(
    list(item = rep(responses$items, length(comparisons))),
    tests[c("group", "statistic", "df", "p.value")],
    list(p.adjusted = adjusted, flagged = !is.na(adjusted) & adjusted < settings$alpha),
    tests[c("estimate", "std.error", "effect_size", "effect_class")],
    list(higher = as.character(replace(higher, tests$direction %in% 0, NA)))
  )
  notes <- c(
    responses$notes, sampling_note(responses, "The tests"),
    unique(unlist(lapply(comparisons, `[[`, "notes"))),
    if (settings$purify) report_purification(unlist(lapply(comparisons, `[[`, "outcome")))
  )
  about <- c(settings, responses[c("groups", "n", "simulated")], list(notes = notes))
  structure(
    list2DF(c(first, tests[setdiff(names(tests), c(names(first), "direction"))])),
    about = new_result(about, NULL), class = c("difkit_classical", "data.frame")
  )
}

# `outcomes` is a factor from the core, named by focal group.
report_purification <- function(outcomes) {
  causes <- c(cycle = "went round in a cycle", exhausted = "left fewer than two anchors",
              "out of rounds" = "took over ten rounds")
  unstable <- outcomes[outcomes != "stable"]
  notes <- sprintf("For group %s, purification %s; the last round is shown.",
                   quote_text(names(unstable)), causes[as.character(unstable)])
  for (note in notes) {
    warn("{note}", "unstable_anchors")
  }
  notes
}

#' The columns that follow from a log odds ratio, with the ETS delta and its class
#' @param estimate,error Numeric. Reference against focal, and its standard error.
#' @param p_value Numeric. Of the item's test.
#' @param alpha Number.
#' @param df Number. The degrees of freedom of `error`.
#' @noRd
ets_effects <- function(estimate, error, p_value, alpha, df = Inf) {
  delta <- 2.35 * estimate
  large <- abs(delta) >= 1.5 & abs(delta) - 1 > stats::qt(1 - alpha, df) * 2.35 * error
  grade <- (p_value < alpha & abs(delta) >= 1) * (1 + large)
  list(estimate = estimate, std.error = error, effect_size = delta,
       effect_class = LETTERS[grade + 1])
}

chi_square_test <- function(statistic, df) {
  list(statistic = statistic, df = ifelse(is.na(statistic), NA_integer_, as.integer(df)),
       p.value = stats::pchisq(statistic, df, lower.tail = FALSE))
}
