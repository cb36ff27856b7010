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
