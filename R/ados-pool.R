#' Pool the four ADOS modules into one table
#'
#' The same code means different things in different modules. This lines up the items that
#' correspond, as Wolff et al. (2022) do, so that one tree can learn from all modules. The matching
#' is theirs, not the test publisher's.
#'
#' Ratings of 3 become 2, and 7 and 8 become 0. An item that the person's module lacks, or that was
#' not rated, is -5. People who lack more than four of their module's items are left out, with a
#' message. Score the rule first, with [score_ados()], since it needs the original ratings.
#'
#' @param modules A data frame with a row for each person, or a list of them, such as a workbook's
#'   sheets. A sheet with no module column takes its module from its name, or from its place in a
#'   list of four.
#' @inheritParams score_ados
#' @return A data frame with the 44 pooled items, followed by the columns that are not items. A
#'   pooled item is named by its code in modules 1 to 4: `"-/-/B6/B7"` is B6 in module 3 and B7 in
#'   module 4. Items that are not among the 44 are dropped. In the other columns, missing codes in
#'   text become `NA`, and text that is all numbers becomes numbers. The attribute `excluded` counts
#'   the people who were left out.
#' @inherit audit_errors references
#' @examples
#' pooled <- pool_ados_modules(ados_sim)
#' pooled[c(1, 200, 500, 1000), c("module", "A7/A6/-/-", "B3/B2/B2/B2")]
#' @export
pool_ados_modules <- function(modules, module = NULL, missing = NULL) {
  call <- environment()
  missing <- ados_missing(missing, call)
  pool <- function(sheet, module) pool_sheet(sheet, module, missing, call)
  sheets <- if (is_sheet_list(modules)) modules else list(modules)
  parts <- if (is_sheet_list(modules)) {
    for_each_sheet(modules, module, call, pool)
  } else {
    list(pool(modules, module))
  }
  pooled <- bind_sheets(parts)
  kept <- unlist(lapply(parts, attr, "kept"), use.names = FALSE)
  if (!all(kept)) {
    cli::cli_inform("Left out {count_people(sum(!kept))} with more than four missing ratings.",
                    class = "difkit_excluded")
    pooled <- lapply(pooled, `[`, kept)
  }
  pooled <- structure(list2DF(pooled), excluded = sum(!kept))
  as_simulated(pooled, any(vapply(sheets, is_simulated, NA)))
}

#' Call `use(sheet, module)` on each sheet, and name the sheet in any error
#' @param sheets List of data frames.
#' @param module The user's argument.
#' @noRd
for_each_sheet <- function(sheets, module, call, use) {
  titles <- names(sheets) %||% character(length(sheets))
  implied <- module_number(text_key(titles))
  if (length(sheets) == 4 && !any(nzchar(titles))) {
    implied <- 1:4
  }
  results <- lapply(seq_along(sheets), function(k) {
    has_column <- any(grepl(module_pattern, clean_text(colnames(sheets[[k]])), ignore.case = TRUE))
    own <- module %||% if (!has_column && !is.na(implied[k])) implied[k]
    withCallingHandlers(use(sheets[[k]], own), difkit_error = function(error) {
      title <- if (nzchar(titles[k])) titles[k] else k
      cli::cli_abort("Sheet {.val {title}} cannot be read.", class = class(error)[1:2],
                     parent = error, call = call)
    })
  })
  stats::setNames(results, names(sheets))
}

# The pooled items and the other columns, as a list whose attribute `kept` marks the people to keep.
pool_sheet <- function(data, module, missing, call) {
  sheet <- read_ados(data, module, missing, call)
  pooled <- matrix(not_rated, nrow(data), length(pooled_topics))
  for (number in unique(sheet$module)) {
    check_items_present(module_items(number), sheet, number, call)
    rows <- sheet$module == number
    points <- recode_ratings(sheet$raw[rows, module_items(number), drop = FALSE])
    pooled[rows, pooled_codes[, number] != "-"] <- replace(points, is.na(points), not_rated)
  }
  others <- seq_along(sheet$names)[-sheet$items]
  check_unique_names(c(names(pooled_topics), sheet$names[others]), call)
  columns <- c(
    stats::setNames(lapply(seq_along(pooled_topics), function(k) pooled[, k]),
                    names(pooled_topics)),
    stats::setNames(lapply(others, function(k) clear_missing(pull_column(data, k), missing)),
                    sheet$names[others]),
    if (is.null(sheet$module_column)) list(module = sheet$module)
  )
  structure(columns, kept = sheet$missing_items <= most_missing_ratings)
}

# A column that is numbers in one sheet may be text in the next, because of one "nc".
clear_missing <- function(column, missing) {
  if (!is.character(column) || is.object(column)) {
    return(column)
  }
  text <- text_cells(column, missing)
  numbers <- parse_number(text$keys)
  # Leading zeros and very long numbers belong to ids, which must stay as they are.
  is_number <- !is.na(numbers) & !grepl("^0[0-9]|[0-9]{16}", clean_text(text$cells))
  blank <- is.na(text$keys)
  values <- if (all(is_number | blank)) numbers else replace(text$cells, blank, NA)
  values[text$index]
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
