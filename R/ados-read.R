# Someone with more missing ratings than this is excluded.
most_missing_ratings <- 4

#' Read one table of ADOS ratings
#' @param data A data frame or matrix.
#' @param module,edition The user's arguments.
#' @param missing List from `ados_missing()`.
#' @param call Environment. The user's call.
#' @return A list: the `data` and their column `names`; `items`, the positions of the item columns;
#'   `raw`, an integer matrix with a column for each, named by its code; for each row whether it is
#'   `rated` at all, its `stated` edition, and its `module`, which only an unrated row may lack; and
#'   the `module_column` if there is one.
#' @noRd
read_ados <- function(data, module, edition, missing, call) {
  names <- column_names(data, call)
  items <- grep("^[A-E][0-9]{1,2}[AB]?$", names, ignore.case = TRUE)
  codes <- sub("^(.)0", "\\1", toupper(names[items]))
  if (length(items) == 0) {
    abort("No column is named like an ADOS item: {.field A1}, {.field A2} and so on.",
          "unknown_name", call)
  }
  check_unique_names(codes, call)
  columns <- Map(function(j, code) {
    read_ratings(pull_column(data, j), names[j], code, missing, call)
  }, items, codes)
  check_strays(columns, missing, call, "bad_rating", "Ratings are 0 to 3, and 7 to 9.")
  raw <- matrix(unlist(lapply(columns, `[[`, "ratings")), nrow(data), dimnames = list(NULL, codes))
  rated <- !is.na(raw[, 1])
  rated[!rated] <- rowSums(!is.na(raw[!rated, , drop = FALSE])) > 0
  sheet <- read_modules(data, module, names, rated, call)
  check_rating_of_four(raw, sheet$module, call)
  c(sheet, list(data = data, names = names, items = items, raw = raw, rated = rated,
                stated = stated_editions(edition, data, names, call)))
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

read_modules <- function(data, module, names, rated, call) {
  for_toddlers <- is_string(module) && !module %in% names &&
    identical(module_number(text_key(module)), toddler_module)
  if (is.numeric(module) || for_toddlers) {
    module <- if (for_toddlers) toddler_module else
      check_number(module, 1, 4, whole = TRUE, call = call)
    stated <- if (sum(grepl(module_pattern, names, ignore.case = TRUE)) == 1) {
      read_modules(data, NULL, names, rated, call)
    }
    row <- which(stated$module != module)[1]
    if (!is.na(row)) {
      abort("{.arg module} is {module_name(module)}, but row {row} is from module
             {module_name(stated$module[row])}.", "bad_module", call)
    }
    return(stated %||% list(module = rep(as.integer(module), nrow(data))))
  }
  position <- find_role(module, module_pattern, names, "module", call)
  text <- whole_column(pull_column(data, position), names[position], NULL, call, distinct = TRUE)
  modules <- by_row(module_number(text_key(text$cells)), text)
  row <- which(is.na(modules) & (rated | !by_row(text$absent, text)))[1]
  if (!is.na(row)) {
    abort("Row {row} has the module {.val {text$cells[text$index[row]]}}; modules are T, and 1 to
           4.", "bad_module", call)
  }
  list(module = modules, module_column = position)
}

# 3 from "3", "m3" or "modul 3". The Toddler module has a letter or its name, and no number.
module_number <- function(keys) {
  keys <- sub("^toddlers?([ ._]?module?)?$", "t", sub("^(m|mod|module?)[ ._]?", "", keys))
  c(toddler_module, 1:4)[match(keys, c("t", 1:4))]
}

# A column for `check_strays()`, with each row's rating in `ratings`.
read_ratings <- function(column, name, code, missing, call) {
  x <- whole_column(column, name, missing, call, distinct = TRUE)
  # Exports may spell a rating out, as in "8 = cannot be judged".
  numbers <- if (is.null(x$keys)) x$cells else parse_number(sub(" ?=.*", "", x$keys))
  possible <- numbers %in% c(0:3, 7:9, if (code == "A1") 4) & !is.logical(numbers)
  if (!all(possible | x$absent)) {
    check_repeated_header(x, call)
    x <- mark_strays(x, !possible & !x$absent)
  }
  c(x, list(ratings = by_row(as.integer(replace(numbers, x$absent, NA)), x)))
}

check_rating_of_four <- function(raw, module, call) {
  row <- if ("A1" %in% colnames(raw)) which(raw[, "A1"] == 4 & module > 1)
  if (length(row) > 0) {
    abort("Row {row[1]} has the rating 4 for item {.field A1}, which only modules T and 1
           allow.", "bad_rating", call)
  }
}

# Ratings of 3 (and the 4 of module 1's A1) count as 2. Codes 7, 8 and 9 count as 0.
recode_ratings <- function(raw) {
  raw[] <- c(0L, 1L, 2L, 2L, 2L, NA, NA, 0L, 0L, 0L)[raw + 1L]
  raw
}

#' The recoded ratings of some items, named by their codes in the second edition
#' @param part List from `split_by_form()`.
#' @param codes Character.
#' @param optional Character. Those of `codes` that count as unrated if the data lack them.
#' @param call Environment. The user's call.
#' @noRd
item_points <- function(part, codes, optional, call) {
  numbered <- as_numbered(codes, part$module, part$edition)
  columns <- match(numbered, colnames(part$raw))
  absent <- ifelse(is.na(numbered), codes, numbered)[is.na(columns) & !codes %in% optional]
  if (length(absent) > 0) {
    abort("Module {module_name(part$module)} needs the {cli::qty(absent)}item{?s}
           {.field {absent}}, which the data lack.", "unknown_name", call)
  }
  points <- recode_ratings(part$raw[, columns, drop = FALSE])
  # A toddler's eye contact counts in full or not at all.
  if (part$module == toddler_module) points[, codes == "B1"] <- 2L * (points[, codes == "B1"] > 0)
  structure(points, dimnames = list(NULL, codes))
}

# "nc" is how the authors' workbook marks a missing value.
ados_missing <- function(missing, sheets, call) {
  missing <- read_missing(missing, clean_text(unique(unlist(lapply(sheets, colnames)))), call)
  missing[c("items", "group")] <- lapply(missing[c("items", "group")], union, "nc")
  missing
}

#' Read a table, or each of a list of them
#' @param tables A list of the user's tables.
#' @param named Logical. Should errors name the sheet?
#' @inheritParams read_ados
#' @noRd
read_sheets <- function(tables, named, module, edition, missing, call) {
  implied <- module_number(text_key(names(tables) %||% character(length(tables))))
  if (named && length(tables) == 4 && !any(nzchar(names(tables)))) {
    implied <- 1:4
  }
  for_each_sheet(tables, named, call, function(table, k) {
    has_column <- any(grepl(module_pattern, clean_text(colnames(table)), ignore.case = TRUE))
    own <- if (!has_column && !is.na(implied[k])) {
      if (implied[k] == toddler_module) "toddler" else implied[k]
    }
    read_ados(table, module %||% own, edition, missing, call)
  })
}

# Calls `use(sheet, k)` on the k-th sheet.
for_each_sheet <- function(sheets, named, call, use) {
  results <- lapply(seq_along(sheets), function(k) {
    withCallingHandlers(use(sheets[[k]], k), difkit_error = function(error) {
      title <- if (isTRUE(nzchar(names(sheets)[k]))) names(sheets)[k] else k
      if (named) {
        cli::cli_abort("Sheet {.val {title}} cannot be read.", parent = error, call = call,
                       class = grep("^difkit_", class(error), value = TRUE))
      }
    })
  })
  stats::setNames(results, names(sheets))
}

is_sheet_list <- function(x) {
  is.list(x) && !is.data.frame(x) && length(x) > 0
}
