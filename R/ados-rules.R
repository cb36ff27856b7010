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
#'   \item{module}{1 to 4.}
#'   \item{words}{For module 1, `"few"` or `"some"`, as item A1 shows. `NA` applies to both.}
#'   \item{age_from, age_below}{The ages, in years, to which the row applies.}
#'   \item{items}{The codes of the items to sum, separated by spaces.}
#'   \item{spectrum, autism}{The cut-offs. A sum at or above one reaches it.}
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
  }
  rules
}

#' The rules, with the conventions that go with them
#' @param algorithm String or data frame. The user's argument.
#' @param call Environment. The user's call.
#' @return A list: the `rules`; the `edition` whose numbers they use for module 3, or `NULL` to take
#'   the numbers as they are; the ratings of A1 that mean `few_words`; and `missing_is_zero`.
#' @noRd
read_algorithm <- function(algorithm, call) {
  official <- list(few_words = c(3, 4, 8), missing_is_zero = FALSE)
  if (is.data.frame(algorithm)) {
    return(c(list(rules = check_rules(algorithm, call)), official))
  }
  algorithm <- match_choice(algorithm, c("ados2", "wolff2022"), call = call)
  if (algorithm == "ados2") {
    return(c(list(rules = ados_rules(), edition = 2), official))
  }
  list(rules = ados_rules(algorithm), edition = 1, few_words = 3, missing_is_zero = TRUE)
}

check_rules <- function(rules, call) {
  defaults <- list(words = NA, age_from = 0, age_below = Inf, autism = NA_real_)
  rules <- do.call(new_table, utils::modifyList(defaults, as.list(rules)))
  numbers <- function(x) is.numeric(x) && !anyNA(x)
  sound <- c(
    module = numbers(rules[["module"]]) && all(rules$module %in% 1:4),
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

#' The item codes of each of a module's sums, as the data number them
#' @param raw Integer matrix. The module's ratings.
#' @param edition The user's argument.
#' @noRd
rule_items <- function(algorithm, module, raw, edition, call) {
  rules <- algorithm$rules
  items <- strsplit(toupper(trimws(rules$items[rules$module == module])), "[ ,]+")
  if (module != 3 || is.null(algorithm$edition)) {
    return(items)
  }
  # The second edition put a new item at B8, and so has a B11.
  has_b11 <- "B11" %in% colnames(raw) && !all(is.na(raw[, "B11"]))
  if (is.null(edition) && has_b11 != (algorithm$edition == 2) || has_b11 && isTRUE(edition == 1)) {
    abort_edition(has_b11, call)
  }
  numbers <- list(c("B8", "B9", "B10"), c("B9", "B10", "B11"))
  from <- numbers[[algorithm$edition]]
  to <- numbers[[edition %||% algorithm$edition]]
  lapply(items, function(codes) ifelse(codes %in% from, to[match(codes, from)], codes))
}

abort_edition <- function(has_b11, call) {
  abort(if (has_b11) {
    c("Module 3 has ratings of {.field B11}, which the first edition's numbers do not reach.",
      i = "If its items have the second edition's numbers, pass {.code edition = 2}.")
  } else {
    c("Module 3 has no ratings of {.field B11}, so its items may have the first edition's numbers.",
      i = "If so, pass {.code edition = 1}: B8 to B10 are then read as the ADOS-2's B9 to B11.",
      i = "If B11 is merely missing, pass {.code edition = 2}.")
  }, "ados_edition", call)
}
