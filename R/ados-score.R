ados_outputs <- c("total", "margin", "classification", "positive", "missing_items", "excluded")

#' Score the ADOS, modules 1 to 4 and the Toddler module
#'
#' Applies the cut-off rule of the Autism Diagnostic Observation Schedule to item ratings. The rules
#' come from public scoring code and from articles, not from the publisher's manual: see
#' [ados_rules()], and check them before any clinical use.
#'
#' @details
#' Items are the columns named `A1`, `A2` and so on. Ratings of 3 count as 2, and 7, 8 and 9 count
#' as 0. Any other rating is an error that names the row and item, except a 4 on A1 in module 1
#' or for a toddler. Someone who lacks more than four of their module's items, among the columns
#' given, is `excluded`, as is an empty row.
#'
#' * `"ados2"`: in module 1, an A1 of 3, 4 or 8 means few or no words. The verdict is `NA` if a
#'   missing rating or age could change it.
#' * `"wolff2022"` is the variant of Wolff et al. (2022). It has the spectrum cut-offs only, and
#'   missing ratings count as 0. Module 1 sums sixteen items, with a cut-off of 11 if A1 is 3, and
#'   else 8. Module 3 has the first edition's item numbers, and a cut-off of 8.
#'
#' **Toddlers** have the module `"T"` or `"Toddler"`, and need an age from 12 to 30 months. A B1 of
#' 1 counts as 2. Their module gives ranges of concern, and no diagnosis: read the three levels of
#' `classification` as little-to-no, mild-to-moderate and moderate-to-severe concern. Module 4 has
#' its original rule, and not the revised one of 2014.
#'
#' @section Editions:
#' The second edition (ADOS-2) renumbered items, so the same code can mean two things:
#'
#' | Module | First edition | Second edition | Only the second has |
#' |---|---|---|---|
#' | 2 | A3 to A8; B9 to B11 | A2 to A7; B10 to B12 | B12 |
#' | 3 | B8 to B10 | B9 to B11 | B11 |
#' | 4 | B10 to B12 | B11 to B13 | B13 |
#'
#' A module is read as the second edition's if that last item is rated, or if no one has a rating of
#' A8 (module 2) or B10 (module 4). Otherwise you are asked for `edition`, and also if many rows
#' lack the last item. With `edition = 1`, a module that plainly has the second edition's layout is
#' read as that, with a message.
#'
#' **The paper's code and its item sheet disagree on module 3.** Both end at B10. The code of Wolff
#' et al. (2022) sums B7 to B10, as the first edition would, but their sheet gives B8 to B10 the
#' second edition's meanings. `"wolff2022"` follows the code. [pool_ados_modules()] follows the
#' sheet, where modules 2 and 4 are there and have the second edition's numbers.
#'
#' @param data A data frame with a row for each person, or a list of them, such as a workbook's
#'   sheets.
#' @param module String: the column of module numbers. Or a number from 1 to 4, or
#'   `"toddler"`, for every row. By default the column named `module` or `Modul`.
#' @param age String or position. The column of ages, which only module 2 and toddlers need. By
#'   default `age`.
#' @param algorithm String, or a table like that of [ados_rules()]. A table follows the conventions
#'   of `"ados2"`. Its item codes are taken as they are, or with `edition` as the second edition's.
#' @param edition 1 or 2: the edition whose item numbers the data have. Or a string: the column that
#'   holds each row's. You are asked for it where the ratings do not show it.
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
#' # Like the paper's data, ados_sim ends at B10 in module 3.
#' table(score_ados(ados_sim, edition = 1)$classification, useNA = "ifany")
#' @export
score_ados <- function(data, module = NULL, age = NULL, algorithm = c("ados2", "wolff2022"),
                       edition = NULL, age_unit = NULL, missing = NULL) {
  call <- environment()
  algorithm <- read_algorithm(algorithm, call)
  several <- is_sheet_list(data)
  tables <- if (several) data else list(data)
  missing <- ados_missing(missing, tables, call)
  sheets <- read_sheets(tables, several, module, edition, missing, call)
  scored <- for_each_sheet(sheets, several, call, function(sheet, k) {
    check_new_columns(sheet$names, call)
    years <- read_ages(age, age_unit, sheet, algorithm$rules, missing, call)
    score_sheet(sheet, years, algorithm, call)
  })
  if (several) scored else scored[[1]]
}

