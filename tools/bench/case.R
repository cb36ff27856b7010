# What a file in cases/ may call. A file holds any number of bench_case() calls, and functions of
# its own, which the peer can use too.
all_sizes <- c("small", "usual", "large")
cases <- list()

#' Add a case
#' @param name String.
#' @param sizes Named list. For any of small, usual and large, the arguments of `data`.
#' @param data Function. Draws the input: a data frame, or anything that `run` takes. Not timed.
#' @param run Function of the input. The timed call, with difkit attached.
#' @param peer From `r_peer()` or `python_peer()`, or `NULL`.
#' @param target Numbers, named by size. The least ratio of the peer's time to difkit's.
#' @param prepare Function of the input. Untimed work, such as a fit; `run` gets its result.
#' @param answers String. A pattern for the columns that `--missing` thins; `NULL` skips the case.
#' @examples
#' bench_case(
#'   "dif_classical mh",
#'   sizes = list(small = list(people = 500), usual = list(people = 8593), large = ...),
#'   data = function(people) ...,
#'   run = function(data) dif_classical(data, "group"),
#'   peer = r_peer("difR", function(data) difR::difMH(data, "group", "b"), sizes = "usual"),
#'   target = c(usual = 20)
#' )
bench_case <- function(name, sizes, data, run, peer = NULL, target = NULL, prepare = identity,
                       answers = "^item") {
  cases[[name]] <<- list(
    name = name, sizes = sizes, data = data, peer = peer, target = target, answers = answers,
    ours = r_peer("difkit", run, prepare)
  )
}

#' A peer in R
#' @param package String. It is attached before the clock starts.
#' @param run,prepare Functions, as in `bench_case()`.
#' @param sizes Character. The sizes at which the peer runs.
r_peer <- function(package, run, prepare = identity, sizes = all_sizes) {
  list(language = "R", package = package, run = run, prepare = prepare, sizes = sizes)
}

#' A peer in Python. Its code finds the input in `data`, a dict of numeric NumPy columns.
#' @param package String. The peer's name in the report.
#' @param run String. The timed code.
#' @param prepare String. Untimed code: imports and reshaping.
#' @param sizes Character. The sizes at which the peer runs.
python_peer <- function(package, run, prepare = "", sizes = all_sizes) {
  list(language = "Python", package = package, run = run, prepare = prepare, sizes = sizes)
}

#' Simulated answers, with items drawn afresh
#' @param n Numeric. The people in each group, the reference first.
#' @param items,categories Integer.
#' @param shift Number. How much harder the first two items are outside the reference group.
#' @param impact Number. How much lower the other groups lie on the trait.
draw_answers <- function(n, items, categories = 2, shift = 0, impact = 0) {
  steps <- seq_len(categories - 1) - categories / 2
  b <- outer(stats::runif(items, -1, 1), 0.7 * steps, `+`)
  is_focal <- seq_along(n) > 1
  by_group <- lapply(shift * is_focal, function(shift) b + shift * (row(b) <= 2))
  difkit::simulate_responses(n, stats::runif(items, 0.8, 2.4), by_group, -impact * is_focal)
}
