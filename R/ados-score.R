ados_outputs <- c("total", "margin", "classification", "positive", "missing_items", "excluded")

#' Score the ADOS, modules 1 to 4
#'
#' Applies the cut-off rule of the Autism Diagnostic Observation Schedule to item ratings. The rules
#' come from public scoring code and from articles, not from the publisher's manual: see
#' [ados_rules()], and check them before any clinical use.
#'
#' @details
#' Items are the columns named `A1`, `A2` and so on. Ratings of 3 count as 2, and 7 and 8 count as
#' 0. Any other rating is an error that names the row and item, except a 4 on module 1's A1. Someone
#' who lacks more than four of their module's items, among the columns given, is `excluded`.
#'
#' * `"ados2"`: in module 1, an A1 of 3, 4 or 8 means few or no words. The verdict is `NA` if a
#'   missing rating or age could change it.
#' * `"wolff2022"` is the variant of Wolff et al. (2022). It has the spectrum cut-offs only, and
#'   missing ratings count as 0. Module 1 sums sixteen items, with a cut-off of 11 if A1 is 3, and
#'   else 8. Module 3 has the first edition's item numbers, and a cut-off of 8.
#'
#' @param data A data frame with a row for each person, or a list of them, such as a workbook's
#'   sheets.
#' @param module String: the column of module numbers. Or a number from 1 to 4, for every row. By
#'   default the column named `module` or `Modul`.
#' @param age String or position. The column of ages, which only module 2 needs. By default `age`.
#' @param algorithm String, or a table like that of [ados_rules()]. A table follows the conventions
#'   of `"ados2"`, and its item codes are taken as they are.
#' @param edition 1 or 2. The edition whose item numbers module 3 has in the data: the first ends at
#'   B10, and the second at B11. You are asked for it if the data do not look like the algorithm's.
#' @param age_unit `"years"` or `"months"`. Ages are read as years, unless they look like months, in
#'   which case you are asked.
#' @param missing A vector of codes that mean 'not rated'. Empty cells and `"nc"` always do.
#' @return `data`, with the same rows and ratings, and these columns added:
#' \describe{
#'   \item{total}{The sum of the rule's items that were rated.}
#'   \item{margin}{Points above the spectrum cut-off; the least of the three in module 4. It is 0 or
#'     more for a positive, so it serves as one score across modules.}
#'   \item{classification}{Ordered factor: non-spectrum, autism spectrum, autism. Rules with no
#'     autism cut-off stop at the second.}
#'   \item{positive}{Logical. Is the spectrum cut-off reached?}
#'   \item{missing_items, excluded}{The number of missing ratings, and whether it is over four. The
#'     other results of excluded people are `NA`.}
#' }
#' @inherit audit_errors references
#' @examples
#' scored <- score_ados(ados_sim, algorithm = "wolff2022")
#' table(scored$positive, scored$asd)
#'
#' # Like the paper's data, ados_sim has the first edition's numbers in module 3.
#' table(score_ados(ados_sim, edition = 1)$classification, useNA = "ifany")
#' @export
score_ados <- function(data, module = NULL, age = NULL, algorithm = c("ados2", "wolff2022"),
                       edition = NULL, age_unit = NULL, missing = NULL) {
  call <- environment()
  if (is_sheet_list(data)) {
    return(for_each_sheet(data, module, call, function(sheet, module) {
      score_ados(sheet, module, age, algorithm, edition, age_unit, missing)
    }))
  }
  if (!is.null(edition)) {
    check_number(edition, 1, 2, whole = TRUE)
  }
  algorithm <- read_algorithm(algorithm, call)
  missing <- ados_missing(missing, call)
  sheet <- read_ados(data, module, missing, call)
  check_new_columns(sheet$names, call)
  years <- read_ages(data, age, age_unit, sheet, algorithm$rules, missing, call)
  rows <- split(seq_along(sheet$module), sheet$module)
  scores <- stack_tables(lapply(rows, score_module, sheet, years, algorithm, edition, call))
  scores <- lapply(scores, `[`, order(unlist(rows, use.names = FALSE)))
  add_ados_results(data, scores, sheet$missing_items)
}

# Scoring again replaces the results. A column of the user's own is never overwritten.
check_new_columns <- function(names, call) {
  clash <- intersect(ados_outputs, names)
  if (length(clash) > 0 && length(clash) < length(ados_outputs)) {
    abort("{.arg data} already has {?a column/columns} named {.field {clash}}. Rename {?it/them}.",
          "duplicate_name", call)
  }
}

read_ages <- function(data, age, age_unit, sheet, rules, missing, call) {
  needed <- sheet$module %in% rules$module[rules$age_from > 0 | rules$age_below < Inf]
  if (!any(needed)) {
    return(rep(NA_real_, length(needed)))
  }
  position <- find_role(age, "^age([ ._]?(years|yrs))?$", sheet$names, "age", call)
  name <- sheet$names[position]
  ages <- read_numbers(pull_column(data, position), name, missing, call)
  if (is.null(age_unit) && (isTRUE(stats::median(ages[needed], na.rm = TRUE) >= 24) ||
                              grepl("month", name, ignore.case = TRUE))) {
    abort(c("The ages in {.field {name}} may be months.",
            i = "Pass {.code age_unit = \"months\"} or {.code age_unit = \"years\"}."),
          "age_unit", call)
  }
  unit <- match_choice(age_unit %||% "years", c("years", "months"), "age_unit", call)
  years <- if (unit == "months") ages / 12 else ages
  row <- which(needed & (years < 0 | years > 95))[1]
  if (!is.na(row)) {
    abort("Row {row} has the age {ages[row]}. If that means 'unknown', add it to {.arg missing}.",
          "bad_value", call)
  }
  years
}

