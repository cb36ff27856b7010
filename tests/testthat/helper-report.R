# Names that would be markup or code in HTML, Markdown, knitr, cli, LaTeX or sprintf().
awkward_names <- c(
  "<script>alert(1)</script>", "`r stop('ran')` *x* _y_", "$a$ | @b [holm] {c} %s", "two\nlines",
  "gr\u00f6\u00dfe &amp; \"\\1\""
)

awkward_names_fit <- function(...) {
  data <- withr::with_seed(1, rating_data(600, 5, shift = 1.5))
  data$group <- c(a = "<b>one</b>", b = "# `two` \u00e9")[data$group]
  names(data) <- c(awkward_names, "<i>by</i>")
  fit_dif(data, 6, 1:5, anchors = 3:5, density = "normal", draws = 50, ...)
}

# Three groups of graded items scored from 1, with the first item harder outside the reference.
graded_fit <- function(..., groups = 3, draws = 100) {
  data <- withr::with_seed(1, rating_data(300 * groups, 5, 4, groups, shift = 0.8))
  data[1:5] <- data[1:5] + 1
  withr::with_seed(1, fit_dif(data, "group", anchors = 3:5, draws = draws, ...))
}

# A graded or 2PL item's expected score above its lowest, from the published parameters.
expected_by_hand <- function(fit, group, item, theta) {
  oracle_expected(oracle_curves(fit, group, theta)[item])
}

# The values of the first layer with this geom, as drawn.
drawn_layer <- function(figure, geom) {
  found <- vapply(figure$layers, function(layer) inherits(layer$geom, geom), NA)
  ggplot2::layer_data(figure, which(found)[1])
}

one_line <- function(text) {
  gsub("\\s+", " ", paste(text, collapse = " "))
}

# All that a report says, without drawing its figures.
block_text <- function(blocks) {
  one_line(unlist(lapply(blocks, `[`, c("text", "caption", "cells"))))
}

block_table <- function(blocks, caption) {
  Find(function(block) block$kind == "table" && grepl(caption, block$caption), blocks)$cells
}
