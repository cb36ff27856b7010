#' Signal a classed error or warning
#'
#' Pass users' text through `{}`, never by pasting, so that braces in it stay text.
#' @param message Character. A cli message.
#' @param class String. The cause, without the `difkit_` prefix.
#' @param call Environment, call or `NULL`. The user's call.
#' @param env Environment in which `message` is interpolated.
#' @noRd
abort <- function(message, class, call = env, env = parent.frame()) {
  class <- c(paste0("difkit_", class), "difkit_error")
  message[] <- vapply(message, function(x) unbroken(cli::format_inline(x, .envir = env)), "")
  rlang::abort(message, class, call = call, use_cli_format = TRUE, .frame = env)
}

# Code that the console broke inside a string, or before an operator, would not paste.
unbroken <- function(text) {
  strings <- gregexpr("\"([^\"\\\\]|\\\\.)*+\"| <?- ", text, perl = TRUE)
  regmatches(text, strings) <- lapply(regmatches(text, strings), gsub, pattern = " ",
                                      replacement = "\u00a0", fixed = TRUE)
  text
}

warn <- function(message, class, env = parent.frame()) {
  cli::cli_warn(message, class = c(paste0("difkit_", class), "difkit_warning"), .envir = env)
}
