# What other parts may ask about the columns that instruments write. Columns are known by name,
# since nothing else survives a CSV file.

#' The names that results of scoring would have in a table
#' @param names Character. The names of all its columns.
#' @noRd
scoring_results <- function(names) {
  # score_items() may put a prefix before the names of its results.
  prefixes <- sub("positive$", "", names[endsWith(names, "positive")])
  prefixes <- prefixes[sprintf("%stotal", prefixes) %in% names]
  c(outer(prefixes, ados_outputs, paste0))
}

#' Column names for display, with the topic of those that are known items
#' @param names Character.
#' @noRd
column_titles <- function(names) {
  topics <- unname(pooled_topics[names])
  ifelse(is.na(topics), names, sprintf("%s (%s)", topics, names))
}

#' All the values of a known item, named for display, or `NULL` for any other column
#' @param name String.
#' @noRd
column_scale <- function(name) {
  if (name %in% names(pooled_topics)) pooled_ratings
}
