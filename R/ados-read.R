# Someone with more missing ratings than this is excluded.
most_missing_ratings <- 4

#' Read one table of ADOS ratings
#' @param data A data frame or matrix.
#' @param module The user's argument.
#' @param missing Character. Keys of the codes that mean 'not rated'.
#' @param call Environment. The user's call.
#' @return A list: the column `names`; each row's `module`, and its `module_column` if there is one;
#'   `items`, the positions of the item columns; `raw`, an integer matrix with a column for each,
#'   named by its code; and each row's count of `missing_items`.
#' @noRd
read_ados <- function(data, module, missing, call) {
  names <- column_names(data, call)
  sheet <- read_modules(data, module, names, call)
  items <- grep("^[A-E][0-9]{1,2}[AB]?$", names, ignore.case = TRUE)
  codes <- sub("^(.)0", "\\1", toupper(names[items]))
  if (length(items) == 0) {
    abort("No column is named like an ADOS item: {.field A1}, {.field A2} and so on.",
          "unknown_name", call)
  }
  check_unique_names(codes, call)
  raw <- vapply(seq_along(items), function(k) {
    read_ratings(pull_column(data, items[k]), codes[k], sheet$module, missing, call)
  }, integer(nrow(data)))
  raw <- matrix(raw, nrow(data), dimnames = list(NULL, codes))
  missing_items <- integer(nrow(data))
  for (number in unique(sheet$module)) {
    rows <- sheet$module == number
    own <- raw[rows, codes %in% module_items(number), drop = FALSE]
    missing_items[rows] <- as.integer(rowSums(is.na(own)))
  }
  c(sheet, list(names = names, items = items, raw = raw, missing_items = missing_items))
}

# The column that `x` names or, by default, the one whose name fits `pattern`.
find_role <- function(x, pattern, names, arg, call) {
  if (!is.null(x)) {
    return(match_column(x, names, arg, call))
  }
  found <- grep(pattern, names, ignore.case = TRUE)
  if (length(found) != 1) {
    abort("It is unclear which column holds the {arg}. Give {.arg {arg}}.", "bad_argument", call)
  }
  found
}

module_pattern <- "^(ados[ ._]?)?module?$"

read_modules <- function(data, module, names, call) {
  if (is.numeric(module)) {
    check_number(module, 1, 4, whole = TRUE, call = call)
    stated <- if (sum(grepl(module_pattern, names, ignore.case = TRUE)) == 1) {
      read_modules(data, NULL, names, call)
    }
    row <- which(stated$module != module)[1]
    if (!is.na(row)) {
      abort("{.arg module} is {module}, but row {row} is from module {stated$module[row]}.",
            "bad_module", call)
    }
    return(stated %||% list(module = rep(as.integer(module), nrow(data))))
  }
  position <- find_role(module, module_pattern, names, "module", call)
  text <- text_cells(pull_column(data, position), character())
  modules <- module_number(text$keys)[text$index]
  row <- which(is.na(modules))[1]
  if (!is.na(row)) {
    abort("Row {row} has the module {.val {text$cells[text$index[row]]}}; modules run from 1 to 4.",
          "bad_module", call)
  }
  list(module = modules, module_column = position)
}

# 3 from "3", "m3" or "modul 3".
module_number <- function(keys) {
  match(sub("^(m|mod|module?)[ ._]?", "", keys), 1:4)
}

read_ratings <- function(column, code, module, missing, call) {
  check_plain_column(column, code, call)
  values <- all_cells(column)
  cells <- unique(values)
  rating <- cell_ratings(cells, column, missing)
  ratings <- rating[match(values, cells)]
  if (any(rating %in% c(-1L, 4L))) {
    row <- which(ratings == -1L | ratings == 4L & !(code == "A1" & module == 1))[1]
    if (!is.na(row)) {
      abort_rating(row, code, as_typed(clean_text(values[row])), call)
    }
  }
  ratings
}

# The rating in each distinct cell: NA if there is none, and -1 if it is impossible.
cell_ratings <- function(cells, column, missing) {
  possible <- c(0:4, 7L, 8L)
  if (is.vector(column, "numeric") && all(cells %in% c(possible, NA), !cells %in% missing)) {
    return(as.integer(cells))
  }
  keys <- text_key(cells)
  blank <- is.na(cells) | keys %in% c(NA, "na") | is_coded_missing(cells, column, missing)
  # Exports may spell a rating out, as in "8 = cannot be judged".
  found <- match(sub("^([0-9]) ?=.*", "\\1", keys), possible, 0L)
  replace(c(-1L, possible)[found + 1L], blank, NA)
}

abort_rating <- function(row, code, typed, call) {
  abort(c(
    "Row {row} has the rating {typed} for item {.field {code}}; ratings are 0 to 3, 7 and 8.",
    i = "If it means 'not rated', add it to {.arg missing}: {.code missing = {typed}}."
  ), "bad_rating", call)
}

# Ratings of 3 (and the 4 of module 1's A1) count as 2. Codes 7 and 8 count as 0.
recode_ratings <- function(raw) {
  raw[] <- c(0L, 1L, 2L, 2L, 2L, NA, NA, 0L, 0L)[raw + 1L]
  raw
}

check_items_present <- function(wanted, sheet, module, call) {
  absent <- setdiff(wanted, colnames(sheet$raw))
  if (length(absent) > 0) {
    abort("Module {module} needs the {cli::qty(absent)}item{?s} {.field {absent}},
           which the data lack.",
          "unknown_name", call)
  }
}

# "nc" is how the authors' workbook marks a missing value.
ados_missing <- function(missing, call) {
  union("nc", read_missing(missing, call)$items)
}

is_sheet_list <- function(x) {
  is.list(x) && !is.data.frame(x) && length(x) > 0
}
