#' Choose anchor items
#'
#' Groups can be compared only through items that work alike in all of them. Both methods fit each
#' group alone and then look for such items.
#'
#' `"subset"` takes the set of items that best agree on one link between the groups' scales, at a
#' price for each item left out, and then frees any anchor that the likelihood-ratio test flags. It
#' holds up when several items lean the same way, as long as most are fair. If a quite
#' different set does nearly as well, the data cannot tell which items are the fair ones, and the
#' result lists that rival.
#'
#' `"lord"` is Lord's purification: link by the anchors' difficulties, test every item, keep those
#' not flagged, and repeat, for ten rounds at most. It starts by assuming that no item is biased,
#' and fails when several lean the same way.
#'
#' @inheritParams fit_irt
#' @param anchor_method String. `"subset"` or `"lord"`.
#' @param alpha Number. The level of Lord's tests.
#' @return A `difkit_anchors`, which [fit_irt()] and [fit_dif()] take as `anchors`. `$anchors` holds
#'   the item names, and `$rivals` those of any rival sets. For `"lord"`, `$outcome` is `"stable"`,
#'   `"cycle"`, `"exhausted"` or `"out of rounds"`. `tidy()` has a row per item, with Lord's
#'   statistics from the last round.
#' @seealso `vignette("methods")`, `vignette("trust")`.
#' @export
#' @examples
#' find_anchors(aq10_sim, "sex", items = 1:10)
#' tidy(find_anchors(aq10_sim, "sex", items = 1:10, anchor_method = "lord", density = "normal"))
find_anchors <- function(data, group, items = NULL, reference = NULL,
                         anchor_method = c("subset", "lord"),
                         model = c("auto", "1pl", "2pl", "graded", "gpcm"),
                         density = c("flexible", "normal"), weights = NULL, counts = NULL,
                         reverse = NULL, missing = NULL, alpha = 0.05, control = list()) {
  call <- environment()
  anchor_method <- match_choice(anchor_method)
  model <- match_choice(model)
  density <- match_choice(density)
  check_alpha(alpha)
  check_grouped(if (!base::missing(group)) group)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing)
  study <- new_study(responses, model, density, control, call)
  selection <- select_anchors(study, anchor_method, alpha, call)
  warn_about_model(selection$separate)
  selection
}

check_grouped <- function(group, call = parent.frame()) {
  if (length(group) == 0) {
    abort("{.arg group} must name the column that holds the groups.", "bad_argument", call)
  }
}

check_alpha <- function(alpha, call = parent.frame()) {
  check_number(alpha, 1e-12, 0.5, call = call)
}

#' The one constructor of a `difkit_anchors`
#' @param study List. From `new_study()`.
#' @param method String. `"subset"` or `"lord"`.
#' @param alpha Number. The level of Lord's tests.
#' @param call Environment. The user's call.
#' @noRd
select_anchors <- function(study, method, alpha, call) {
  design <- study$design
  comparable <- design$items[is.na(design$obstacle)]
  if (length(comparable) < 3) {
    abort(c(
      "Choosing anchors needs three items that vary in every group, not {length(comparable)}.",
      i = "Name the anchors in {.arg anchors}."
    ), "too_few_items", call)
  }
  separate <- new_model(study, logical(length(design$items)))
  found <- if (method == "lord") lord_anchors(separate, alpha) else subset_anchors(separate)
  new_result(c(found, list(method = method, separate = separate)), "difkit_anchors")
}

#' What the subset search charges for each item that it leaves out of the anchors
#'
#' `item` decides single items. `rival` decides between quite different sets, and is higher so that
#' chance misfit does not hand the decision to a smaller set. A draw holds the sampling error twice,
#' so its prices are raised, as far as the study in `vignette("trust")` shows coverage to allow.
#' @param design List. From `new_design()`.
#' @param drawn Logical. Are the prices for a draw?
#' @noRd
anchor_prices <- function(design, drawn = FALSE) {
  df <- item_df(design)
  rival <- stats::qchisq(0.999, df)
  if (!drawn) {
    return(list(item = stats::qchisq(0.95, df), rival = rival))
  }
  # With many degrees of freedom, the second term keeps most fair items among the anchors.
  list(item = pmax(stats::qchisq(0.96, df), 2 * stats::qchisq(0.7, df)), rival = 1.5 * rival + df)
}

# Up to two rivals are kept, of those within one item's price of the best.
subset_anchors <- function(separate) {
  prices <- anchor_prices(separate$design)
  sets <- core_anchor_sets(separate, prices, core_runtime("Choosing anchors"))
  anchors <- lapply(sets, function(set) separate$design$items[set$is_anchor])
  gaps <- vapply(sets, `[[`, 0, "score") - sets[[1]]$score
  close <- utils::head(which(gaps < mean(prices$rival))[-1], 2)
  model <- confirm_anchors(study_of(separate), sets[[1]]$is_anchor)
  list(anchors = model$anchors, overruled = setdiff(anchors[[1]], model$anchors), model = model,
       rivals = anchors[close], rival_gaps = gaps[close])
}

