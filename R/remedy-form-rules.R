# Up to this many free items, every form is tried.
most_for_all_forms <- 15
most_form_sizes <- 50

#' The forms that the user allows, as the core takes them
#' @param design List. From `new_design()`.
#' @inheritParams fair_short_form
#' @param call Environment. The user's call.
#' @noRd
form_rules <- function(design, size, keep, drop, subscales, loss, call) {
  check_number(loss, 0, 1, call = call)
  kept <- form_items(keep, design, "keep", call)
  dropped <- form_items(drop, design, "drop", call)
  if (any(kept %in% dropped)) {
    abort("{.field {design$items[intersect(kept, dropped)]}} cannot be in both {.arg keep} and
           {.arg drop}.", "bad_argument", call)
  }
  allowed <- setdiff(which(design$summed), dropped)
  if (length(allowed) < 2) {
    abort("{.arg drop} must leave at least two items.", "bad_argument", call)
  }
  subscale <- form_subscales(subscales, design, allowed, call)
  fewest <- max(2, length(kept) + length(setdiff(subscale, c(0, subscale[kept]))))
  if (!is.null(size)) check_form_size(size, fewest, length(allowed), call)
  sizes <- round(seq(fewest, length(allowed), length.out = most_form_sizes))
  list(kept = kept, free = setdiff(allowed, kept), subscale = subscale, loss = loss,
       sizes = sort(unique(as.integer(c(sizes, size)))), drops = length(dropped) > 0,
       exhaustive = length(allowed) - length(kept) <= most_for_all_forms)
}

form_items <- function(items, design, arg, call) {
  if (length(items) == 0) {
    return(integer())
  }
  places <- match_items(items, design$items, arg, call)
  outside <- design$items[places][!design$summed[places]]
  if (length(outside) > 0) {
    abort("In {.arg {arg}}, {.field {outside}} {?is/are} not in the total.", "bad_argument", call)
  }
  as.integer(places)
}

# Each item's subscale among those that have an allowed item, or 0.
form_subscales <- function(subscales, design, allowed, call) {
  # A cluster that the fit found is often of near-duplicates, and no content that must stay.
  own <- if (!identical(design$about_subscales$source, "found")) design[["subscales"]]
  sets <- if (is.null(subscales)) own else
    read_subscales(subscales, design$items[design$summed], call)
  set_of_item(Filter(length, lapply(sets, intersect, allowed)), length(design$items))
}

check_form_size <- function(size, fewest, most, call) {
  if (is_number(size) && size < fewest && fewest > 2) {
    abort(c("{.arg size} must be at least {fewest}.",
            i = "A form has all of {.arg keep}, and an item from each of {.arg subscales}."),
          "bad_argument", call)
  }
  check_number(size, fewest, most, whole = TRUE, call = call)
}
