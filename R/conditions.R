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
  cli::cli_abort(message, class = class, call = call, .envir = env)
}

warn <- function(message, class, env = parent.frame()) {
  cli::cli_warn(message, class = c(paste0("difkit_", class), "difkit_warning"), .envir = env)
}
