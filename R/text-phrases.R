# Numbers and lists as they appear in sentences.

format_number <- function(x) {
  sprintf("%.15g", x + 0) # Adding 0 turns -0 into 0.
}

format_count <- function(x) {
  formatC(x, format = "f", digits = 0, big.mark = ",")
}

count_people <- function(n) {
  paste(format_count(n), ifelse(n == 1, "person", "people"))
}

show_figure <- function(format, x) {
  ifelse(is.na(x), "-", sprintf(format, x))
}

show_share <- function(x) {
  show_figure("%.1f%%", 100 * x)
}

percent_labels <- function(x) {
  paste0(signif(100 * x, 6), "%")
}

p_in_words <- function(p) {
  sub("= <", "< ", paste("p =", format_p(p)), fixed = TRUE)
}

# "a, b and c", cut short when long. Notes are built without cli, so that they stay plain text.
join_words <- function(x, most = 8, conjunction = "and") {
  if (length(x) > most) {
    x <- c(x[seq_len(most - 1)], paste(length(x) - most + 1, "more"))
  }
  last <- length(x)
  if (last < 2) x else paste(toString(x[-last]), conjunction, x[last])
}

note_on <- function(things, template) {
  if (length(things) > 0) sprintf(template, join_words(things))
}

quote_text <- function(x) {
  paste0("\"", x, "\"")
}

# The shorter of the two lists.
list_anchors <- function(anchors, items) {
  others <- setdiff(items, anchors)
  if (length(others) == 0) {
    "all items"
  } else if (length(anchors) == 0) {
    "none"
  } else if (length(others) < length(anchors) / 2) {
    paste("all items but", join_words(others, 12))
  } else {
    join_words(anchors, 12)
  }
}

count_of <- function(count, noun) {
  paste0(format_count(count), " ", noun, ifelse(count == 1, "", "s"))
}
