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
#' Its bar shows once the user's whole call has lasted long enough, however short this step is.
#' @inheritParams core_runtime
#' @noRd
progress_reporter <- function(task, env = parent.frame()) {
  force(env)
  due <- call_start() + getOption("cli.progress_show_after", 2)
  bar <- NULL
  function(share) {
    if (proc.time()[["elapsed"]] >= due) {
      bar <<- bar %||% cli::cli_progress_bar(task, total = 1000, current = FALSE, .envir = env)
      cli::cli_progress_update(id = bar, set = min(round(1000 * share), 999), force = TRUE,
                               .envir = env)
    }
  }
}

# The time of the first step in the user's call, which is kept in difkit's outermost frame.
call_start <- function() {
  package <- environment(call_start)
  frame <- Find(function(frame) identical(parent.env(frame), package), sys.frames())
  frame$.started <- frame$.started %||% proc.time()[["elapsed"]]
  frame$.started
}

#' A seed for the core's random streams, taken from R's generator
#' @noRd
draw_seed <- function() {
  sample.int(.Machine$integer.max, 1L)
}
