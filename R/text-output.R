#' Plain console output, in which users' text stays text
#' @param text,notes Character. One paragraph each.
#' @param table A data frame.
#' @noRd
write_paragraphs <- function(text) {
  writeLines(strwrap(text, width = text_width()))
}

# Paragraphs and tables, with an empty line between each two.
write_parts <- function(parts) {
  parts <- Filter(function(part) !identical(part, ""), as.list(parts))
  for (k in seq_along(parts)) {
    if (k > 1) cat("\n")
    if (is.list(parts[[k]])) write_table(parts[[k]]) else write_paragraphs(parts[[k]])
  }
}

write_notes <- function(notes) {
  if (length(notes) > 0) {
    cat("\n")
    writeLines(strwrap(paste("*", notes), width = text_width(), exdent = 2))
  }
}

text_width <- function() {
  min(getOption("width"), 100)
}

write_table <- function(table) {
  columns <- Map(function(column, name) {
    side <- if (is.numeric(column) || is_p_column(name)) "right" else "left"
    format(c(name, format_column(column, name)), justify = side)
  }, table, names(table))
  writeLines(trimws(do.call(paste, c(unname(columns), sep = "  ")), "right"))
}

is_p_column <- function(name) {
  name %in% c("p", "p.value", "p.adjusted")
}

format_column <- function(column, name) {
  text <- if (!is.numeric(column)) {
    as.character(column)
  } else if (is_p_column(name)) {
    format_p(column)
  } else if (name == "answer") {
    format_number(column)
  } else if (name %in% c("n", "nobs", "df") || is.integer(column)) {
    format_count(column)
  } else {
    format_fixed(column, if (any(abs(column) >= 10, na.rm = TRUE) || name == "statistic") 2 else 3)
  }
  replace(text, is.na(column), "")
}

format_p <- function(p) {
  ifelse(p < 0.001, "<.001", sub("^0", "", sprintf("%.3f", p)))
}

# Adding 0 turns a rounded -0 into 0.
format_fixed <- function(x, digits = 2) {
  sprintf("%.*f", digits, round(x, digits) + 0)
}

# Cells are empty where there is no value.
p_cells <- function(p) {
  ifelse(is.na(p), "", format_p(p))
}

fixed_cells <- function(x, digits) {
  ifelse(is.na(x), "", format_fixed(x, digits))
}

interval_cells <- function(low, high, format) {
  ifelse(is.na(low), "", paste(format(low), "to", format(high)))
}
