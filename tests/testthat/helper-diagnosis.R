#' A simulated case-control study of ten binary items, with a cut-off of 6
#' @param bias Number. How much harder three items are in group b.
#' @param severity Number. How much higher b's cases lie on the trait. Its non-cases lie half of
#'   that lower.
#' @param people Numeric. The cases and non-cases of a, and then of b.
#' @param spread Number. The SD of a further shift of every item in b.
#' @return A list: the `data`, and the `truth`: the parts due to the items and to severity, of the
#'   difference in sensitivity and then in specificity.
draw_case_control <- function(bias = 0, severity = 0, people = c(400, 800, 400, 800),
                              skewed = FALSE, spread = 0) {
  slopes <- rep_len(c(1.2, 1.6, 2), 10)
  places <- seq(-0.6, 1, length.out = 10)
  places <- list(places, places + bias * (1:10 %in% c(2, 6, 7)) + stats::rnorm(10, sd = spread))
  means <- c(1, -0.5, 1 + severity, -0.5 - severity / 2)
  deviate <- if (skewed) function(p) (stats::qgamma(p, 3) - 3) / sqrt(3) else stats::qnorm
  chances <- function(cell, shares, items) {
    stats::plogis(t(slopes * outer(-places[[items]], means[cell] + 0.8 * deviate(shares), `+`)))
  }
  positive <- function(cell, items) {
    by_item <- asplit(chances(cell, stats::ppoints(1000), items), 2)
    totals <- Reduce(function(x, p) cbind(x * c(1 - p), 0) + cbind(0, x * c(p)), by_item,
                     matrix(1, 1000))
    mean(rowSums(totals[, 7:11]))
  }
  parts <- function(k) {
    c(positive(k + 2, 1) - positive(k + 2, 2), positive(k, 1) - positive(k + 2, 1))
  }
  answers <- do.call(rbind, lapply(1:4, function(cell) {
    p <- chances(cell, stats::runif(people[cell]), 1 + (cell > 2))
    1 * (stats::runif(length(p)) < p)
  }))
  list(data = data.frame(q = answers, group = rep(c("a", "a", "b", "b"), people),
                         dx = rep(c(TRUE, FALSE, TRUE, FALSE), people)),
       truth = c(parts(1), -parts(2)))
}