#' The results of one module's people
#' @param rows Integer. Their rows.
#' @param sheet List from `read_ados()`.
#' @param algorithm List from `read_algorithm()`.
#' @noRd
score_module <- function(rows, sheet, years, algorithm, edition, call) {
  module <- sheet$module[rows[1]]
  rules <- algorithm$rules[algorithm$rules$module == module, ]
  if (nrow(rules) == 0) {
    abort("{.arg algorithm} has no rule for module {module}.", "bad_argument", call)
  }
  raw <- sheet$raw[rows, , drop = FALSE]
  items <- rule_items(algorithm, module, raw, edition, call)
  check_items_present(c(unlist(items), if (!all(is.na(rules$words))) "A1"), sheet, module, call)
  points <- recode_ratings(raw[, unique(unlist(items)), drop = FALSE])
  forms <- split(seq_len(nrow(rules)), paste(rules$words, rules$age_from, rules$age_below))
  applies <- lapply(forms, function(k) form_applies(rules[k[1], ], raw, years[rows], algorithm))
  results <- lapply(forms, function(k) score_form(rules[k, ], items[k], points, algorithm))
  lapply(stats::setNames(nm = names(results[[1]])), function(name) {
    agreed_value(lapply(results, `[[`, name), applies)
  })
}

# Does this form of the rule apply to each person? NA if that rests on something missing.
form_applies <- function(rule, raw, years, algorithm) {
  applies <- (rule$age_from <= 0 | years >= rule$age_from) &
    (rule$age_below == Inf | years < rule$age_below)
  if (is.na(rule$words)) {
    return(applies)
  }
  few <- raw[, "A1"] %in% algorithm$few_words
  few[raw[, "A1"] %in% c(NA, 7) & !algorithm$missing_is_zero] <- NA
  applies & few == (rule$words == "few")
}

score_form <- function(rules, items, points, algorithm) {
  sum_of <- function(codes, values) rowSums(values[, codes, drop = FALSE], na.rm = TRUE)
  lowest <- lapply(items, sum_of, points)
  unknown <- lapply(items, sum_of, is.na(points) & !algorithm$missing_is_zero)
  highest <- Map(function(sum, unknown) sum + 2 * unknown, lowest, unknown)
  margin <- function(sums, cutoffs) do.call(pmin, Map(`-`, sums, cutoffs))
  reaches <- function(cutoffs) {
    surely <- margin(lowest, cutoffs) >= 0
    replace(surely, !surely & margin(highest, cutoffs) >= 0, NA)
  }
  positive <- reaches(rules$spectrum)
  list(
    total = sum_of(unique(unlist(items)), points), margin = margin(lowest, rules$spectrum),
    level = 1 + positive + if (anyNA(rules$autism)) 0 else reaches(rules$autism),
    positive = positive
  )
}

# The value that every form which may apply agrees on, or NA.
agreed_value <- function(values, applies) {
  among <- function(pick, absent) {
    do.call(pick, unname(Map(function(value, applies) {
      replace(as.double(value), applies %in% FALSE, absent)
    }, values, applies)))
  }
  least <- among(pmin, Inf)
  replace(least, least != among(pmax, -Inf), NA)
}

add_ados_results <- function(data, scores, missing_items) {
  excluded <- missing_items > most_missing_ratings
  scores <- lapply(scores, replace, excluded, NA)
  levels <- c("non-spectrum", "autism spectrum", "autism")
  results <- list(
    as.integer(scores$total), replace(scores$margin, is.na(scores$positive), NA),
    factor(levels[scores$level], levels, ordered = TRUE), as.logical(scores$positive),
    missing_items, excluded
  )
  data <- as_scorable(data)
  data[ados_outputs] <- results
  data
}

#' The IQ level of an IQ score
#'
#' The levels of the third axis of the multiaxial classification, as in Wolff et al. (2022): 1 is an
#' IQ of 130 or more, 2 is 115 to 129, 3 is 85 to 114, 4 is 70 to 84, 5 is 50 to 69, 6 is 35 to 49,
#' 7 is 20 to 34, and 8 is under 20. The paper prints level 6 as 25 to 49, which overlaps level 7.
#'
#' @param iq A vector of IQ scores, as numbers or text.
#' @param missing A vector of codes that mean 'unknown'. Empty cells and `"nc"` always do.
#' @return An integer vector.
#' @inherit audit_errors references
#' @examples
#' iq_level(c(135, 100, 84, 60, NA))
#' @export
iq_level <- function(iq, missing = NULL) {
  call <- environment()
  scores <- read_numbers(iq, "iq", ados_missing(missing, call), call)
  at <- which(scores < 9 | scores > 250)[1]
  if (!is.na(at)) {
    abort(c(
      "Element {at} of {.arg iq} is {scores[at]}, which is no IQ score.",
      i = "If it means 'unknown', pass {.code missing = {scores[at]}}."
    ), "bad_value")
  }
  8L - findInterval(scores, c(20, 35, 50, 70, 85, 115, 130))
}
