# The checks of instrument()'s arguments. `key` is a `difkit_instrument`, and `items` its length.

check_options <- function(options, arg, call) {
  keys <- if (is.vector(options) || is.factor(options)) answer_key(unlist(options))
  if (length(options) < 2 || length(keys) < length(options) || anyNA(keys) || anyDuplicated(keys)) {
    abort("{.arg {arg}} must be two or more different answers.", "bad_instrument", call)
  }
}

has_distinct_names <- function(x) {
  length(names(x)) == length(x) && !anyNA(names(x)) && all(nzchar(names(x))) &&
    !anyDuplicated(names(x))
}

check_item_options <- function(item_options, items, call) {
  if (length(item_options) == 0) {
    return()
  }
  if (!is.list(item_options) || !has_distinct_names(item_options) ||
        !all(names(item_options) %in% seq_len(items))) {
    abort("{.arg item_options} must be a list whose names are item numbers from 1 to {items}.",
          "bad_instrument", call)
  }
  for (name in names(item_options)[!duplicated(item_options)]) {
    check_options(item_options[[name]], sprintf("item_options[[\"%s\"]]", name), call)
  }
}

# `rows` holds each item's points, and `sizes` its number of options.
check_points <- function(rows, sizes, call) {
  points <- unlist(rows)
  if (identical(unname(lengths(rows)), sizes) && is.numeric(points) && all(points %in% -1e3:1e3)) {
    return()
  }
  if (any(sizes != sizes[1])) {
    abort("{.arg points} must be a list with a whole number for each option of each item. The items
           have {toString(sizes)} options.", "bad_instrument", call)
  }
  abort("{.arg points} must be a whole number for each of the {sizes[1]} options,
         or a {length(sizes)} by {sizes[1]} matrix of them.", "bad_instrument", call)
}

check_item_numbers <- function(x, items, arg, call) {
  if (!is.null(x) && (!is.numeric(x) || !all(x %in% seq_len(items)) || anyDuplicated(x))) {
    abort("{.arg {arg}} must be different item numbers from 1 to {items}.", "bad_instrument", call)
  }
}

check_unsummed <- function(unsummed, items, call) {
  check_item_numbers(unsummed, items, "unsummed", call)
  if (length(unsummed) == items) {
    abort("{.arg unsummed} must leave an item in the total.", "bad_instrument", call)
  }
}

check_long_form <- function(long_form, items, call) {
  if (is.null(long_form)) {
    return()
  }
  if (!is.list(long_form) || length(long_form[["items"]]) != items) {
    abort("{.arg long_form} must be {.code list(length = , items = )}, with {items} item numbers.",
          "bad_instrument", call)
  }
  check_number(long_form[["length"]], min = items + 1, max = response_limits[["items"]],
               whole = TRUE, arg = "long_form$length", call = call)
  check_item_numbers(long_form$items, long_form$length, "long_form$items", call)
}

check_key_subscales <- function(subscales, items, call) {
  if (length(subscales) == 0) {
    return()
  }
  if (!is.list(subscales) || !has_distinct_names(subscales) || any(lengths(subscales) == 0)) {
    abort("{.arg subscales} must be a list of item numbers, with a different name for each
           subscale.", "bad_instrument", call)
  }
  check_item_numbers(unlist(subscales), items, "subscales", call)
}

# Some totals of these items must be positive, and some not.
check_reachable <- function(cutoff, key, items, arg, call) {
  ends <- points_range(key, items) + if (key_direction(key) == "higher") 1:0 else 0:-1
  check_number(cutoff, min = ends[1], max = ends[2], arg = arg, call = call)
}

check_key_cutoff <- function(key, call) {
  cutoff <- key$cutoff
  if (length(cutoff) > 1 &&
        !(is.numeric(cutoff) && has_distinct_names(cutoff) &&
            !anyDuplicated(text_key(names(cutoff))))) {
    abort("{.arg cutoff} must be one number, or numbers with the names of different groups.",
          "bad_argument", call)
  }
  for (each in if (length(cutoff) > 1) cutoff else if (!is.null(cutoff)) list(cutoff)) {
    check_reachable(each, key, summed_items(key), "cutoff", call)
  }
}

check_key_subscale_cutoffs <- function(key, call) {
  cutoffs <- key$subscale_cutoffs
  if (!has_distinct_names(cutoffs) || !all(names(cutoffs) %in% names(key$subscales))) {
    abort("Each of {.arg subscale_cutoffs} must be named after one of {.arg subscales}.",
          "bad_instrument", call)
  }
  for (name in names(cutoffs)) {
    check_reachable(cutoffs[[name]], key, key$subscales[[name]],
                    sprintf("subscale_cutoffs[\"%s\"]", name), call)
  }
}
