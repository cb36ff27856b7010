#' The blocks of a report
#'
#' Each function returns a list of blocks, empty if there is nothing to show, so that `c()` joins
#' them. All text is plain: only `html_page()` knows of markup.
#' @param text Character. A heading, or a paragraph or bullet for each element.
#' @param kind String. `"heading"`, `"paragraphs"` or `"bullets"`.
#' @param table A data frame, whose names head its columns. Numbers are formatted as in print.
#' @param caption String.
#' @param right Character. Columns of text that hold numbers, and so align right.
#' @param figure A ggplot.
#' @param height Number. Inches.
#' @noRd
report_text <- function(text, kind = "paragraphs") {
  if (length(text) > 0) list(list(kind = kind, text = text))
}

report_section <- function(text, ...) {
  blocks <- c(...)
  if (length(blocks) > 0) c(report_text(text, "heading"), blocks)
}

report_table <- function(table, caption, right = NULL) {
  if (nrow(table) == 0) {
    return(NULL)
  }
  list(list(
    kind = "table", caption = caption, cells = Map(format_column, table, names(table)),
    right = vapply(table, is.numeric, NA) | names(table) %in% right
  ))
}

report_figure <- function(figure, caption, height = 4) {
  list(list(kind = "figure", caption = caption, figure = figure, height = min(height, 8.3)))
}

simulated_warning <- function(simulated) {
  report_text(if (simulated) "The data are simulated. Nothing here is evidence about real people.")
}
