max_levels <- 1000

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

#' How a predictor is to be read, now and at prediction
#' @return A list: `name` and `kind` ("number", "ordered" or "factor"), and for the last two the
#'   `keys` and `labels` of the levels. In a factor, being missing is a level too.
#' @noRd
describe_predictor <- function(column, name, missing, call) {
  number <- list(name = name, kind = "number")
  if (!is_text(column)) {
    return(number)
  }
  text <- text_cells(column, missing)
  keys <- unique(text$keys)
  numbers <- sum(!is.na(text_to_number(keys)) | has_decimal_comma(keys))
  words <- sum(!is.na(keys)) - numbers
  if (words > 0 && is.ordered(column)) {
    keys <- setdiff(text_key(levels(column)), c(NA, "na", missing))
    labels <- clean_text(levels(column))[match(keys, text_key(levels(column)))]
    return(list(name = name, kind = "ordered", keys = keys, labels = labels))
  }
  # Numbers with a few stray words are no factor. Reading them names the word.
  if (words == 0 || numbers >= max(words, 2) && words <= max(3, numbers / 4)) {
    return(number)
  }
  keys <- sort(keys, method = "radix", na.last = TRUE)
  labels <- ifelse(is.na(keys), "missing", clean_text(text$cells)[match(keys, text$keys)])
  list(name = name, kind = "factor", keys = keys, labels = labels)
}

#' A predictor as the core takes it: numbers, or levels from 1 with 0 for an unseen one
#' @param predictor List from `describe_predictor()`.
#' @noRd
code_predictor <- function(column, predictor, missing, call) {
  name <- predictor$name
  if (predictor$kind == "number") {
    return(read_numbers(column, name, missing, call))
  }
  check_plain_column(column, name, call)
  text <- text_cells(column, missing)
  level <- match(text$keys, predictor$keys)
  unseen <- clean_text(text$cells[is.na(level) & !is.na(text$keys)])
  if (length(unseen) > 0) {
    fate <- if (predictor$kind == "factor") "follow the majority" else "count as missing"
    warn("The model has not seen {.val {unseen}} in {.field {name}}. Those rows {fate} at each
          split on it.", "unseen_level")
  }
  level[is.na(level) & predictor$kind == "factor"] <- 0
  as.double(level)[text$index]
}

#' Predictors as the core takes them
#' @param columns List of vectors.
#' @param predictors List from `describe_predictor()`, one for each.
#' @noRd
code_predictors <- function(columns, predictors, missing, call) {
  list(
    columns = unname(Map(code_predictor, columns, predictors, list(missing), list(call))),
    levels = vapply(predictors, function(x) if (x$kind == "factor") length(x$keys) else 0L, 0L)
  )
}

predictor_names <- function(predictors) {
  vapply(predictors, `[[`, "", "name")
}

#' A model's predictors, found by name in new data
#' @param model A tree or forest.
#' @param newdata A data frame or matrix.
#' @noRd
code_new_data <- function(model, newdata, call) {
  names <- new_data_names(newdata, call)
  wanted <- predictor_names(model$predictors)
  absent <- setdiff(wanted, names)
  if (length(absent) > 0) {
    closest <- closest_name(absent[1], setdiff(names, wanted))
    abort(c(
      "{.arg newdata} lacks the predictor{?s} {.field {absent}}.",
      i = if (length(closest) > 0) "The closest name to {.val {absent[1]}} is {.val {closest}}."
    ), "unknown_name", call)
  }
  check_unique_names(names[names %in% wanted], call)
  columns <- lapply(match(wanted, names), pull_column, data = newdata)
  code_predictors(columns, model$predictors, model$missing$items, call)
}

# No rows are no fault at prediction.
new_data_names <- function(newdata, call) {
  if (is.data.frame(newdata) && nrow(newdata) == 0) {
    return(clean_text(names(newdata)))
  }
  column_names(newdata, call, "newdata")
}
