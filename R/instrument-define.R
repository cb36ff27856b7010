#' Define a questionnaire's scoring key
#'
#' An instrument says how many points each answer earns, and which total counts as positive.
#' [score_items()] applies it.
#'
#' @param name String. The instrument's name. With nothing else, one of the built-in keys listed in
#'   [score_items()].
#' @param items Whole number. How many items it has.
#' @param options The answers, in the order of the form: a character vector, or a list with a vector
#'   of accepted spellings for each.
#' @param points Whole numbers. The points for each option; by default 0, 1, 2 and so on. Where
#'   items differ, a matrix with a row per item.
#' @param reverse Numbers of the items whose points run the other way.
#' @param cutoff Number or `NULL`. The lowest total that is positive.
#' @param long_form `NULL`, or for a short form `list(length = , items = )`: how many items the long
#'   form has, and the number there of each item of this one.
#' @param subscales `NULL`, or a named list with the item numbers of each subscale. An item is in
#'   one subscale at most.
#' @param subscale_cutoffs `NULL`, or named numbers: the cut-off of each subscale that has one.
#' @return A list of class `difkit_instrument`, whose `points` is a matrix of items by options.
#' @examples
#' instrument("aq10")
#'
#' mood <- instrument("Mood", items = 3, options = c("never", "sometimes", "often"),
#'                    reverse = 2, cutoff = 4)
#' answers <- data.frame(m1 = c("often", "never"), m2 = "Never", m3 = "sometimes")
#' score_items(answers, mood)
#' @export
instrument <- function(name, items, options, points = seq_along(options) - 1, reverse = NULL,
                       cutoff = NULL, long_form = NULL, subscales = NULL,
                       subscale_cutoffs = NULL) {
  call <- environment()
  if (nargs() == 1) {
    return(as_instrument(name, call, "name"))
  }
  if (missing(items) || missing(options) || !is_string(name)) {
    abort("An instrument needs a {.arg name}, its number of {.arg items} and its {.arg options}.",
          "bad_instrument")
  }
  check_number(items, min = 1, max = response_limits[["items"]], whole = TRUE)
  check_options(options, "options", call)
  points <- point_matrix(points, items, length(options), call)
  check_item_numbers(reverse, items, "reverse", call)
  points[reverse, ] <- points[reverse, rev(seq_along(options))]
  if (!is.null(cutoff)) {
    check_reachable(cutoff, points, "cutoff", call)
  }
  check_long_form(long_form, items, call)
  check_key_subscales(subscales, items, call)
  check_key_subscale_cutoffs(subscale_cutoffs, subscales, points, call)
  new_result(list(
    name = name, options = unname(lapply(options, as.character)), points = points, cutoff = cutoff,
    long_form = long_form, subscales = if (length(subscales) > 0) lapply(subscales, as.integer),
    subscale_cutoffs = unlist(subscale_cutoffs)
  ), "difkit_instrument")
}

# Word answers match whatever their case and spacing: "Slightly_Agree" is "slightly agree".
answer_key <- function(x) {
  key <- text_key(x)
  words <- grepl("\\p{L}", key, perl = TRUE)
  key[words] <- gsub("[ _.-]", "", key[words])
  key
}

check_options <- function(options, arg, call) {
  keys <- if (is.vector(options) || is.factor(options)) answer_key(unlist(options))
  if (length(options) < 2 || length(keys) < length(options) || anyNA(keys) || anyDuplicated(keys)) {
    abort("{.arg {arg}} must be two or more different answers.", "bad_instrument", call)
  }
}

point_matrix <- function(points, items, options, call) {
  shaped <- if (is.matrix(points)) all(dim(points) == c(items, options)) else
    length(points) == options
  if (!is.numeric(points) || !shaped || !all(points %in% -1000:1000)) {
    abort("{.arg points} must be a whole number for each of the {options} options,
           or a {items} by {options} matrix of them.", "bad_instrument", call)
  }
  matrix(as.integer(points), items, options, byrow = !is.matrix(points))
}

check_item_numbers <- function(x, items, arg, call) {
  if (!is.null(x) && (!is.numeric(x) || !all(x %in% seq_len(items)) || anyDuplicated(x))) {
    abort("{.arg {arg}} must be different item numbers from 1 to {items}.", "bad_instrument", call)
  }
}

# The lowest and the highest total of some rows of points.
points_range <- function(points) {
  rowSums(apply(points, 1, range))
}

check_reachable <- function(cutoff, points, arg, call) {
  ends <- points_range(points)
  check_number(cutoff, min = ends[1] + 1, max = ends[2], arg = arg, call = call)
}

has_distinct_names <- function(x) {
  length(names(x)) == length(x) && !anyNA(names(x)) && all(nzchar(names(x))) &&
    !anyDuplicated(names(x))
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

check_key_subscale_cutoffs <- function(cutoffs, subscales, points, call) {
  if (!has_distinct_names(cutoffs) || !all(names(cutoffs) %in% names(subscales))) {
    abort("Each of {.arg subscale_cutoffs} must be named after one of {.arg subscales}.",
          "bad_instrument", call)
  }
  for (name in names(cutoffs)) {
    check_reachable(cutoffs[[name]], points[subscales[[name]], , drop = FALSE],
                    sprintf("subscale_cutoffs[\"%s\"]", name), call)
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

#' @export
print.difkit_instrument <- function(x, ...) {
  rules <- apply(x$points, 1, paste, collapse = ", ")
  ends <- points_range(x$points)
  lines <- c(
    sprintf("%s: totals from %d to %d%s.", x$name, ends[1], ends[2],
            if (is.null(x$cutoff)) "" else paste("; positive at", x$cutoff, "or more")),
    paste0("Options: ", toString(vapply(x$options, `[`, "", 1)), "."),
    vapply(unique(rules), function(rule) {
      at <- which(rules == rule)
      sprintf("Points %s on item%s %s.", rule, if (length(at) > 1) "s" else "", join_words(at, Inf))
    }, ""),
    vapply(names(x$subscales), describe_key_subscale, "", x),
    if (!is.null(x$long_form)) {
      sprintf("In the %d-item form these are items %s.", x$long_form$length,
              join_words(x$long_form$items, Inf))
    }
  )
  writeLines(strwrap(lines, exdent = 2))
  invisible(x)
}

describe_key_subscale <- function(name, x) {
  items <- x$subscales[[name]]
  cutoff <- x$subscale_cutoffs[names(x$subscale_cutoffs) == name]
  sprintf("Subscale %s: item%s %s%s.", name, if (length(items) > 1) "s" else "",
          join_words(items, Inf),
          if (length(cutoff) == 0) "" else paste("; positive at", cutoff, "or more"))
}
