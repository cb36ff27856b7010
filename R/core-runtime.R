#' Threads and a progress bar for one call to the C++ core
#'
#' The core reports every 0.1 s, so a quick call never pays for a bar.
#' @param task String. What the bar says.
#' @param env Environment. The bar closes when this frame exits.
#' @noRd
core_runtime <- function(task, env = parent.frame()) {
  threads <- getOption("difkit.threads", 2L)
  check_number(threads, min = 1, max = 1024, whole = TRUE, arg = "difkit.threads", call = NULL)
  list(threads = as.integer(threads), progress = progress_reporter(task, env))
}

#' A function that takes the share of a task that is done
#'
#' Its bar shows once this step has lasted for cli's delay.
#' @inheritParams core_runtime
#' @noRd
progress_reporter <- function(task, env = parent.frame()) {
  force(env)
  due <- proc.time()[["elapsed"]] + getOption("cli.progress_show_after", 2)
  bar <- NULL
  function(share) {
    if (proc.time()[["elapsed"]] >= due) {
      bar <<- bar %||% cli::cli_progress_bar(task, total = 1000, current = FALSE, .envir = env)
      cli::cli_progress_update(id = bar, set = min(round(1000 * share), 999), force = TRUE,
                               .envir = env)
    }
  }
}

#' A seed for the core's random streams, taken from R's generator
#' @noRd
draw_seed <- function() {
  sample.int(.Machine$integer.max, 1L)
}
