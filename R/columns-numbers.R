# Single columns read as text or as numbers: predictors, scores, ages and the like.

#' The distinct cells of a column of text, and the cell of each row
#' @param column A character vector or factor.
#' @param missing Character. Keys of the codes that mean 'unknown'.
#' @return A list: `cells`, their `keys` (`NA` if missing), and each row's `index` among them.
#' @noRd
text_cells <- function(column, missing) {
  values <- all_cells(column)
  cells <- unique(values)
  keys <- text_key(cells)
  keys[is.na(cells) | keys %in% c("na", "nan") | is_coded_missing(cells, column, missing)] <- NA
  list(cells = cells, keys = keys, index = match(values, cells))
}

all_cells <- function(column) {
  plain_cells(column, seq_along(column))
}

is_text <- function(column) {
  is.character(column) || is.object(column) && is.factor(column)
}

is_plain_column <- function(column) {
  is_usable_column(column) && (is.null(dim(column)) || ncol(column) == 1)
}

check_plain_column <- function(column, name, call) {
  if (!is_plain_column(column)) {
    abort("Column {.field {name}} is of type {.cls {class(column)}}. It must hold numbers, text,
           logicals or a factor.", "bad_column", call)
  }
}

#' A column as numbers, however they were kept
#' @param column A vector.
#' @param name String. Its name.
#' @param missing Character. Keys of the codes that mean 'unknown'.
#' @param call Environment. The user's call.
#' @noRd
read_numbers <- function(column, name, missing, call) {
  if (is.vector(column, "numeric") && length(missing) == 0) {
    return(as.double(column))
  }
  check_plain_column(column, name, call)
  if (is_text(column)) {
    return(text_numbers(text_cells(column, missing), name, call))
  }
  values <- as.double(all_cells(column))
  cells <- unique(values)
  replace(values, values %in% cells[is_coded_missing(cells, column, missing)], NA)
}

has_decimal_comma <- function(keys) {
  grepl("^-?[0-9]+,[0-9]+$", keys)
}

text_numbers <- function(text, name, call) {
  numbers <- text_to_number(text$keys)
  unread <- which(is.na(numbers) & !is.na(text$keys))[1]
  if (!is.na(unread)) {
    typed <- as_typed(clean_text(text$cells[unread]))
    abort(c(
      "Column {.field {name}} should hold numbers, but row {match(unread, text$index)} has
       {typed}.",
      i = if (has_decimal_comma(text$keys[unread])) {
        "For decimal commas, read the file with {.fn read.csv2}."
      } else {
        "If it means 'unknown', pass {.code missing = {typed}} when you fit or audit. If the values
         are categories in order, make the column an ordered factor."
      }
    ), "stray_value", call)
  }
  as.double(numbers)[text$index]
}
