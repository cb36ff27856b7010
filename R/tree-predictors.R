max_levels <- 1000

#' How a predictor is to be read, now and at prediction
#' @param missing List from `read_missing()`.
#' @return A list: `name` and `kind` ("number", "ordered" or "factor"), and for the last two the
#'   `keys` and `labels` of the levels. In a factor, being missing is a level too.
#' @noRd
describe_predictor <- function(column, name, missing, call) {
  number <- list(name = name, kind = "number")
  if (!is_text(column)) {
    return(number)
  }
  text <- whole_column(column, name, missing, call)
  text$keys[text$absent] <- NA
  keys <- unique(text$keys)
  if (is.ordered(column) && count_words(keys) > 0) {
    keys <- level_keys(text)
    labels <- clean_text(levels(column))[match(keys, text_key(levels(column)))]
    return(list(name = name, kind = "ordered", keys = keys, labels = labels))
  }
  if (holds_numbers(text)) {
    return(number)
  }
  keys <- sort(keys, method = "radix", na.last = TRUE)
  labels <- ifelse(is.na(keys), "missing", clean_text(text$cells)[match(keys, text$keys)])
  list(name = name, kind = "factor", keys = keys, labels = labels)
}

#' A predictor for `check_strays()`, with its `values` as the core takes them
#'
#' These are numbers, or levels from 1 with 0 for an unseen one.
#' @param predictor List from `describe_predictor()`.
#' @param fitted Logical. Is the model fitted? Its own data then say which codes are stray.
#' @noRd
read_predictor <- function(column, predictor, missing, fitted, call) {
  name <- predictor$name
  if (predictor$kind == "number") {
    known <- function(numbers) predictor$far_codes[predictor$far_codes %in% finite_range(numbers)]
    return(read_numbers(column, name, missing, call, if (fitted) known else far_codes))
  }
  text <- whole_column(column, name, missing, call, distinct = TRUE)
  level <- match(replace(text$keys %||% text_key(text$cells), text$absent, NA),
                 text_key(predictor$keys))
  unseen <- clean_text(text$cells[is.na(level) & !text$absent])
  if (length(unseen) > 0) {
    fate <- if (predictor$kind == "factor") "follow the majority" else "count as missing"
    warn("The model has not seen {.val {unseen}} in {.field {name}}. Those rows {fate} at each
          split on it.", "unseen_level")
  }
  level[is.na(level) & predictor$kind == "factor"] <- 0
  c(text, list(values = by_row(as.double(level), text)))
}

# One new person shows no range, so a model keeps the codes that its own data would have refused.
add_far_codes <- function(predictor, column) {
  if (predictor$kind == "number") {
    far <- is_far(finite_range(column$values), length(column$values))
    predictor$far_codes <- measure_codes[far & (measure_codes < 0 | measure_codes >= 99)]
  }
  predictor
}

#' Predictors as the core takes them
#' @param columns List from `read_predictor()`.
#' @param predictors List from `describe_predictor()`, one for each.
#' @noRd
code_predictors <- function(columns, predictors) {
  list(
    columns = unname(lapply(columns, `[[`, "values")),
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
  missing <- renew_keys(model$missing)
  columns <- Map(function(position, predictor) {
    read_predictor(pull_column(newdata, position), predictor, missing, TRUE, call)
  }, positions, model$predictors)
  check_strays(columns, NULL, call)
  code_predictors(columns, model$predictors)
}

# No rows are no fault at prediction.
new_data_names <- function(newdata, call) {
  if (is.data.frame(newdata) && nrow(newdata) == 0) {
    return(clean_text(names(newdata)))
  }
  column_names(newdata, call, "newdata")
}
