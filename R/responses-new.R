#' Read new data the way that a model's data were read
#' @param newdata A data frame or matrix.
#' @param coding List. The `coding` from `read_responses()`.
#' @param call Environment. The user's call.
#' @return A list with `codes`, `group`, `covariates`, `rows` and `n_rows`, as from
#'   `read_responses()`.
#' @noRd
read_new_responses <- function(newdata, coding, call = parent.frame()) {
  newdata <- spread_matrices(newdata)
  names <- column_names(newdata, call, "newdata")
  group_names <- vapply(coding$groups$columns, `[[`, "", "name")
  positions <- find_model_columns(coding$items, names, call)
  coding[c("levels", "missing")] <- renew_keys(coding[c("levels", "missing")])
  missing <- replace(coding$missing, "settled", TRUE)
  group <- find_model_columns(group_names, names, call)
  columns <- read_group_columns(newdata, group, group_names, missing, NULL, call)
  covariates <- read_new_covariates(newdata, names, coding$covariates, coding$missing, call)
  rows <- covered_rows(covariates, grouped_rows(columns, nrow(newdata)))
  items <- scan_columns(newdata, positions, coding$items, rows, NULL, missing, "items", call)
  items <- lapply(seq_along(items), function(j) recode_item(items[[j]], j, coding, call))
  check_strays(items, NULL, call)
  encoded <- encode_items(newdata, rows, items)
  list(
    codes = encoded$codes, group = match_groups(columns, encoded$rows, coding$groups, call),
    covariates = lapply(covariates, function(x) list(values = x$values[encoded$rows])),
    rows = encoded$rows, n_rows = nrow(newdata)
  )
}

recode_item <- function(item, j, coding, call) {
  item <- score_cells(item, coding$levels[[j]], call)
  known <- coding$levels[[j]]
  if (!is.null(known) && is.numeric(item$cells) && !all(is.na(item$scores))) {
    abort("Item {.field {item$name}} holds numbers, but the model's answers were {.val {known}}.",
          "unseen_category", call)
  }
  item <- reverse_item(c(item, list(values = numeric())), coding$scales[[j]])
  item$values <- coding$values[[j]]
  unseen <- which(!is.na(item$scores) & !item$scores %in% item$values)
  if (length(unseen) > 0) {
    abort_cell(item, unseen[1], "unseen_category", call, c(
      x = "No one gave that answer in the data that the model was fitted to.",
      i = "Set it to {.code NA}, or to the nearest answer that was given."
    ))
  }
  item
}

# Each row's place among the model's groups.
match_groups <- function(columns, rows, known, call) {
  found <- form_groups(columns, rows, NULL, call)
  if (length(columns) == 0) {
    return(found$index)
  }
  keys <- renew_keys(known$columns)
  places <- vapply(seq_along(found$columns[[1]]$keys), function(g) {
    same <- Map(function(old, new) has_level(old, new$keys[g]), keys, found$columns)
    match(TRUE, Reduce(`&`, same))
  }, 0L)
  if (anyNA(places)) {
    abort("The model has no group {.val {found$labels[is.na(places)][1]}};
           its groups are {.val {known$labels}}.", "unseen_group", call)
  }
  places[found$index]
}
