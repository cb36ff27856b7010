#' Anchors by Lord's purification
#' @inheritParams select_anchors
#' @return A list with the fields of a `difkit_anchors`.
#' @noRd
lord_selection <- function(study, alpha, call) {
  if (has_covariates(study$design)) {
    abort(c("Lord's method compares groups, and cannot find the anchors of covariates.",
            i = "Name the anchors, or pass {.code anchor_method = \"subset\"}."), "bad_argument",
            call)
  }
  merged <- merge_answers(study)
  comparable <- sum(is.na(merged$design$obstacle))
  if (comparable < 3) {
    abort(c(
      "Lord's method needs three items that vary in every group, not {comparable}.",
      i = "Name the anchors in {.arg anchors}."
    ), "too_few_items", call)
  }
  separate <- new_model(merged, sharing_of(merged$design, logical(length(study$design$items))))
  found <- lord_anchors(separate, alpha)
  found$anchors <- without_hidden_bias(found$anchors, study, merged$design, alpha)
  c(found, list(separate = separate))
}

# Lord's test cannot see the answers that were merged, so the likelihood ratio checks those anchors.
without_hidden_bias <- function(anchors, study, merged, alpha) {
  is_anchor <- merged$items %in% anchors
  doubtful <- is_anchor & merged$categories < study$design$categories
  if (!any(doubtful)) {
    return(anchors)
  }
  flagged <- test_dif(new_model(study, sharing_of(study$design, is_anchor)),
                      alpha)$flagged %in% TRUE
  kept <- merged$items[is_anchor & !(doubtful & flagged)]
  if (length(kept) >= 2) kept else anchors
}

#' Lord's purification
#'
#' If it does not settle, the anchors are the items that none of the last rounds flagged, and at
#' least the two with the smallest statistics.
#' @param separate A `difkit_model` with no anchors.
#' @param alpha Number. The level of the tests.
#' @param max_rounds Integer. With 0, the first round's tests stand.
#' @return A list. Each of `rounds` has a `statistic` per item, and the items left `unflagged`.
#' @noRd
lord_anchors <- function(separate, alpha, max_rounds = 10L) {
  critical <- stats::qchisq(alpha, item_df(separate$design), lower.tail = FALSE)
  result <- core_purify(separate, critical, max_rounds)
  outcome <- as.character(result$outcome)
  unflagged <- lapply(result$rounds, `[[`, "unflagged")
  last <- length(unflagged)
  first <- if (outcome == "cycle") Position(function(x) all(x == unflagged[[last]]), unflagged)
  is_anchor <- Reduce(`&`, unflagged[(first %||% last):last])
  if (sum(is_anchor) < 2) {
    is_anchor <- rank(result$rounds[[last]]$statistic / critical, ties.method = "first") <= 2
  }
  list(anchors = separate$design$items[is_anchor], outcome = outcome, rounds = result$rounds)
}

#' A study in which every group has every parameter, as Wald tests of separate fits need
#'
#' An item is left out of a group in which it is constant, and an answer that some group never gave
#' joins a neighbour.
#' @param study List. From `new_study()`.
#' @noRd
merge_answers <- function(study) {
  design <- study$design
  if (all(design$used)) {
    return(study)
  }
  varies <- answers_given(design$tallies) > 1
  design$category <- lapply(seq_along(design$items), function(j) {
    merge_categories(design$tallies[[j]] > 0, varies[j, ])
  })
  categories <- vapply(design$category, function(x) max(x, 0L) + 1L, 0L)
  design$modelled <- varies & categories > 1
  design$categories <- pmax(categories, 2L)
  design$used <- used_categories(design)
  design$obstacle <- find_obstacles(design)
  study$patterns$categories <- recode_patterns(study$patterns, design)
  replace(study, "design", list(with_layout(design)))
}

# Each pattern is a stratum of its own, so that they keep their places.
recode_patterns <- function(patterns, design) {
  core_patterns(pattern_codes(patterns), patterns$group, seq_along(patterns$group), design,
                core_runtime("Reading"))$categories
}

# Joins neighbouring answers until each category is used by every group in which the item varies.
merge_categories <- function(used, varies) {
  category <- seq_len(ncol(used)) - 1L
  used <- used[varies, , drop = FALSE]
  complete <- 0L
  seen <- FALSE
  for (answer in seq_along(category)) {
    category[answer] <- complete
    seen <- seen | used[, answer]
    if (all(seen)) {
      complete <- complete + 1L
      seen <- FALSE
    }
  }
  pmin(category, max(complete - 1L, 0L))
}
