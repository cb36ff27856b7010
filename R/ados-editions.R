# The second edition of the ADOS renumbered items in modules 2 to 4. Rules and pooled items have
# its numbers. This is each one's code in the first edition, where that differs; NA if it had none.
first_edition_codes <- list(
  character(),
  c(A2 = "A3", A3 = "A4", A4 = "A5", A5 = "A6", A6 = "A7", A7 = "A8", B9 = "A2", B10 = "B9",
    B11 = "B10", B12 = "B11"),
  c(B8 = NA, B9 = "B8", B10 = "B9", B11 = "B10"),
  c(B10 = NA, B11 = "B10", B12 = "B11", B13 = "B12")
)

# By module: a code that only the second edition has, and one that the first's rule cannot lack.
second_edition_marks <- c(NA, "B12", "B11", "B13")
first_edition_marks <- c(NA, "A8", NA, "B10")

#' The codes that some items of the second edition have in the data
#' @param codes Character.
#' @param module,edition Integers.
#' @noRd
as_numbered <- function(codes, module, edition) {
  first <- if (edition == 1 && module != toddler_module) first_edition_codes[[module]]
  renamed <- codes %in% names(first)
  replace(codes, renamed, first[codes[renamed]])
}

#' The edition that the user states for each row, or `NA`
#' @param edition The user's argument.
#' @param names Character. The column names of `data`.
#' @noRd
stated_editions <- function(edition, data, names, call) {
  if (!is.character(edition)) {
    if (!is.null(edition)) check_number(edition, 1, 2, whole = TRUE, call = call)
    return(rep(edition %||% NA, nrow(data)))
  }
  position <- match_column(edition, names, "edition", call)
  column <- read_numbers(pull_column(data, position), names[position], NULL, call)
  if (has_strays(column) || !all(column$values %in% c(1, 2, NA))) {
    abort("Column {.field {names[position]}} must hold the editions 1 and 2.", "bad_argument", call)
  }
  column$values
}

#' What the ratings of one module's people show of their edition
#' @param sheet List from `read_ados()`.
#' @return A list: their `rows`; for each, whether it has the mark of the `second` edition and could
#'   be of the `first`; and whether they `show_second` together.
#' @noRd
edition_signs <- function(sheet, module) {
  rows <- which(sheet$module == module & sheet$rated)
  rated <- function(code) {
    if (code %in% colnames(sheet$raw)) !is.na(sheet$raw[rows, code]) else logical(length(rows))
  }
  second <- rated(second_edition_marks[module])
  first <- is.na(first_edition_marks[module]) | rated(first_edition_marks[module])
  list(module = module, rows = rows, first = first, second = second,
       show_second = any(second) || !any(first))
}

#' Each row's edition
#' @param sheet List from `read_ados()`.
#' @param module_3 The edition to assume for a module 3 that ends at B10, or `NULL` to ask.
#' @param call Environment. The user's call.
#' @noRd
read_editions <- function(sheet, module_3, call) {
  editions <- replace(sheet$stated, is.na(sheet$stated), 2)
  for (module in intersect(2:4, sheet$module[sheet$rated])) {
    signs <- edition_signs(sheet, module)
    stated <- sheet$stated[signs$rows]
    if (anyNA(stated)) {
      editions[signs$rows[is.na(stated)]] <- infer_edition(signs, if (module == 3) module_3, call)
    }
    if (overrules_first(signs, stated %in% 1, call)) {
      editions[signs$rows] <- 2
    }
    editions[which(sheet$module == module & !sheet$rated)] <- editions[signs$rows[1]]
  }
  editions
}

infer_edition <- function(signs, assumed, call) {
  mark <- second_edition_marks[signs$module]
  if (!signs$show_second) {
    return(assumed %||% abort(c(
      "Module {signs$module} has no ratings of {.field {mark}}, so its items may have the first
       edition's numbers.",
      i = "If so, pass {.code edition = 1}.",
      i = "If {mark} is merely missing, pass {.code edition = 2}."
    ), "ados_edition", call))
  }
  lacking <- sum(signs$first & !signs$second)
  two_layouts <- signs$module == 2 && lacking > 0 && !any(signs$first & signs$second)
  if (two_layouts || lacking >= max(5, 0.2 * length(signs$rows))) {
    abort(c(
      "In module {signs$module}, {count_people(lacking)} of {length(signs$rows)} lack a rating of
       {.field {mark}}, so the table may mix the two editions.",
      i = "If so, add a column with each row's edition, 1 or 2, and name it in {.arg edition}.",
      i = "If {mark} is merely missing, pass {.code edition = 2}."
    ), "ados_edition", call)
  }
  if (identical(assumed, 1)) {
    abort(c("Module 3 has ratings of {.field B11}, which the first edition's numbers do not reach.",
            i = "If its items have the second edition's numbers, pass {.code edition = 2}."),
          "ados_edition", call)
  }
  2
}

# A table may have one module in the second edition's layout, as the paper's has modules 2 and 4.
overrules_first <- function(signs, stated_first, call) {
  if (all(stated_first) && !any(signs$first) && (any(signs$second) || length(signs$rows) >= 5)) {
    cli::cli_inform("Module {signs$module} has no {first_edition_marks[signs$module]}, so it was
                     read by the second edition's numbers.", class = "difkit_ados_edition")
    return(TRUE)
  }
  row <- signs$rows[stated_first & signs$second][1]
  if (!is.na(row)) {
    abort(c(
      "Row {row} has a rating of {.field {second_edition_marks[signs$module]}}, which module
       {signs$module} of the first edition does not have.",
      i = "If the items have the second edition's numbers, pass {.code edition = 2}.",
      i = "If the rows differ, add a column with each row's edition, and name it in {.arg edition}."
    ), "ados_edition", call)
  }
  FALSE
}

#' The rows that have a module, in parts that share a module and an edition
#' @param sheet List from `read_ados()`.
#' @param editions Numeric. Each row's.
#' @return A list per part: its `rows`, `module`, `edition`, `raw` ratings, whether the user
#'   `stated_second` as the edition, and each row's count of `missing_items`.
#' @noRd
split_by_form <- function(sheet, editions) {
  rows <- which(!is.na(sheet$module))
  lapply(unname(split(rows, as.integer(2 * sheet$module + editions)[rows])), function(rows) {
    part <- list(rows = rows, module = sheet$module[rows[1]], edition = editions[rows[1]],
                 raw = sheet$raw[rows, , drop = FALSE],
                 stated_second = all(sheet$stated[rows] %in% 2))
    # The pooled items of module 3 end at B10, as its first edition does.
    own <- as_numbered(module_items(part$module), part$module, part$edition + (part$module == 3))
    missing <- rowSums(is.na(part$raw[, colnames(part$raw) %in% own, drop = FALSE]))
    c(part, list(missing_items = as.integer(missing)))
  })
}
