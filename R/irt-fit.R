#' Fit an item response model to one or more groups, with or without covariates
#'
#' Marginal maximum likelihood, by Newton's method, with standard errors from the observed
#' information (the sandwich, under sampling weights or clusters). The reference group's trait has
#' mean 0 and SD 1. Anchors have the same parameters in every group, and give each other group a
#' mean and an SD on that scale.
#'
#' @inheritParams difkit_data
#' @param anchors Item names or positions among the items, or a result of [find_anchors()]. `NULL`
#'   shares every item between the groups; `character()` shares none, so that each group is fitted
#'   alone on its own scale. A name may also be that of a column outside `items`, such as a
#'   clinician's rating: it then links the groups, and is not in the total. No covariate has an
#'   effect on an anchor.
#' @param model String. `"auto"` and `"graded"` give binary items the 2PL and longer ones the graded
#'   response model; `"gpcm"` gives those the generalised partial credit model; `"2pl"` insists on
#'   binary items; `"1pl"` has one slope for all items (for longer items, the partial credit model);
#'   `"3pl"` lets binary items be guessed, with one chance for all linked groups, whose log-odds
#'   have a normal prior with mean -1.4 and SD 1.
#' @param density String. `"flexible"` estimates the shape of each group's trait distribution.
#'   `"normal"` is the usual assumption, and invents DIF in samples that mix cases and controls.
#' @param control List. `max_iterations` (200), and `tolerance` (1e-8): the gain in log-likelihood
#'   below which the search stops.
#' @param covariates Column names or positions, or a one-sided formula such as `~ ns(age, 3) + iq`.
#'   They move the trait's mean and SD, and the slopes and intercepts of the items that are no
#'   anchors. See [covariate_effects()].
#' @param subscales A named list with the items of each subscale, by name or by position among the
#'   items. Each then has a standard normal factor besides the general trait (a bifactor model). An
#'   item is in one subscale or in none. See `vignette("subscales")`.
#' @return A `difkit_model`: see [difkit_model] for its methods. Its `status` is `"converged"`,
#'   `"runaway"` (the data set no limit on an item's parameter, or a group's mean or SD; the rest is
#'   usable), `"singular"` or `"not converged"`. All but the first raise a warning.
#' @seealso [fit_dif()] for the whole analysis, and `vignette("methods")`.
#' @export
#' @examples
#' model <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' model
#' head(item_parameters(model))
fit_irt <- function(data, group = NULL, anchors = NULL, items = NULL, reference = NULL,
                    model = c("auto", "1pl", "2pl", "graded", "gpcm", "3pl"),
                    density = c("flexible", "normal"), weights = NULL, counts = NULL,
                    reverse = NULL, missing = NULL, control = list(), covariates = NULL,
                    clusters = NULL, strata = NULL, subscales = NULL) {
  call <- environment()
  model <- match_choice(model)
  density <- match_choice(density)
  responses <- read_responses(data, group, items, reference, weights, counts, reverse, missing,
                              anchors = anchors, covariates = covariates, clusters = clusters,
                              strata = strata)
  study <- with_named_subscales(new_study(responses, model, density, control, call), subscales,
                                call)
  warn_about_model(fit_anchored(study, anchors, call))
}

#' Fit a study with anchors as the user gave them
#'
#' Anchors that were chosen from these same answers keep their `selection`, for the intervals.
#' @param study List. From `new_study()`.
#' @param anchors As in `fit_irt()`.
#' @param call Environment. The user's call.
#' @noRd
fit_anchored <- function(study, anchors, call) {
  selection <- NULL
  if (inherits(anchors, "difkit_anchors")) {
    check_format(anchors, call)
    if (same_answers(selection_model(anchors), study)) selection <- anchors
    if (identical(selection$method, "subset")) {
      if (setequal(anchors$anchors, anchors$model$anchors)) {
        study <- with_subscales_of(study, anchors$model$design)
        return(linked_model(study, call, known = anchors$model))
      }
      selection <- NULL
    }
    anchors <- anchors$anchors
  }
  items <- study$design$items
  chosen <- seq_along(items) %in% match_items(anchors %||% items, items, "anchors", call)
  if (any(chosen)) check_linked(study$design, chosen, call)
  model <- new_model(study, sharing_of(study$design, chosen))
  model$selection <- selection
  model
}

# The fit that a choice of anchors came from.
selection_model <- function(selection) {
  upgrade_model(selection[["separate"]] %||% selection$model)
}

same_answers <- function(x, y) {
  tallies <- function(study) sort(unlist(study$design$tallies))
  setequal(x$design$items, y$design$items) && identical(tallies(x), tallies(y))
}

#' The one constructor of a model
#' @param study List. From `new_study()`.
#' @param sharing List. From `sharing_of()`.
#' @param start Matrix or `NULL`. A calibration near the peak.
#' @return A list.
#' * `design`, `patterns`, `control` and `data`: the study.
#' * `sharing`, and the `anchors`, which are the items that everyone shares.
#' * `estimates`, from `core_fit()` and `find_runaways()`, and their `status`.
#' * Later steps add the `selection` of anchors, the link's `posterior`, and a fit's `options` and
#'   `results`.
#' @noRd
new_model <- function(study, sharing, start = NULL) {
  model <- c(study, list(sharing = sharing, anchors = study$design$items[sharing$is_anchor]))
  model$estimates <- core_fit(model, start, core_runtime("Fitting"))
  model$estimates <- c(model$estimates, find_runaways(model))
  new_result(c(model, status = model_status(model)), "difkit_model")
}

#' Who has the same version of each item
#' @param design List. From `new_design()`.
#' @param is_anchor Logical, one per item: does everyone?
#' @param label Integer matrix of items by groups. Groups with equal entries share the item.
#' @param moved Logical matrix of items by the covariates' columns: has it an effect on the item?
#' @noRd
sharing_of <- function(design, is_anchor, label = replace(col(design$modelled), is_anchor, 1L),
                       moved = outer(!is_anchor, nzchar(design$covariate_columns), `&`)) {
  list(is_anchor = is_anchor, label = label, moved = moved,
       linked = any(is_anchor, label != col(label), !moved))
}

anchor_flags <- function(model) {
  model$sharing$is_anchor
}

#' The group that each group is linked to
#'
#' It is the reference wherever that is possible, and otherwise the group with which it has the most
#' items in common, among those that the shortest chain joins to the reference.
#' @param common Matrix of groups by groups: how many items can link them.
#' @param fewest Integer. How many a link needs.
#' @return Integer, and `NA` for a group that no chain reaches. The attribute `order` lists the
#'   others that one does, each after its partner.
#' @noRd
find_partners <- function(common, fewest) {
  partners <- c(1L, rep(NA, nrow(common) - 1))
  order <- 1L
  repeat {
    shared <- common[, order, drop = FALSE]
    joining <- which(is.na(partners) & rowSums(shared >= fewest) > 0)
    if (length(joining) == 0) {
      return(structure(partners, order = order[-1]))
    }
    partners[joining] <- order[max.col(shared, "first")[joining]]
    order <- c(order, joining)
  }
}

anchor_partners <- function(design, is_anchor) {
  find_partners(crossprod(design$modelled & is_anchor), 1)
}

check_linked <- function(design, is_anchor, call) {
  apart <- design$groups[is.na(anchor_partners(design, is_anchor))]
  if (length(apart) > 0) {
    abort(c(
      "No anchor links {.val {apart}} to the reference, {.val {design$groups[1]}}.",
      i = "An anchor must have answers in both groups, and they must vary."
    ), "unlinked_group", call)
  }
}