score_sheet <- function(sheet, years, algorithm, call) {
  editions <- if (isTRUE(algorithm$as_given) && all(is.na(sheet$stated))) {
    rep(2, length(years))
  } else {
    read_editions(sheet, algorithm$module_3, call)
  }
  scores <- sapply(c("total", "margin", "level", "positive", "missing_items"), function(name) {
    rep(NA_real_, length(years))
  }, simplify = FALSE)
  for (part in split_by_form(sheet, editions)) {
    results <- c(score_module(part, years[part$rows], algorithm, call), part["missing_items"])
    scores <- Map(replace, scores, list(part$rows), results[names(scores)])
  }
  add_ados_results(sheet$data, scores)
}

# Scoring again replaces the results. A column of the user's own is never overwritten.
check_new_columns <- function(names, call) {
  clash <- intersect(ados_outputs, names)
  if (length(clash) > 0 && length(clash) < length(ados_outputs)) {
    abort("{.arg data} already has {?a column/columns} named {.field {clash}}. Rename {?it/them}.",
          "duplicate_name", call)
  }
}

read_ages <- function(age, age_unit, sheet, rules, missing, call) {
  needed <- sheet$rated & sheet$module %in% rules$module[rules$age_from > 0 | rules$age_below < Inf]
  if (!any(needed)) {
    return(rep(NA_real_, length(needed)))
  }
  position <- find_role(age, "^age([ ._]?(years|yrs))?$", sheet$names, "age", call)
  name <- sheet$names[position]
  column <- read_numbers(pull_column(sheet$data, position), name, missing, call, function(x) NULL)
  ages <- column$values
  toddlers <- needed & sheet$module == toddler_module
  too_old <- c(stats::median(ages[needed], na.rm = TRUE) >= 24,
               stats::median(ages[toddlers], na.rm = TRUE) >= 6)
  if (is.null(age_unit) && any(too_old, grepl("month", name, ignore.case = TRUE), na.rm = TRUE)) {
    abort(c("The ages in {.field {name}} may be months.",
            i = "Pass {.code age_unit = \"months\"} or {.code age_unit = \"years\"}."),
          "age_unit", call)
  }
  unit <- match_choice(age_unit %||% "years", c("years", "months"), "age_unit", call)
  years <- if (unit == "months") ages / 12 else ages
  column <- mark_codes(column, ages[which(needed & (years < 0 | years > 95))])
  check_strays(list(column), missing, call, c("bad_value", "stray_value"))
  warn_of_toddler_ages(years[toddlers], rules[rules$module == toddler_module, ])
  years
}

warn_of_toddler_ages <- function(years, rules) {
  if (length(years) == 0 || nrow(rules) == 0) {
    return()
  }
  outside <- sum(years < min(rules$age_from) | years >= max(rules$age_below), na.rm = TRUE)
  if (outside > 0) {
    warn("{outside} toddler{?s} {?is/are} outside the ages that the module's rules cover, and
          {?has/have} no result.", "toddler_age")
  }
}

#' The results of people who share a module and an edition
#' @param part List from `split_by_form()`.
#' @param years Numeric. Their ages.
#' @param algorithm List from `read_algorithm()`.
#' @noRd
score_module <- function(part, years, algorithm, call) {
  rules <- algorithm$rules[algorithm$rules$module == part$module, ]
  if (nrow(rules) == 0) {
    abort("{.arg algorithm} has no rule for module {module_name(part$module)}.", "bad_argument",
          call)
  }
  items <- strsplit(toupper(trimws(rules$items)), "[ ,]+")
  # Whoever states the second edition for data that lack its last item has said that it is missing.
  points <- item_points(part, unique(c(unlist(items), if (!all(is.na(rules$words))) "A1")),
                        if (part$stated_second) second_edition_marks[part$module], call)
  forms <- split(seq_len(nrow(rules)), paste(rules$words, rules$age_from, rules$age_below))
  applies <- lapply(forms, function(k) form_applies(rules[k[1], ], part$raw, years, algorithm))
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
  unknown <- c(NA, 7, 9, if (rule$module == toddler_module) 8)
  few[raw[, "A1"] %in% unknown & !algorithm$missing_is_zero] <- NA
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

add_ados_results <- function(data, scores) {
  missing_items <- as.integer(scores$missing_items)
  excluded <- is.na(missing_items) | missing_items > most_missing_ratings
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
  missing <- ados_missing(missing, list(), call)
  column <- read_numbers(iq, "iq", missing, call, function(x) x[which(x < 9 | x > 250)])
  check_strays(list(column), missing, call, c("bad_value", "stray_value"))
  8L - findInterval(column$values, c(20, 35, 50, 70, 85, 115, 130))
}
