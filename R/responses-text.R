#' Text without outer spaces, byte order marks or invalid bytes
#' @param x A vector.
#' @noRd
clean_text <- function(x) {
  x <- as.character(x)
  untidy <- grepl("[^ -~]|^ | $", x, perl = TRUE, useBytes = TRUE)
  if (any(untidy)) {
    x[untidy] <- trimws(valid_text(x[untidy]), whitespace = "[\\h\\v\ufeff\u200b]")
  }
  x
}

valid_text <- function(x) {
  iconv(enc2utf8(x), "UTF-8", "UTF-8", sub = "byte")
}

#' The form in which labels are compared: one spelling of case, spaces, accents and numbers
#' @param x A vector. Missing and empty text give `NA`.
#' @noRd
text_key <- function(x) {
  key <- clean_text(x)
  foreign <- grepl("[^ -~]", key, perl = TRUE, useBytes = TRUE)
  if (any(foreign)) {
    key[foreign] <- utf8::utf8_normalize(key[foreign], map_case = TRUE, map_compat = TRUE)
  }
  key <- gsub("\\s+", " ", tolower(key), perl = TRUE)
  number <- parse_number(key)
  key[!is.na(number)] <- format_number(number[!is.na(number)])
  key[!nzchar(key)] <- NA
  key
}

# Stricter than as.numeric(), which also reads "0x1A", "1d2" and "inf".
parse_number <- function(key) {
  number <- rep(NA_real_, length(key))
  digits <- grepl("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?$", key, perl = TRUE)
  number[digits] <- as.numeric(key[digits])
  number
}

format_number <- function(x) {
  sprintf("%.15g", x + 0) # Adding 0 turns -0 into 0.
}

format_count <- function(x) {
  formatC(x, format = "f", digits = 0, big.mark = ",")
}

count_people <- function(n) {
  paste(format_count(n), ifelse(n == 1, "person", "people"))
}

# "a, b and c", cut short when long. Notes are built without cli, so that they stay plain text.
join_words <- function(x, most = 8) {
  if (length(x) > most) {
    x <- c(x[seq_len(most - 1)], paste(length(x) - most + 1, "more"))
  }
  last <- length(x)
  if (last < 2) x else paste(toString(x[-last]), "and", x[last])
}

quote_text <- function(x) {
  paste0("\"", x, "\"")
}

# A value as the user would type it in R.
as_typed <- function(x) {
  typed <- ifelse(is.na(parse_number(x)), encodeString(as.character(x), quote = "\""), x)
  if (length(x) == 1) typed else paste0("c(", toString(typed), ")")
}

# What people and programs write in place of an answer.
is_missing_mark <- function(key) {
  grepl("^([?.*_-]+|#?n[./]?a[.]?|<na>|nan|null|missing|#[a-z/0]+[!?])$", key, perl = TRUE)
}

# The numbers that codebooks reserve for "refused", "don't know" and "not asked".
is_missing_number <- function(x) {
  abs(x) %in% c(7:9, 66, 77, 88, 96:99, 666, 777, 888, 996:999, 9998, 9999)
}

closest_name <- function(x, choices) {
  choices[which.min(utils::adist(x, choices, ignore.case = TRUE))]
}