# The search rests on a normal approximation, which can miss even gross DIF in an item that one
# group seldom endorses. So anchors that the likelihood-ratio test flags are freed too. The model
# keeps its refits, which spares test_dif() the same work.
confirm_anchors <- function(study, is_anchor) {
  model <- new_model(study, is_anchor)
  model$refits <- refit_each_item(model)
  tests <- item_table(model, model$refits, 0.05, "holm")
  flagged <- which(is_anchor & tests$flagged)
  freed <- utils::head(flagged[order(tests$p.value[flagged])], sum(is_anchor) - 2)
  if (length(freed) == 0) model else confirm_anchors(study, replace(is_anchor, freed, FALSE))
}

#' Lord's purification
#'
#' If it does not settle, the anchors are the items that none of the last rounds flagged, and at
#' least the two with the smallest statistics.
#' @param separate A `difkit_model` with no anchors.
#' @param alpha Number. The level of the tests.
#' @param max_rounds Integer. With 0, the first round's tests stand.
#' @return A list. Each of `rounds` has a `statistic` per item, and `links` (groups by mean and SD).
#' @noRd
lord_anchors <- function(separate, alpha, max_rounds = 10L) {
  critical <- stats::qchisq(alpha, item_df(separate$design), lower.tail = FALSE)
  result <- core_purify(separate, critical, max_rounds)
  outcome <- c("stable", "cycle", "exhausted", "out of rounds")[result$outcome]
  unflagged <- lapply(result$rounds, `[[`, "unflagged")
  last <- length(unflagged)
  first <- if (outcome == "cycle") Position(function(x) all(x == unflagged[[last]]), unflagged)
  is_anchor <- Reduce(`&`, unflagged[(first %||% last):last])
  if (sum(is_anchor) < 2) {
    is_anchor <- rank(result$rounds[[last]]$statistic / critical, ties.method = "first") <= 2
  }
  list(anchors = separate$design$items[is_anchor], outcome = outcome, rounds = result$rounds)
}

#' @export
tidy.difkit_anchors <- function(x, ...) {
  design <- x$separate$design
  table <- new_table(item = design$items, anchor = design$items %in% x$anchors)
  if (x$method == "lord") {
    table$statistic <- replace(x$rounds[[length(x$rounds)]]$statistic, !is.na(design$obstacle), NA)
    table$df <- item_df(design)
    table$p.value <- stats::pchisq(table$statistic, table$df, lower.tail = FALSE)
  }
  table
}

#' @export
as.character.difkit_anchors <- function(x, ...) {
  x$anchors
}

#' @export
print.difkit_anchors <- function(x, ...) {
  check_format(x)
  rivals <- vapply(x$rivals, join_words, "", 12)
  write_paragraphs(c(
    paste0(describe_selection(x), if (x$separate$simulated) " The data are simulated."),
    sprintf("A rival set fits about as well: %s. fit_dif() shows what each would conclude.", rivals)
  ))
  write_notes(c(selection_note(x), model_notes(x$separate)))
  invisible(x)
}

describe_selection <- function(selection) {
  how <- if (selection$method == "subset") {
    "the set that best agrees on one link between the groups"
  } else {
    rounds <- length(selection$rounds)
    sprintf("Lord's purification, in %d round%s", rounds, if (rounds > 1) "s" else "")
  }
  items <- selection$separate$design$items
  sprintf("Anchors (%s): %s.", how, list_anchors(selection$anchors, items))
}

# The shorter of the two lists.
list_anchors <- function(anchors, items) {
  others <- setdiff(items, anchors)
  if (length(others) == 0) {
    "all items"
  } else if (length(others) < length(anchors) / 2) {
    paste("all items but", join_words(others, 12))
  } else {
    join_words(anchors, 12)
  }
}

# What went wrong in choosing the anchors, if anything.
selection_note <- function(selection) {
  c(
    switch(selection$outcome %||% "stable",
      cycle = "Lord's purification went round in a cycle. The anchors are the least flagged items.",
      exhausted = paste("Lord's purification flagged all items, or all but one. The anchors are",
                        "the two with the smallest statistics, and may well be biased too."),
      "out of rounds" = "Lord's purification had not settled after ten rounds."
    ),
    if (!is_usable(selection$separate)) {
      "The groups could not be fitted well alone, so the choice of anchors is unreliable."
    }
  )
}
