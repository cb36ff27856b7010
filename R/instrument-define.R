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
#'   items differ, a matrix with a row per item, or a list with a vector for each.
#' @param reverse Numbers of the items whose points run the other way.
#' @param cutoff Number or `NULL`. The total at which people start to screen positive. Where it
#'   differs by group, named numbers, such as `c(male = 4, female = 3)`.
#' @param long_form `NULL`, or for a short form `list(length = , items = )`: how many items the long
#'   form has, and the number there of each item of this one.
#' @param subscales `NULL`, or a named list with the item numbers of each subscale. An item is in
#'   one subscale at most.
#' @param subscale_cutoffs `NULL`, or named numbers: the cut-off of each subscale that has one.
#' @param direction String. Which totals are positive besides a cut-off itself: `"higher"` or
#'   `"lower"` ones.
#' @param item_options `NULL`, or a list with the answers of the items that have their own, named by
#'   item number. Each element is like `options`, and may be shorter or longer.
#' @param unsummed Numbers of the items that are scored, but left out of the total.
#' @param citation String or `NULL`. Where the instrument was published.
#' @return A list of class `difkit_instrument`, whose `points` is a matrix of items by options.
#' @examples
#' instrument("aq10")
#'
#' mood <- instrument("Mood", items = 3, options = c("never", "sometimes", "often"),
#'                    reverse = 2, cutoff = 4)
#' answers <- data.frame(m1 = c("often", "never"), m2 = "Never", m3 = "sometimes")
#' score_items(answers, mood)
#'
#' instrument("Sleep", items = 3, options = c("badly", "fairly", "well"),
#'            item_options = list("3" = c("no", "yes")),
#'            cutoff = c(young = 2, old = 1), direction = "lower")
#' @export
instrument <- function(name, items, options, points = NULL, reverse = NULL, cutoff = NULL,
                       long_form = NULL, subscales = NULL, subscale_cutoffs = NULL,
                       direction = c("higher", "lower"), item_options = NULL, unsummed = NULL,
                       citation = NULL) {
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
  check_item_options(item_options, items, call)
  check_item_numbers(reverse, items, "reverse", call)
  check_unsummed(unsummed, items, call)
  check_long_form(long_form, items, call)
  check_key_subscales(subscales, items, call)
  if (!is.null(citation)) check_string(citation)
  sizes <- replace(rep(length(options), items), as.integer(names(item_options)),
                   lengths(item_options))
  key <- new_result(list(
    name = name, options = as_spellings(options),
    points = point_matrix(points, sizes, reverse, call), cutoff = cutoff, long_form = long_form,
    subscales = if (length(subscales) > 0) lapply(subscales, as.integer),
    subscale_cutoffs = unlist(subscale_cutoffs), direction = match_choice(direction),
    item_options = lapply(item_options, as_spellings), unsummed = as.integer(unsummed),
    citation = citation
  ), "difkit_instrument")
  check_key_cutoff(key, call)
  check_key_subscale_cutoffs(key, call)
  key
}

as_spellings <- function(options) {
  unname(lapply(options, as.character))
}

# Word answers match whatever their case and spacing: "Slightly_Agree" is "slightly agree".
answer_key <- function(x) {
  key <- text_key(x)
  words <- grepl("\\p{L}", key, perl = TRUE)
  key[words] <- gsub("[ _.,'\u2019-]", "", gsub("\u2013", "", key[words], fixed = TRUE))
  key
}

#' Items by options. An item with fewer options than others ends in `NA`.
#' @param sizes Integer. How many options each item has.
#' @inheritParams instrument
#' @noRd
point_matrix <- function(points, sizes, reverse, call) {
  rows <- if (is.null(points)) {
    lapply(sizes, function(size) seq_len(size) - 1)
  } else if (is.matrix(points)) {
    lapply(asplit(points, 1), function(row) row[seq_len(max(0, which(!is.na(row))))])
  } else if (is.data.frame(points)) {
    list()
  } else {
    if (is.list(points)) points else rep(list(points), length(sizes))
  }
  check_points(rows, sizes, call)
  rows[reverse] <- lapply(rows[reverse], rev)
  padded <- lapply(rows, function(row) as.integer(row)[seq_len(max(sizes))])
  matrix(unlist(padded), length(sizes), byrow = TRUE)
}

# The lowest and the highest total of some items.
points_range <- function(key, items = summed_items(key)) {
  rowSums(apply(key$points[items, , drop = FALSE], 1, range, na.rm = TRUE))
}

summed_items <- function(key) {
  setdiff(seq_len(nrow(key$points)), key$unsummed)
}

# An instrument saved in format 1 has no direction.
key_direction <- function(key) {
  key$direction %||% "higher"
}

# Each item's options.
options_by_item <- function(key) {
  replace(rep(list(key$options), nrow(key$points)), as.integer(names(key$item_options)),
          key$item_options)
}

first_spellings <- function(options) {
  vapply(options, function(spellings) as.character(spellings[1]), "")
}

#' @export
print.difkit_instrument <- function(x, ...) {
  ends <- points_range(x)
  options <- vapply(options_by_item(x), function(options) {
    words <- first_spellings(options)
    paste(words, collapse = if (any(grepl(",", words, fixed = TRUE))) "; " else ", ")
  }, "")
  lines <- c(
    sprintf("%s: totals from %d to %d%s.", x$name, ends[1], ends[2], positive_phrase(x$cutoff, x)),
    if (all(options == options[1])) sprintf("Options: %s.", options[1]) else
      lines_by_item(options, "Options on %2$s: %1$s."),
    lines_by_item(apply(x$points, 1, function(row) toString(row[!is.na(row)])), "Points %s on %s."),
    if (length(x$unsummed) > 0) sprintf("The total leaves out %s.", item_numbers(x$unsummed)),
    vapply(names(x$subscales), function(name) {
      sprintf("Subscale %s: %s%s.", name, item_numbers(x$subscales[[name]]),
              positive_phrase(x$subscale_cutoffs[names(x$subscale_cutoffs) == name], x))
    }, ""),
    if (!is.null(x$long_form)) {
      sprintf("In the %d-item form these are %s.", x$long_form$length,
              item_numbers(x$long_form$items))
    },
    sprintf("Source: %s.", x$citation)
  )
  writeLines(strwrap(lines, exdent = 2))
  invisible(x)
}

item_numbers <- function(items) {
  paste(if (length(items) > 1) "items" else "item", join_words(items, Inf))
}

# A line for each different text, with the items that have it.
lines_by_item <- function(texts, template) {
  vapply(unique(texts), function(text) {
    sprintf(template, text, item_numbers(which(texts == text)))
  }, "")
}

positive_phrase <- function(cutoff, key) {
  if (length(cutoff) == 0) {
    return("")
  }
  rules <- paste(cutoff, if (key_direction(key) == "higher") "or more" else "or less")
  if (length(cutoff) > 1) rules <- sprintf("%s (%s)", rules, names(cutoff))
  paste("; positive at", join_words(rules, Inf))
}
