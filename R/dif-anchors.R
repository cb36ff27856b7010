#' Choose anchor items
#'
#' Groups can be compared only through items that work alike in them, or nearly so.
#'
#' `"subset"` takes no item to be exactly fair. It assumes that more than half are nearly fair, lets
#' the rest lean together, and weighs every such subset by how well it agrees on one link between
#' the groups' scales. Each focal group has a link of its own. Its anchors are the items that are
#' more likely fair than not. They serve the item tests; all else comes from the link's posterior.
#'
#' `"lord"` is Lord's purification: link by the anchors' difficulties, test every item, keep those
#' not flagged, and repeat, for ten rounds at most. It starts by assuming that no item is biased,
#' and fails when several lean the same way.
#'
#' @inheritParams fit_irt
#' @param anchor_method String. `"subset"` or `"lord"`.
#' @param alpha Number. The level of Lord's tests.
#' @param subscales A named list with the items of each subscale, by name or by position among the
#'   items. Each then has a factor besides the general trait. With the default link, `NULL` takes
#'   the subscales that [score_items()] marked, or else looks for clusters of dependent items and
#'   models those that matter; `list()` fits one trait regardless. See `vignette("subscales")`.
#' @return A `difkit_anchors`, which [fit_irt()] and [fit_dif()] take as `anchors`. `$anchors` names
#'   the items that are anchors in every group. `tidy()` has a row per item. For `"subset"` it gives
#'   the chance that the item is nearly `fair`, in the group where that is least. For `"lord"` it
#'   gives the statistics of the last round, and `$outcome` is `"stable"`, `"cycle"`, `"exhausted"`
#'   or `"out of rounds"`.
#' @seealso `vignette("methods")`, `vignette("trust")`.
#' @export
#' @examples
#' find_anchors(aq10_sim, "sex", items = 1:10)
#' tidy(find_anchors(aq10_sim, "sex", items = 1:10, anchor_method = "lord", density = "normal"))
find_anchors <- function(data, group, items = NULL, reference = NULL,
                         anchor_method = c("subset", "lord"),
                         model = c("auto", "1pl", "2pl", "graded", "gpcm", "3pl"),
                         density = c("flexible", "normal"), weights = NULL, counts = NULL,
                         reverse = NULL, missing = NULL, alpha = 0.05, control = list(),
                         clusters = NULL, strata = NULL, subscales = NULL) {
  call <- environment()
  anchor_method <- match_choice(anchor_method)
  model <- match_choice(model)
  density <- match_choice(density)
  check_alpha(alpha)
  check_grouped(if (!base::missing(group)) group)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              clusters = clusters, strata = strata)
  study <- new_study(responses, model, density, control, call)
  study <- with_subscales_for(anchor_method, study, subscales, data, call)
  selection <- select_anchors(study, anchor_method, alpha, call)
  warn_about_model(selection_model(selection))
  selection
}

with_subscales_for <- function(method, study, subscales, data, call) {
  if (method == "subset") {
    return(with_default_subscales(study, subscales, data, call))
  }
  if (length(subscales) > 0) {
    abort("Lord's method is for one trait, so it takes no {.arg subscales}.", "bad_argument", call)
  }
  study
}

#' The one constructor of a `difkit_anchors`
#' @param study List. From `new_study()`.
#' @param method String. `"subset"` or `"lord"`.
#' @param alpha Number. The level of Lord's tests.
#' @param call Environment. The user's call.
#' @noRd
select_anchors <- function(study, method, alpha, call) {
  found <- if (method == "lord") {
    lord_selection(study, alpha, call)
  } else {
    model <- linked_model(study, call)
    list(anchors = model$anchors, model = model)
  }
  new_result(c(found, list(method = method)), "difkit_anchors")
}

#' @export
tidy.difkit_anchors <- function(x, ...) {
  design <- selection_model(x)$design
  table <- new_table(item = design$items, anchor = design$items %in% x$anchors)
  if (x$method == "lord") {
    table$statistic <- replace(x$rounds[[length(x$rounds)]]$statistic, !is.na(design$obstacle), NA)
    table$df <- item_df(design)
    table$p.value <- stats::pchisq(table$statistic, table$df, lower.tail = FALSE)
  } else if (has_posterior(x[["model"]])) {
    table$fair <- do.call(pmin, c(lapply(x$model$posterior$pairs, `[[`, "fair"), na.rm = TRUE))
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
  model <- selection_model(x)
  write_paragraphs(c(
    paste0(describe_selection(x, model$design),
           if (model$data$simulated) " The data are simulated."),
    subscale_sentence(model$design),
    if (lacks_general_trait(model$design)) unlist(apart_finding(model$design)),
    sprintf("A rival set fits about as well: %s.", vapply(x[["rivals"]], join_words, "", 12)),
    if (has_rival_links(model)) rival_sentence
  ))
  write_notes(c(selection_note(x), model_notes(model)))
  invisible(x)
}

describe_selection <- function(selection, design) {
  rounds <- length(selection$rounds)
  how <- if (selection$method == "lord") {
    sprintf("Lord's purification, in %d round%s", rounds, if (rounds > 1) "s" else "")
  } else {
    paste0("the items most likely to be fair", if (length(design$groups) > 2) " in every group")
  }
  sprintf("Anchors (%s): %s.", how, list_anchors(selection$anchors, design$items))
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
    if (!is.null(selection[["separate"]]) && !is_usable(selection_model(selection))) {
      "The groups could not be fitted well alone, so the choice of anchors is unreliable."
    }
  )
}
