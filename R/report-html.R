figure_width <- 6.5

report_file <- function(name) {
  system.file("report", name, package = "difkit", mustWork = TRUE)
}

# Runs of spaces and control characters, which Word refuses, become one space.
escape_html <- function(text) {
  text <- gsub("[\001-\040\177]+", " ", valid_text(text))
  entities <- c("&" = "&amp;", "<" = "&lt;", ">" = "&gt;", "\"" = "&quot;")
  for (mark in names(entities)) text <- gsub(mark, entities[[mark]], text, fixed = TRUE)
  text
}

# `text` is escaped; `attributes` are the package's own markup.
element <- function(name, text, attributes = "") {
  paste0("<", name, attributes, ">", escape_html(text), "</", name, ">")
}

#' A report as the lines of a page
#' @inheritParams make_html
#' @noRd
html_page <- function(report, folder, source) {
  kinds <- vapply(report$blocks, `[[`, "", "kind")
  numbers <- stats::ave(seq_along(kinds), kinds, FUN = seq_along)
  progress <- progress_reporter("Writing the report")
  body <- lapply(seq_along(kinds), function(i) {
    progress((i - 1) / length(kinds))
    html_block(report$blocks[[i]], numbers[i], folder, source)
  })
  c(
    "<!DOCTYPE html>", '<html lang="en-GB">', "<head>", '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    element("title", report$title),
    "<style>", readLines(report_file("report.css")), "</style>",
    "</head>", "<body>", element("h1", report$title, ' class="title"'), unlist(body),
    "</body>", "</html>"
  )
}

html_block <- function(block, number, folder, source) {
  switch(block$kind,
    heading = element("h2", block$text),
    paragraphs = element("p", block$text),
    bullets = c("<ul>", paste0("<li>", element("p", block$text), "</li>"), "</ul>"),
    table = html_table(block, sprintf("Table %d. %s", number, block$caption)),
    figure = html_figure(block, sprintf("Figure %d. %s", number, block$caption),
                         file.path(folder, sprintf("figure%d.png", number)), source)
  )
}

html_table <- function(block, caption) {
  align <- sprintf(' style="text-align: %s"', ifelse(block$right, "right", "left"))
  row <- function(name, columns) {
    paste0("<tr>", do.call(paste0, unname(Map(element, name, columns, align))), "</tr>")
  }
  c(
    '<div class="table"><table>', element("caption", caption),
    "<colgroup>", sprintf('<col width="%d%%">', column_widths(block$cells)), "</colgroup>",
    "<thead>", row("th", names(block$cells)), "</thead>",
    "<tbody>", row("td", block$cells), "</tbody>", "</table></div>"
  )
}

# Per cent of the page, which Word would otherwise share out equally. Headers and long text wrap.
column_widths <- function(cells) {
  header <- vapply(strsplit(names(cells), " "), function(words) max(nchar(words)), 0)
  needed <- pmax(pmin(vapply(cells, function(x) max(nchar(x)), 0), 30), header) + 4
  as.integer(100 * needed / sum(needed))
}

html_figure <- function(block, caption, path, source) {
  ggplot2::ggsave(path, block$figure, width = figure_width, height = block$height, dpi = 200)
  c(
    "<figure>",
    sprintf('<img src="%s" alt="%s" width="%d">', source(path), escape_html(caption),
            as.integer(96 * figure_width)),
    element("figcaption", caption), "</figure>"
  )
}
