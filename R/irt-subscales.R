#' The user's subscales, as places among the items
#' @param subscales As in `fit_irt()`, and not `NULL`.
#' @param items Character. The names of the items of the test.
#' @param call Environment. The user's call.
#' @noRd
read_subscales <- function(subscales, items, call) {
  if (!is.list(subscales) || is.data.frame(subscales) || any(lengths(subscales) == 0)) {
    abort(c(
      "{.arg subscales} must be a list with the items of each subscale.",
      i = 'For example, {.code list(mood = c("q1", "q2", "q5"), sleep = c("q3", "q4"))}.'
    ), "bad_argument", call)
  }
  check_numbering(unlist(subscales), "subscales", items, call)
  sets <- lapply(subscales, function(set) sort(match_items(set, items, "subscales", call)))
  names(sets) <- subscale_names(subscales, call)
  twice <- unlist(sets)[anyDuplicated(unlist(sets))]
  if (length(twice) > 0) {
    holders <- names(sets)[vapply(sets, function(set) twice %in% set, NA)]
    abort("{.field {items[twice]}} is in the subscales {.val {holders}}, but can be in only one.",
          "bad_argument", call)
  }
  sets
}

subscale_names <- function(subscales, call) {
  names <- clean_text(names(subscales) %||% character(length(subscales)))
  unnamed <- is.na(names) | !nzchar(names)
  names[unnamed] <- paste("subscale", which(unnamed))
  if (anyDuplicated(names)) {
    abort("Two subscales are named {.val {names[anyDuplicated(names)]}}.", "duplicate_name", call)
  }
  names
}

# Those that score_items() has marked, as far as they are among the items.
scored_subscales <- function(data, items) {
  marked <- attr(variables_of(data), "scored_subscales", exact = TRUE)
  sets <- Filter(length, lapply(marked, function(names) which(items %in% names)))
  if (length(sets) > 1 || any(lengths(sets) < length(items))) sets
}

# Those of their cut-offs that still hold, since the subscale is whole.
scored_subscale_cutoffs <- function(data, sets) {
  marks <- attributes(variables_of(data))
  whole <- names(sets)[lengths(sets) == lengths(marks[["scored_subscales"]][names(sets)])]
  marks[["scored_subscale_cutoffs"]][intersect(whole, names(marks[["scored_subscale_cutoffs"]]))]
}

#' A study with the subscales that the user named, if any
#' @param study List. From `new_study()`.
#' @param subscales As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @noRd
with_named_subscales <- function(study, subscales, call) {
  if (is.null(subscales)) {
    return(study)
  }
  items <- study$design$items[study$design$summed]
  with_subscales(study, read_subscales(subscales, items, call), list(source = "named"))
}

#' A study for the default link, with the user's subscales, the key's, or those that the data show
#' @param data The user's data.
#' @inheritParams with_named_subscales
#' @noRd
with_default_subscales <- function(study, subscales, data, call) {
  items <- study$design$items
  about <- list(source = "named", needs_general = TRUE)
  if (!is.null(subscales)) {
    return(with_subscales(study, read_subscales(subscales, items, call), about))
  }
  scored <- scored_subscales(data, items)
  if (length(scored) > 0) {
    about$cutoffs <- scored_subscale_cutoffs(data, scored)
    return(with_subscales(study, scored, about))
  }
  pairs <- pool_pairs(group_pairs(study))
  found <- find_clusters(pairs)
  if (length(found) == 0) {
    return(study)
  }
  clustered <- with_subscales(study, found, replace(about, "source", "found"), pairs)
  if (!has_factors(clustered$design) || beats_one_trait(clustered, study)) clustered else study
}

