# rlang has some of these, but takes 135 ms to load, where a whole analysis can take 18 ms.

#' Checks of scalar arguments
#'
#' @param x Any object. The argument's value.
#' @param min,max Numbers. The allowed range, ends included.
#' @param whole Logical. Must it be a whole number?
#' @param choices Character. The allowed values; the first is the default.
#' @param class Character. The allowed classes.
#' @param what String. What `x` must be, in cli markup.
#' @param arg String. The argument's name.
#' @param call Environment or `NULL`. The user's call.
#' @noRd
check_number <- function(x, min = -Inf, max = Inf, whole = FALSE,
                         arg = deparse(substitute(x)), call = parent.frame()) {
  if (!is_number(x) || x < min || x > max || (whole && x != round(x))) {
    kind <- if (whole) "a whole number" else "a number"
    abort("{.arg {arg}} must be {kind}{describe_range(min, max)}.", "bad_argument", call)
  }
  invisible(x)
}

is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && !is.na(x)
}

describe_range <- function(min, max) {
  ends <- vapply(c(min, max), format, "", big.mark = ",", scientific = FALSE)
  if (is.finite(max)) {
    paste(" from", ends[1], "to", ends[2])
  } else if (is.finite(min)) {
    paste(" of at least", ends[1])
  } else {
    ""
  }
}

check_flag <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!isTRUE(x) && !isFALSE(x)) {
    abort("{.arg {arg}} must be {.code TRUE} or {.code FALSE}.", "bad_argument", call)
  }
  invisible(x)
}

check_string <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!is_string(x) || !nzchar(x)) {
    abort("{.arg {arg}} must be one string.", "bad_argument", call)
  }
}

is_string <- function(x) {
  is.character(x) && length(x) == 1 && !is.na(x)
}

check_class <- function(x, class, what, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!inherits(x, class)) {
    abort(paste0("{.arg {arg}} must be ", what, "."), "bad_argument", call)
  }
  check_format(x, call)
}

#' `match.arg()` with a classed error. Without `choices`, it reads the caller's default.
#' @noRd
match_choice <- function(x, choices = NULL, arg = deparse(substitute(x)), call = parent.frame()) {
  choices <- choices %||% eval(formals(sys.function(sys.parent()))[[arg]])
  if (identical(x, choices)) {
    return(choices[1])
  }
  if (!is.character(x) || length(x) != 1 || !x %in% choices) {
    abort("{.arg {arg}} must be one of {.val {choices}}.", "bad_argument", call)
  }
  x
}

`%||%` <- function(x, y) {
  if (is.null(x)) y else x
}

check_grouped <- function(group, call = parent.frame()) {
  if (length(group) == 0) {
    abort("{.arg group} must name the column that holds the groups.", "bad_argument", call)
  }
}

check_alpha <- function(alpha, call = parent.frame()) {
  check_number(alpha, 1e-12, 0.5, call = call)
}

check_trait_levels <- function(at, call = parent.frame()) {
  if (!is.null(at) && !(is.numeric(at) && length(at) %in% 1:1e4 && all(is.finite(at)))) {
    abort("{.arg at} must hold from 1 to 10,000 finite trait levels.", "bad_argument", call)
  }
}
