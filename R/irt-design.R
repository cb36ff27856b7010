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
#' * `used`: the items' categories by groups, `TRUE` where someone gave that answer.
#' * `points`: for each item, its `values` above the lowest, in steps of `unit`.
#' * `layout`: from `core_layout()`. `covariates`: from `new_covariates()`, or `NULL`.
#' * `obstacle`: for each item, why it cannot be tested, or `NA`.
#' * `with_subscales()` may add more.
#' @noRd
new_design <- function(responses, model, density, call) {
  answers <- lengths(responses$values)
  covariates <- if (length(responses$covariates) > 0) new_covariates(responses, call)
  design <- c(
    responses[c("items", "groups", "values", "tallies", "summed")],
    score_points(responses$values),
    list(
      model = model, density = density, shape_terms = shape_terms[[density]],
      partial_credit = model %in% c("1pl", "gpcm"), common_slope = model == "1pl",
      guessing = model == "3pl", covariates = covariates,
      covariate_columns = as.character(covariates$names),
      modelled = answers_given(responses$tallies) > 0 & answers > 1,
      category = lapply(unname(answers), function(count) seq_len(count) - 1L),
      categories = pmax(unname(answers), 2L)
    )
  )
  design$used <- used_categories(design)
  design$obstacle <- design_obstacles(design)
  check_design(with_layout(design), call)
}

# Items by groups: how many different answers were given.
answers_given <- function(tallies) {
  unname(do.call(rbind, lapply(tallies, function(x) .rowSums(x > 0, nrow(x), ncol(x)))))
}

used_categories <- function(design) {
  do.call(rbind, Map(function(tally, category, count) {
    (outer(seq_len(count) - 1L, category, `==`) %*% t(tally)) > 0
  }, unname(design$tallies), design$category, design$categories))
}

score_points <- function(values) {
  lowest <- vapply(values, function(x) c(x, 0)[1], 0)
  above <- Map(`-`, values, lowest)
  unit <- Reduce(common_divisor, unique(unlist(above)), 0)
  unit <- if (unit == 0) 1 else unit
  list(points = lapply(above, function(x) as.integer(x / unit)), unit = unit, lowest = lowest)
}

common_divisor <- function(a, b) {
  if (b == 0) a else common_divisor(b, a %% b)
}

# An item can be tested among the groups that answered it, if there are two.
design_obstacles <- function(design) {
  nothing_to_test <- item_df(design) == 0 & length(design$groups) > 1
  find_obstacles(design, nothing_to_test | rowSums(design$modelled) == 0)
}

#' Why each item cannot be tested, or `NA`
#' @param design List. From `new_design()`.
#' @param blocked Logical, one per item. By default, those that some group does not model.
#' @noRd
find_obstacles <- function(design, blocked = rowSums(!design$modelled) > 0) {
  obstacles <- rep(NA_character_, length(design$items))
  for (j in which(blocked)) {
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
  if (design$guessing && length(ordinal) == length(design$items)) {
    abort("The 3PL is for items with two categories, and there are none.", "not_binary", call)
  }
  short <- design$groups[colSums(answers_given(design$tallies) > 1) < 3]
  if (length(short) > 0) {
    abort("A model needs three items whose answers vary, and {.val {short}} {?has/have} fewer.",
          "too_few_items", call)
  }
  size <- length(c(design$groups, design$covariate_columns)) * length(design$layout$term)
  if (size > max_parameters) {
    abort(c(
      "The model would have up to {format_count(size)} parameters; the limit is
       {format_count(max_parameters)}.",
      i = if (has_covariates(design)) "Each column of the covariates counts as a group.",
      i = "Each item takes one per category in each group. Analyse fewer items or groups at a time."
    ), "too_large", call)
  }
  design
}

#' Sentences on the items that are not modelled as they were given
#' @param design List. From `new_design()`.
#' @noRd
design_notes <- function(design) {
  given <- answers_given(design$tallies)
  lacking <- given == 0 & is.na(design$obstacle)
  unused <- rowSums(design$modelled & given < lengths(design$values)) > 0
  merged <- vapply(design$category, anyDuplicated, 0L) > 0 & rowSums(design$modelled) > 0
  blocked <- split(design$items, as_levels(design$obstacle))
  c(
    note_on(design$items[!design$summed], "Used to link the groups, and not in the total: %s."),
    sprintf("Not tested (%s): %s.", names(blocked), vapply(blocked, join_words, "")),
    unlist(lapply(which(colSums(lacking) > 0), function(g) {
      sprintf("Tested without group %s, which gave no answers: %s.", quote_text(design$groups[g]),
              join_words(design$items[lacking[, g]]))
    })),
    note_on(design$items[unused & !merged],
            "A group never gave some answer to %s, which counts as evidence."),
    note_on(design$items[merged], paste(
      "Answers that a group never gave were merged with a neighbour for estimation, in %s. Sum",
      "scores are unchanged."
    ))
  )
}

# The number of an item's parameters that differ between groups when it is free.
item_df <- function(design) {
  answers <- tabulate(rep(seq_along(design$items), design$categories)[rowSums(design$used) > 0],
                      length(design$items))
  others <- pmax(as.integer(rowSums(design$modelled)) - 1L, 0L)
  (answers - design$common_slope) * (answers > 1) * others
}

# The lowest and the highest total.
total_range <- function(design) {
  rowSums(vapply(Filter(length, design$values[design$summed]), range, c(0, 0)))
}
