#' The ADOS scoring rules as a table
#'
#' These rules come from public scoring code and from articles, not from the publisher's manual.
#' Check them against the manual before any clinical use. To change them, edit the table and pass it
#' to [score_ados()] as its `algorithm`.
#'
#' @param algorithm String. `"ados2"`, or `"wolff2022"` for the variant of Wolff et al. (2022).
#' @return A data frame with a row for each sum. A person must reach the cut-off of every row that
#'   applies to them.
#' \describe{
#'   \item{module}{1 to 4, or 0 for the Toddler module.}
#'   \item{words}{For module 1 and toddlers, `"few"` or `"some"`, as item A1 shows. `NA` applies to
#'   both.}
#'   \item{age_from, age_below}{The ages, in years, to which the row applies.}
#'   \item{items}{The codes of the items to sum, separated by spaces. They have the second
#'     edition's numbers, except in module 3 of `"wolff2022"`.}
#'   \item{spectrum, autism}{The cut-offs. A sum at or above one reaches it. For toddlers they are
#'     where the mild-to-moderate and the moderate-to-severe ranges of concern start.}
#' }
#' @examples
#' ados_rules()
#' @export
ados_rules <- function(algorithm = c("ados2", "wolff2022")) {
  communication <- "A4 A8 A9 A10"
  social <- "B1 B2 B6 B8 B9 B11 B12"
  rules <- new_table(
    module = c(1L, 1L, 2L, 2L, 3L, 4L, 4L, 4L), words = c("few", "some", rep(NA, 6)),
    age_from = c(0, 0, 0, 5, 0, 0, 0, 0), age_below = c(Inf, Inf, 5, rep(Inf, 5)),
    items = c(
      "A2 A8 B1 B3 B4 B5 B9 B10 B11 B12 A3 D1 D2 D4", "A2 A7 A8 B1 B3 B4 B5 B9 B10 B12 A5 D1 D2 D4",
      rep("A6 A7 B1 B2 B3 B5 B6 B8 B11 B12 A4 D1 D2 D4", 2),
      "A7 A8 A9 B1 B2 B4 B7 B9 B10 B11 A4 D1 D2 D4", communication, social,
      paste(communication, social)
    ),
    spectrum = c(11, 8, 7, 8, 7, 2, 4, 7), autism = c(16, 12, 10, 9, 9, 3, 6, 10)
  )
  if (match_choice(algorithm) == "wolff2022") {
    rules$items[1:2] <- "A2 A7 A8 B1 B3 B4 B5 B9 B10 B11 B12 A3 A5 D1 D2 D4"
    rules$items[5] <- "A7 A8 A9 B1 B2 B4 B7 B8 B9 B10 A4 D1 D2 D4"
    rules$spectrum[5] <- 8
    rules$autism <- NA_real_
    return(rules)
  }
  stack_tables(list(rules, toddler_rules()))
}

toddler_module <- 0L

# From 12 to 20 months, and from 21 to 30. The facts are those of the IBIS network's scoring code.
toddler_rules <- function() {
  new_table(
    module = toddler_module, words = c(NA, "few", "some"), age_from = c(12, 21, 21) / 12,
    age_below = c(21, 31, 31) / 12,
    items = c(rep("A2 A8 B1 B4 B5 B6 B12 B13 B14 B15 A3 D1 D2 D5", 2),
              "A7 B1 B4 B5 B7 B8 B9 B13 B15 B16B B18 D1 D2 D5"),
    spectrum = c(10, 10, 8), autism = c(14, 14, 12)
  )
}

module_name <- function(module) {
  ifelse(module == toddler_module, "T", module)
}

#' The rules, with the conventions that go with them
#' @param algorithm String or data frame. The user's argument.
#' @param call Environment. The user's call.
#' @return A list: the `rules`; whether their codes are taken `as_given`, unless the user states an
#'   edition; the edition to assume for `module_3`, if any; the ratings of A1 that mean `few_words`;
#'   and `missing_is_zero`.
#' @noRd
read_algorithm <- function(algorithm, call) {
  official <- list(few_words = c(3, 4, 8), missing_is_zero = FALSE)
  if (is.data.frame(algorithm)) {
    return(c(list(rules = check_rules(algorithm, call), as_given = TRUE), official))
  }
  algorithm <- match_choice(algorithm, c("ados2", "wolff2022"), call = call)
  rules <- ados_rules(algorithm)
  if (algorithm == "ados2") {
    return(c(list(rules = rules), official))
  }
  # The paper's code sums the items of the ADOS-2's module 3, by their first-edition numbers.
  rules$items[rules$module == 3] <- ados_rules()$items[rules$module == 3]
  list(rules = rules, module_3 = 1, few_words = 3, missing_is_zero = TRUE)
}

check_rules <- function(rules, call) {
  defaults <- list(words = NA, age_from = 0, age_below = Inf, autism = NA_real_)
  rules <- do.call(new_table, utils::modifyList(defaults, as.list(rules)))
  numbers <- function(x) is.numeric(x) && !anyNA(x)
  sound <- c(
    module = numbers(rules[["module"]]) && all(rules$module %in% 0:4),
    words = all(rules$words %in% c("few", "some", NA)),
    age_from = numbers(rules$age_from), age_below = numbers(rules$age_below),
    items = is.character(rules[["items"]]) && all(grepl("[A-Ea-e][0-9]", rules$items)),
    spectrum = numbers(rules[["spectrum"]]),
    autism = is.numeric(rules$autism) || all(is.na(rules$autism))
  )
  if (!all(sound)) {
    abort("In {.arg algorithm}, column {.field {names(sound)[!sound][1]}} is absent or not as in
           {.fn ados_rules}.", "bad_argument", call)
  }
  rules
}