#' Does the likelihood bear out the clusters that the correlations suggest?
#'
#' Correlations take no account of guessing or of a skewed trait, and are rough in sparse tables.
#' @param clustered,plain Lists. A study with the clusters, and without.
#' @noRd
beats_one_trait <- function(clustered, plain) {
  fit <- function(study, iterations) {
    study$control <- list(max_iterations = iterations, tolerance = 0.1)
    study$sharing <- sharing_of(study$design, rep(TRUE, length(study$design$items)))
    core_fit(study, NULL, core_runtime("Checking the dependent items"))
  }
  one_trait <- fit(plain, 100)
  choices <- lchoose(length(plain$design$items), max(lengths(clustered$design$subscales)))
  beats <- function(bifactor) {
    gain <- (bifactor$log_likelihood - one_trait$log_likelihood) / weight_unit(plain)
    stats::pchisq(2 * gain, length(bifactor$free) - length(one_trait$free), lower.tail = FALSE,
                  log.p = TRUE) < log(0.05) - choices
  }
  # Real clusters mostly win with the first step.
  beats(fit(clustered, 1)) || beats(fit(clustered, 100))
}

#' Gives a study's design its subscales
#' @param study List. From `new_study()`.
#' @param subscales Named list of items' places.
#' @param about List. Their `source`, `"named"` or `"found"`; any `cutoffs`; and whether the
#'   analysis `needs_general`, a trait that holds them together. Without one it then has no factors.
#' @param pairs List. From `pool_pairs()`.
#' @return The study, whose design has `subscales` and `about_subscales`. If any has a factor, it
#'   also has each item's `specific` factor or 0, and rough `loadings` on both.
#' @noRd
with_subscales <- function(study, subscales, about, pairs = pool_pairs(group_pairs(study))) {
  design <- study$design
  sets <- factor_sets(subscales, rowSums(design$modelled) > 0)
  if (length(sets) > 0) {
    fit <- core_bifactor(pairs, sets)
    held <- cohesion(pairs, sets, fit$general)
    about$cohesion <- held$ratio
    about$apart <- isTRUE(about$needs_general) && isTRUE(held$ratio < least_cohesion)
    if (about$apart && about$source == "found") subscales <- number_clusters(held$sets)
    if (!about$apart) {
      design$specific <- set_of_item(sets, length(design$items))
      design$loadings <- cbind(fit$general, fit$specific)
    }
  }
  design[c("subscales", "about_subscales")] <- list(subscales, about)
  replace(study, "design", list(with_layout(design)))
}

# The subscales of an earlier model of the same items, for a study that has none of its own.
with_subscales_of <- function(study, earlier) {
  if (!is.null(study$design$subscales) || is.null(earlier$subscales)) {
    return(study)
  }
  places <- lapply(earlier$subscales,
                   function(set) sort(match(earlier$items[set], study$design$items)))
  with_subscales(study, places, earlier$about_subscales)
}

has_factors <- function(design) {
  !is.null(design$specific)
}

# The sets of items that have a factor in the model.
modelled_sets <- function(design) {
  unname(split(seq_along(design$specific),
               factor(design$specific, seq_len(max(design$specific, 0)))))
}

lacks_general_trait <- function(design) {
  isTRUE(design$about_subscales$apart)
}

no_general_note <- "no general trait holds the items together"

check_general_trait <- function(design, call = parent.frame()) {
  if (lacks_general_trait(design)) {
    abort(c("The groups cannot be compared, as {no_general_note}.",
            i = "Print the fit to see the sets of items, and analyse each alone."),
            "no_general_trait", call)
  }
}

# "mood (3 items)", or for sets that were found "q1, q2 and q5".
describe_subscales <- function(design, sets = design$subscales, most = 8) {
  items <- vapply(sets, function(set) join_words(design$items[set], most), "")
  if (design$about_subscales$source == "found") unname(items) else
    sprintf("%s (%s)", names(sets), count_of(lengths(sets), "item"))
}

# What the model does about subscales, or `NULL`.
subscale_sentence <- function(design) {
  if (!has_factors(design)) {
    return(NULL)
  }
  sets <- Filter(function(set) any(design$specific[set] > 0), design$subscales)
  shown <- describe_subscales(design, sets)
  if (design$about_subscales$source == "named") {
    sprintf("%s a factor besides the general trait: %s.",
            if (length(sets) > 1) "Each subscale has" else "One subscale has",
            join_words(shown, 12))
  } else if (length(sets) == 1) {
    sprintf("%s share more than the trait, so the model gives them a factor of their own.", shown)
  } else {
    sprintf("%d clusters of items share more than the trait, so the model gives each a factor: %s.",
            length(sets), paste(shown, collapse = "; "))
  }
}
