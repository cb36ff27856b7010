max_parameters <- 4000
shape_terms <- c(flexible = 3L, normal = 0L)

#' What is fitted to whom
#'
#' @param responses List. From `read_responses()`.
#' @param model,density Strings. As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @return A list, which the core reads too.
#' * `modelled`: items by groups, `TRUE` where the item enters the group's likelihood.
#' * `category`: for each item, the modelled category of each of its `values`, from 0.
#' * `points`: for each item, its `values` above the lowest, in steps of `unit`.
#' * `obstacle`: for each item, why it cannot be tested, or `NA`.
#' @noRd
new_design <- function(responses, model, density, call) {
  used <- lapply(responses$tallies, `>`, 0)
  varies <- do.call(rbind, lapply(used, function(x) .rowSums(x, nrow(x), ncol(x)) > 1))
  category <- lapply(seq_along(used), function(j) merge_categories(used[[j]], varies[j, ]))
  categories <- vapply(category, function(x) max(x, 0L) + 1L, 0L)
  design <- c(
    responses[c("items", "groups", "values", "tallies")],
    score_points(responses$values),
    list(
      model = model, density = density, shape_terms = shape_terms[[density]],
      partial_credit = model %in% c("1pl", "gpcm"), common_slope = model == "1pl",
      modelled = unname(varies & categories > 1), category = category,
      categories = pmax(categories, 2L)
    )
  )
  design$obstacle <- find_obstacles(design)
  check_design(design, call)
}

# Joins neighbouring answers until each category is used by every group in which the item varies.
merge_categories <- function(used, varies) {
  category <- seq_len(ncol(used)) - 1L
  if (all(used)) {
    return(category)
  }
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

score_points <- function(values) {
  lowest <- vapply(values, function(x) c(x, 0)[1], 0)
  above <- Map(`-`, values, lowest)
  unit <- max(Reduce(common_divisor, unique(unlist(above)), 0), 1)
  list(points = lapply(above, function(x) as.integer(x / unit)), unit = unit, lowest = lowest)
}

common_divisor <- function(a, b) {
  if (b == 0) a else common_divisor(b, a %% b)
}

find_obstacles <- function(design) {
  obstacles <- rep(NA_character_, length(design$items))
  for (j in which(rowSums(!design$modelled) > 0)) {
    answers <- rowSums(design$tallies[[j]] > 0)
    where <- function(groups) join_words(quote_text(design$groups[groups]))
    obstacles[j] <- if (any(answers == 0)) {
      paste("no answers in group", where(answers == 0))
    } else if (any(answers == 1)) {
      paste("constant in group", where(answers == 1))
    } else {
      "the groups use different answers"
    }
  }
  obstacles
}

check_design <- function(design, call) {
  ordinal <- design$items[lengths(design$values) > 2]
  if (design$model == "2pl" && length(ordinal) > 0) {
    abort(c(
      "The 2PL is for two categories, but {.field {ordinal}} {?has/have} more.",
      i = "Use {.code model = \"auto\"}, or score the answers first with {.fn score_items}."
    ), "not_binary", call)
  }
  short <- design$groups[colSums(design$modelled) < 3]
  if (length(short) > 0) {
    abort("A model needs three items whose answers vary, and {.val {short}} {?has/have} fewer.",
          "too_few_items", call)
  }
  size <- length(design$groups) * (sum(design$categories) + design$shape_terms + 2)
  if (size > max_parameters) {
    abort(c(
      "The model would have up to {format_count(size)} parameters; the limit is
       {format_count(max_parameters)}.",
      i = "Each item takes one per category in each group. Analyse fewer items or groups at a time."
    ), "too_large", call)
  }
  design
}

#' Sentences on the items that are not modelled as they were given
#' @param design List. From `new_design()`.
#' @noRd
design_notes <- function(design) {
  blocked <- which(!is.na(design$obstacle))
  merged <- which(vapply(design$category, anyDuplicated, 0L) > 0 & rowSums(design$modelled) > 0)
  joined <- vapply(merged, function(j) {
    sets <- split(design$values[[j]], design$category[[j]])
    sets <- vapply(sets[lengths(sets) > 1], paste, "", collapse = "+")
    sprintf("%s (%s)", design$items[j], toString(sets))
  }, "")
  c(
    sprintf("%s is not modelled in every group: %s.", design$items[blocked],
            design$obstacle[blocked]),
    if (length(merged) > 0) {
      paste0("Answers that a group never gave were merged with a neighbour for estimation, in ",
             join_words(joined), ". Sum scores are unchanged.")
    }
  )
}

# The number of an item's parameters that differ between groups when it is free.
item_df <- function(design) {
  (design$categories - design$common_slope) * (length(design$groups) - 1L)
}

# The calibration's rows: each item's slope and intercepts, then the trait's shape, mean and log SD.
slope_rows <- function(design) {
  cumsum(design$categories) - design$categories + 1L
}

item_of_row <- function(design) {
  rep(seq_along(design$items), design$categories)
}

link_rows <- function(design) {
  sum(design$categories) + design$shape_terms + c(mean = 1L, log_sd = 2L)
}
