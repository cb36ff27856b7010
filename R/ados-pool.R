#' Pool the four ADOS modules into one table
#'
#' The same code means different things in different modules. This lines up the items that
#' correspond, as Wolff et al. (2022) do, so that one tree can learn from all modules. The matching
#' is theirs, not the test publisher's.
#'
#' Ratings of 3 become 2, and 7, 8 and 9 become 0. An item that the person's module lacks, or that
#' was not rated, is -5. People who lack more than four of their module's items are left out, with
#' a message. Score the rule first, with [score_ados()], since it needs the original ratings.
#'
#' @param modules A data frame with a row for each person, or a list of them, such as a workbook's
#'   sheets. A sheet with no module column takes its module from its name, or from its place in a
#'   list of four.
#' @inheritParams score_ados
#' @inheritSection score_ados Editions
#' @return A data frame with the 44 pooled items, followed by the columns that are not items. A
#'   pooled item is named by its second-edition code in modules 1 to 4: `"-/-/B6/B7"` is B6 in
#'   module 3 and B7 in module 4.
#'   Items that are not among the 44 are dropped. In the other columns, missing codes in
#'   text become `NA`, and text that is all numbers becomes numbers. The attribute `excluded` counts
#'   the people who were left out.
#' @inherit audit_errors references
#' @examples
#' pooled <- pool_ados_modules(ados_sim)
#' pooled[c(1, 200, 500, 1000), c("module", "A7/A6/-/-", "B3/B2/B2/B2")]
#' @export
pool_ados_modules <- function(modules, module = NULL, missing = NULL, edition = NULL) {
  call <- environment()
  several <- is_sheet_list(modules)
  tables <- if (several) modules else list(modules)
  missing <- ados_missing(missing, tables, call)
  sheets <- read_sheets(tables, several, module, edition, missing, call)
  if (any(vapply(sheets, function(sheet) toddler_module %in% sheet$module, NA))) {
    abort(c("The Toddler module cannot be pooled: its items have not been matched to the others'.",
            i = "Leave its rows out."), "bad_module", call)
  }
  module_3 <- if (others_show_second(sheets)) 2
  parts <- for_each_sheet(sheets, several, call, function(sheet, k) {
    pool_sheet(sheet, read_editions(sheet, module_3, call), missing, call)
  })
  kept <- unlist(lapply(parts, attr, "kept"), use.names = FALSE)
  pooled <- bind_sheets(parts)
  if (!isTRUE(all(kept))) {
    inform_left_out(sum(!kept, na.rm = TRUE), sum(is.na(kept)))
    pooled <- lapply(pooled, `[`, which(kept))
  }
  pooled <- structure(list2DF(pooled), excluded = sum(!kept, na.rm = TRUE))
  as_simulated(pooled, any(vapply(tables, is_simulated, NA)))
}

# Pooling needs no B11, so a module 3 without it follows the table's modules 2 and 4.
others_show_second <- function(sheets) {
  signs <- c(lapply(sheets, edition_signs, 2), lapply(sheets, edition_signs, 4))
  signs <- Filter(function(x) length(x$rows) > 0, signs)
  length(signs) > 0 && all(vapply(signs, `[[`, NA, "show_second"))
}

inform_left_out <- function(people, rows) {
  causes <- c(if (people > 0) paste(count_people(people), "with more than four missing ratings"),
              if (rows > 0) cli::pluralize("{rows} row{?s} with no module and no ratings"))
  cli::cli_inform("Left out {causes}.", class = "difkit_excluded")
}

#' The pooled items and the other columns
#' @param sheet List from `read_ados()`.
#' @param editions Numeric. Each row's.
#' @return A list, whose attribute `kept` marks the people to keep, and is `NA` for an empty row.
#' @noRd
pool_sheet <- function(sheet, editions, missing, call) {
  pooled <- matrix(not_rated, length(editions), length(pooled_topics))
  kept <- rep(NA, length(editions))
  for (part in split_by_form(sheet, editions)) {
    codes <- module_items(part$module)
    optional <- c(codes[is.na(as_numbered(codes, part$module, part$edition))],
                  if (part$stated_second) second_edition_marks[part$module])
    points <- item_points(part, codes, optional, call)
    points[is.na(points)] <- not_rated
    pooled[part$rows, pooled_codes[, part$module] != "-"] <- points
    kept[part$rows] <- part$missing_items <= most_missing_ratings
  }
  others <- seq_along(sheet$names)[-sheet$items]
  check_unique_names(c(names(pooled_topics), sheet$names[others]), call)
  columns <- c(
    stats::setNames(lapply(seq_along(pooled_topics), function(k) pooled[, k]),
                    names(pooled_topics)),
    Map(function(name, k) clear_missing(pull_column(sheet$data, k), name, missing, call),
        sheet$names[others], others),
    if (is.null(sheet$module_column)) list(module = sheet$module)
  )
  structure(columns, kept = kept)
}

# A column that is numbers in one sheet may be text in the next, because of one "nc".
clear_missing <- function(column, name, missing, call) {
  if (!is.character(column) || is.object(column) || !is_plain_column(column)) {
    return(column)
  }
  text <- whole_column(column, name, missing, call)
  numbers <- label_number(text$keys)
  # Leading zeros and very long numbers belong to ids, which must stay as they are.
  is_number <- !is.na(numbers) & !grepl("^0[0-9]|[0-9]{16}", clean_text(text$cells))
  values <- if (all(is_number | text$absent)) numbers else text$cells
  by_row(replace(values, text$absent, NA), text)
}

# Sheets may differ in their other columns, and in those columns' types.
bind_sheets <- function(parts) {
  if (length(parts) == 1) {
    return(c(parts[[1]]))
  }
  sizes <- vapply(parts, function(part) length(part[[1]]), 0L)
  lapply(stats::setNames(nm = unique(unlist(lapply(parts, names)))), function(name) {
    pieces <- unname(lapply(parts, `[[`, name))
    filled <- !vapply(pieces, function(piece) all(is.na(piece)), NA)
    kinds <- vapply(pieces[filled], function(x) if (is.object(x)) class(x)[1] else "plain", "")
    if (length(unique(kinds)) > 1) {
      pieces <- lapply(pieces, as.character)
    }
    model <- if (any(filled)) pieces[filled][[1]] else NA
    pieces[!filled] <- lapply(sizes[!filled], function(size) model[rep(NA_integer_, size)])
    do.call(c, pieces)
  })
}
