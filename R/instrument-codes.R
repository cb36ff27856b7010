#' An instrument's key in terms of what the data hold
#' @return For each item a list: its options, `shown` in their first spelling; all spellings as
#'   `answers`, with the `option` of each; the `points` of each option; and whether it is `coded`.
#' @noRd
coded_keys <- function(instrument, codes, keyed, call) {
  if (!is.null(keyed)) {
    check_flag(keyed, call = call)
  }
  if (!is.null(codes)) {
    check_options(codes, "codes", call)
  }
  given <- !is.na(instrument$points)
  points <- unname(split(instrument$points[given], row(given)[given]))
  check_keyed(keyed, codes, points, call)
  if (isTRUE(keyed)) {
    points <- keyed_points(points, length(codes))
  }
  options <- options_by_item(instrument)
  if (!is.null(codes)) {
    check_code_count(codes, points, options, call)
    options <- lapply(points, item_codes, codes, points[[which.max(lengths(points))]])
  }
  distinct <- unique(options)
  keys <- lapply(distinct, function(options) {
    list(answers = answer_key(unlist(options)), option = rep(seq_along(options), lengths(options)),
         coded = !is.null(codes), shown = first_spellings(options))
  })
  Map(function(options, points) {
    c(keys[[Position(function(x) identical(x, options), distinct)]], list(points = points))
  }, options, points)
}

check_code_count <- function(codes, points, options, call) {
  if (length(codes) != max(lengths(points))) {
    abort(c(
      "{.arg codes} must have one code for each option:
       {.val {first_spellings(options[[which.max(lengths(options))]])}}.",
      i = "For items that already hold points, list the points and pass {.code keyed = TRUE}."
    ), "bad_argument", call)
  }
}

#' The codes of one item's options
#'
#' An item with fewer options than others takes the first codes. If the codes are the points that a
#' form prints, as the AUDIT's 0, 2 and 4 are, it takes its own points.
#' @param points,widest Integer. The points of this item, and of one with the most options.
#' @noRd
item_codes <- function(points, codes, widest) {
  printed <- length(points) < length(widest) && setequal(codes, widest) &&
    all(points %in% widest) && !anyDuplicated(points)
  as.list(codes)[if (printed) match(sort(points), sort(widest)) else seq_along(points)]
}

check_keyed <- function(keyed, codes, points, call) {
  if (isTRUE(keyed) && is.null(codes)) {
    abort("{.code keyed = TRUE} needs {.arg codes}, from fewest points to most.",
          "bad_argument", call)
  }
  turned <- which(vapply(points, function(x) x[1] > x[length(x)], NA))
  if (is.null(keyed) && 0 %in% unlist(codes) && length(turned) > 0) {
    abort(c(
      "Codes that include 0 may be keyed already, which changes
       {cli::qty(length(turned))}item{?s} {turned}.",
      i = "If a later code means more of the trait on every item, pass {.code keyed = TRUE}.",
      i = "If the codes follow the options on the form, pass {.code keyed = FALSE}."
    ), "unknown_order", call)
  }
}

# Each item's points in ascending order: one per option, or else one per distinct score.
keyed_points <- function(points, codes) {
  sorted <- lapply(points, sort)
  distinct <- lapply(sorted, unique)
  if (all(lengths(distinct) == codes)) distinct else sorted
}

# Adds the `option` that each distinct cell of an item stands for, or NA for no answer.
match_answers <- function(item, key, call) {
  found <- match(answer_key(item$cells), key$answers)
  if (!is.null(attr(item$column, "labels", exact = TRUE))) {
    labelled <- match(answer_key(value_labels(item$cells, item$column)), key$answers)
    found[!is.na(labelled)] <- labelled[!is.na(labelled)]
  }
  unknown <- is.na(found) & !item$absent
  if (any(unknown)) {
    check_repeated_header(item, call)
    check_fractions(add_numbers(item, call), call)
  }
  check_scanned(item, call)
  c(mark_strays(item, unknown), list(option = replace(key$option[found], item$coded, NA)))
}

# Where no cell is an option, the fault is in `codes`, and calling them missing would lose them all.
check_codes_known <- function(items, keys, call) {
  unknown <- function(item) which(item$stray & !is_missing_mark(item$keys %||% ""))
  j <- Position(function(item) length(unknown(item)) > 0 && all(is.na(item$option)), items)
  if (is.na(j)) {
    return()
  }
  item <- items[[j]]
  key <- keys[[j]]
  cell <- unknown(item)[1]
  if (!key$coded && !is.na(text_to_number(text_key(item$cells[cell])))) {
    numbers <- text_to_number(text_key(unlist(lapply(items, function(x) x$cells[x$stray]))))
    abort_cell(item, cell, "unknown_order", call, codes_advice(numbers, key, keys),
               options = key$shown)
  }
  abort_cell(item, cell, "unknown_answer", call, c(
    x = "The answers are {options}.",
    i = "If the data code or word the options differently, list them in {.arg codes}."
  ), options = vapply(key$shown, as_typed, ""))
}

# `numbers` are those in the data, which may count from 0 or from 1, or be points already.
codes_advice <- function(numbers, key, keys) {
  size <- length(key$shown)
  points <- sort(unique(unlist(lapply(keys, `[[`, "points"))))
  ends <- c(1, size) - (0 %in% numbers && !size %in% numbers)
  pass <- sprintf("If %d is {.val {options[%d]}}, pass {.code codes = %d:%d}.", ends[1],
                  c(1, size), ends, rev(ends))
  scored <- length(points) < size && all(numbers[!is_missing_number(numbers)] %in% c(points, NA))
  c(
    x = "Numbers can stand for the options in either direction.",
    i = if (scored) sprintf("If they are points already, pass {.code codes = %s, keyed = TRUE}.",
                            as_typed(points)),
    i = pass[1], i = pass[2],
    i = if (!scored) "If the items are keyed or scored already, see {.arg keyed}."
  )
}

check_answers_known <- function(items, keys, missing, call) {
  check_codes_known(items, keys, call)
  faulty <- Position(has_strays, items)
  if (!is.na(faulty)) {
    shown <- keys[[faulty]]$shown
    alike <- all(vapply(keys, function(key) identical(key$shown, shown), NA))
    check_strays(items, missing, call, "unknown_answer", sprintf(
      "The answers%s are %s.", if (alike) "" else paste(" to", items[[faulty]]$name),
      join_words(vapply(shown, as_typed, ""), Inf)
    ))
  }
}

check_missing_codes <- function(missing, keys, call) {
  of_keys <- function(part) unique(unlist(lapply(keys, `[[`, part)))
  if (any(answer_key(missing$items) %in% of_keys("answers"))) {
    abort("{.arg missing} must hold none of the answers
           {.val {utils::type.convert(of_keys('shown'), as.is = TRUE)}}.", "bad_argument", call)
  }
}
