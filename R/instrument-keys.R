agreement_options <- list(
  c("definitely agree", "strongly agree"), "slightly agree", "slightly disagree",
  c("definitely disagree", "strongly disagree")
)

aq50_subscales <- list(
  social = c(1, 11, 13, 15, 22, 36, 44, 45, 47, 48),
  switching = c(2, 4, 10, 16, 25, 32, 34, 37, 43, 46),
  detail = c(5, 6, 9, 12, 19, 23, 28, 29, 30, 49),
  communication = c(7, 17, 18, 26, 27, 31, 33, 35, 38, 39),
  imagination = c(3, 8, 14, 20, 21, 24, 40, 41, 42, 50)
)

# Every AQ item earns a point for disagreeing, except those in `agree`.
aq_key <- function(name, items, agree, cutoff, ...) {
  list(name = name, items = items, options = agreement_options, points = c(0, 0, 1, 1),
       reverse = agree, cutoff = cutoff, ...)
}

# The arguments of instrument() for each built-in key. Item wording is under copyright.
instrument_keys <- list(
  aq10 = aq_key(
    "AQ-10", 10, agree = c(1, 7, 8, 10), cutoff = 6,
    long_form = list(length = 50, items = c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45)),
    subscales = list(detail = 1:2, switching = 3:4, communication = 5:6, imagination = 7:8,
                     social = 9:10)
  ),
  aq10_adolescent = aq_key("Adolescent AQ-10", 10, agree = c(1, 5, 8, 10), cutoff = 6),
  aq10_child = aq_key("Child AQ-10", 10, agree = c(1, 5, 7, 10), cutoff = 6),
  aq50 = aq_key(
    "AQ-50", 50, agree = c(2, 4:7, 9, 12, 13, 16, 18:23, 26, 33, 35, 39, 41:43, 45, 46),
    cutoff = 32, subscales = aq50_subscales
  ),
  qchat10 = list(
    name = "Q-CHAT-10", items = 10, options = LETTERS[1:5], points = c(0, 0, 1, 1, 1),
    reverse = 10, cutoff = 3,
    long_form = list(length = 25, items = c(1, 2, 5, 6, 9, 10, 15, 17, 19, 25))
  )
)

#' An instrument from its name or itself
#' @param x Any object.
#' @param call Environment. The user's call.
#' @param arg String. The argument's name.
#' @noRd
as_instrument <- function(x, call, arg = "instrument") {
  if (inherits(x, "difkit_instrument")) {
    return(check_format(x, call))
  }
  known <- names(instrument_keys)
  found <- if (is_string(x)) match(answer_key(x), answer_key(known)) else NA
  if (is.na(found)) {
    abort(c(
      "{.arg {arg}} must be one of {.val {known}}.",
      i = "Define any other with {.code instrument(name, items, options)}."
    ), "bad_instrument", call)
  }
  do.call(instrument, instrument_keys[[found]])
}

#' The first built-in instrument that has these answers and this many items
#' @param words Character.
#' @param items Integer.
#' @return Its `key` and `name`, or `NULL`.
#' @noRd
matching_instrument <- function(words, items) {
  key <- Find(function(key) {
    known <- instrument_keys[[key]]
    known$items == items && all(answer_key(words) %in% answer_key(unlist(known$options)))
  }, names(instrument_keys))
  if (!is.null(key)) list(key = key, name = instrument_keys[[key]]$name)
}
