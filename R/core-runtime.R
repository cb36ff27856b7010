#' Threads and a progress bar for one call to the C++ core
#'
#' The core reports every 0.1 s, so a quick call never pays for a bar.
#' @param task String. What the bar says.
#' @param env Environment. The bar closes when this frame exits.
#' @noRd
core_runtime <- function(task, env = parent.frame()) {
  force(env)
  threads <- getOption("difkit.threads", 2L)
  check_number(threads, min = 1, max = 1024, whole = TRUE, arg = "difkit.threads", call = NULL)
  bar <- NULL
  progress <- function(share) {
    bar <<- bar %||% cli::cli_progress_bar(task, total = 1000, current = FALSE, .envir = env)
    cli::cli_progress_update(id = bar, set = min(round(1000 * share), 999), .envir = env)
  }
  list(threads = as.integer(threads), progress = progress)
}

#' A seed for the core's random streams, taken from R's generator
#' @noRd
draw_seed <- function() {
  sample.int(.Machine$integer.max, 1L)
}
