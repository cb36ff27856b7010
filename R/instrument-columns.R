#' The columns that hold an instrument's items, in the instrument's order
#' @param items The user's argument.
#' @param names Character. All column names.
#' @param instrument A `difkit_instrument`.
#' @param call Environment. The user's call.
#' @noRd
instrument_columns <- function(items, names, instrument, call) {
  sizes <- c(nrow(instrument$points), instrument$long_form$length)
  positions <- if (is.null(items)) {
    find_numbered_columns(names, instrument, call)
  } else {
    match_items(items, names, "items", call, "column")
  }
  if (!length(positions) %in% sizes) {
    long <- if (length(sizes) > 1) paste0(" (or the ", sizes[2], " of its long form)") else ""
    abort("The {instrument$name} has {sizes[1]} items{long}, but {.arg items} lists
           {length(positions)}.", "bad_argument", call)
  }
  check_unique_names(names[positions], call)
  # Columns in the data's or the alphabet's order (1, 10, 2) go by their numbers. Any other order
  # is the user's choice.
  numbered <- order_by_number(names[positions], instrument)
  stems <- sub("[^0-9]*$", "", names[positions])
  if (!is.null(numbered) && (!is.unsorted(positions) || !is.unsorted(names[positions]) ||
                               identical(stems, sort(stems, method = "radix")))) {
    positions <- positions[numbered]
  }
  if (length(positions) == sizes[1]) positions else positions[instrument$long_form$items]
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
  sets <- split(seq_along(names), tolower(split_item_names(names)$stems))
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
