#' The columns that hold an instrument's items, in the instrument's order
#' @param items The user's argument.
#' @param names Character. All column names.
#' @param instrument A `difkit_instrument`.
#' @param call Environment. The user's call.
#' @param data The result of `spread_matrices()`.
#' @noRd
instrument_columns <- function(items, names, instrument, call, data = NULL) {
  sizes <- c(nrow(instrument$points), instrument$long_form$length)
  positions <- if (is.null(items)) {
    find_numbered_columns(names, instrument, call)
  } else {
    spread_positions(match_items(items, names, "items", call, "column"), data)
  }
  if (!length(positions) %in% sizes) {
    long <- if (length(sizes) > 1) paste0(" (or the ", sizes[2], " of its long form)") else ""
    abort("The {instrument$name} has {sizes[1]} items{long}, but {.arg items} lists
           {length(positions)}.", "bad_argument", call)
  }
  check_unique_names(names[positions], call)
  positions <- positions[form_order(names[positions], positions, is.character(items), instrument,
                                    call)]
  if (length(positions) == sizes[1]) positions else positions[instrument$long_form$items]
}

#' The order in which some columns stand on the form
#'
#' Columns in the data's or the alphabet's order (1, 10, 2) go by their numbers. Any other order is
#' the user's choice.
#' @param names,positions Character and integer. The columns, as the user listed them.
#' @param by_name Logical. Did the user list their names?
#' @noRd
form_order <- function(names, positions, by_name, instrument, call) {
  parts <- split_item_names(names)
  alphabetical <- is_text_order(names)
  if (is.unsorted(positions) && !alphabetical) {
    return(seq_along(names))
  }
  numbered <- order_by_number(names, instrument)
  one_series <- all(parts$stems == parts$stems[1]) && !anyNA(parts$numbers)
  if (!is.null(numbered) || !one_series) {
    return(numbered %||% seq_along(names))
  }
  ascending <- order(parts$numbers)
  if (alphabetical || !is.unsorted(parts$numbers)) {
    return(ascending)
  }
  if (!by_name) {
    abort(c(
      "The item columns are not in the order of their numbers, and the key goes by position.",
      i = "If the numbers follow the form, pass
           {.code items = {as_typed(names[ascending], TRUE)}}.",
      i = "If the columns do, pass {.code items = {as_typed(names, TRUE)}}."
    ), "column_order", call)
  }
  seq_along(names)
}

# Are names sorted as text? Locales differ on whether "Q1_a" or "Q10_a" comes first.
is_text_order <- function(names) {
  sorted <- function(x) identical(x, sort(x, method = "radix"))
  sorted(names) || sorted(sub("[^0-9]*$", "", names))
}

# A name with its last number taken out, and that number: "AQ10_3" is item 3 of "AQ10_#".
split_item_names <- function(names) {
  last <- "[0-9]+(?=[^0-9]*$)"
  found <- regexpr(last, names, perl = TRUE)
  numbers <- substring(names, found, found + attr(found, "match.length") - 1)
  list(stems = sub(last, "#", names, perl = TRUE), numbers = parse_number(numbers))
}

# The order that the names' numbers give, if they are those of the instrument or of its long form.
order_by_number <- function(names, instrument) {
  numbers <- split_item_names(names)$numbers
  for (wanted in list(seq_along(names), instrument$long_form$items)) {
    if (length(wanted) == length(numbers) && all(wanted %in% numbers)) {
      return(match(wanted, numbers))
    }
  }
  NULL
}

find_numbered_columns <- function(names, instrument, call) {
  sizes <- c(nrow(instrument$points), instrument$long_form$length)
  sets <- split(seq_along(names), text_key(split_item_names(names)$stems))
  sets <- Filter(function(set) {
    length(set) %in% sizes && !is.null(order_by_number(names[set], instrument))
  }, sets)
  if (length(sets) == 1) {
    return(sets[[1]])
  }
  if (length(names) != sizes[1]) {
    abort(c(
      "It is unclear which columns hold the {sizes[1]} items of the {instrument$name}.",
      i = "List them in {.arg items}, in the order of the form."
    ), "bad_argument", call)
  }
  seq_along(names)
}
