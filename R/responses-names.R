measure_words <- c("id", "age", "total", "tot", "sum", "result", "index")
covariate_words <- c(
  measure_words, "sex", "gender", "male", "female", "group", "diagnosis", "diagnosed", "dx", "case",
  "control", "status", "class", "site", "cohort", "wave", "education", "ethnicity", "condition",
  "treatment", "outcome", "positive", "weight", "weights", "wt", "count", "counts", "freq", "n"
)

#' Is each name one of these words, or a pair with one, such as "child_age" or "totalScore"?
#' @param names,words Character.
#' @noRd
is_named_like <- function(names, words) {
  word <- paste0("(", paste(words, collapse = "|"), ")")
  split <- gsub("([a-z])([A-Z])", "\\1_\\2", names, perl = TRUE)
  pattern <- sprintf("^(%s([ ._][a-z]+)?|[a-z0-9]+[ ._]%s)$", word, word)
  grepl(pattern, split, ignore.case = TRUE, perl = TRUE)
}

#' With `items = NULL`, refuse columns whose names set them apart
#'
#' Nothing in its values tells a 0/1 diagnosis from a 0/1 item.
#' @param names Character. The columns that would be taken as items.
#' @param call Environment. The user's call.
#' @noRd
check_default_items <- function(names, call) {
  stems <- sub("[0-9].*", "#", names, perl = TRUE)
  if (all(stems == stems[1])) {
    return()
  }
  numbered <- stems %in% stems[duplicated(stems)]
  # A name with spaces or accents is more likely a question than a variable.
  variable <- grepl("^[A-Za-z0-9._/]+$", names, perl = TRUE)
  outnumbered <- sum(numbered) >= max(3, length(names) / 2) & variable & !endsWith(stems, "#")
  odd <- !numbered & (outnumbered | is_named_like(names, covariate_words))
  if (any(odd)) {
    abort(c(
      "{cli::qty(sum(odd))}Column{?s} {.field {names[odd]}} {?does/do} not look like
       {?an item/items}.",
      i = "List the items in {.arg items}, by name or position."
    ), "not_an_item", call)
  }
}
