max_levels <- 1000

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
  positions <- find_model_columns(predictor_names(model$predictors), names, call, "predictor")
  columns <- lapply(positions, pull_column, data = newdata)
  code_predictors(columns, model$predictors, model$missing$items, call)
}

# No rows are no fault at prediction.
new_data_names <- function(newdata, call) {
  if (is.data.frame(newdata) && nrow(newdata) == 0) {
    return(clean_text(names(newdata)))
  }
  column_names(newdata, call, "newdata")
}
