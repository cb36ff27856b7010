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

# Unmarked text is taken as UTF-8, not as the locale's, so that a file reads the same everywhere.
valid_text <- function(x) {
  other <- Encoding(x) == "latin1" | l10n_info()[["Latin-1"]] & !validUTF8(x)
  x[other] <- enc2utf8(x[other])
  iconv(x, "UTF-8", "UTF-8", sub = "byte")
}

#' The form in which labels are compared: one spelling of case, spaces, accents and numbers
#' @param x A vector. Missing and empty text give `NA`.
#' @noRd
text_key <- function(x) {
  key <- clean_text(x)
  foreign <- grepl("[^ -~]", key, perl = TRUE, useBytes = TRUE)
  if (any(foreign)) {
    # Asked for both at once, some versions of utf8 leave the case as it is.
    plain <- utf8::utf8_normalize(key[foreign], map_compat = TRUE)
    key[foreign] <- utf8::utf8_normalize(plain, map_case = TRUE)
  }
  # tolower() follows the locale, and in Turkish "I" does not become "i".
  key <- gsub("\\s+", " ", chartr("A-Z", "a-z", key), perl = TRUE)
  number <- label_number(key)
  key[!is.na(number)] <- format_number(number[!is.na(number)])
  key[!nzchar(key)] <- NA
  key
}

# A saved model's keys may have been made under other rules of case.
renew_keys <- function(keys) {
  rapply(keys, text_key, "character", how = "replace")
}

parse_number <- function(text) {
  suppressWarnings(as.numeric(text))
}

# As a label, "5e" is a school class and not 5. R itself writes 100000 as "1e+05".
label_number <- function(text) {
  parse_number(replace(text, grepl("[A-Za-z](?![-+])", text, perl = TRUE), NA))
}

#' The choice that someone most likely meant. Leaving out whole words costs nothing.
#' @param x String.
#' @param choices Character.
#' @noRd
closest_name <- function(x, choices) {
  words <- function(text) paste0(" ", gsub("[^\\p{L}\\p{N}]+", " ", text, perl = TRUE), " ")
  key <- text_key(x)
  keys <- text_key(choices)
  shares_words <- grepl(words(key), words(keys), fixed = TRUE) |
    vapply(words(keys), grepl, NA, words(key), fixed = TRUE)
  distance <- utils::adist(key, keys)
  utils::head(choices[order(distance > 1, !shares_words, distance)], 1)
}
