#' Answers from clusters that differ on the trait and on each item, with no DIF
#' @param clusters,size Integers. There are two clusters in a stratum, numbered within it.
#' @param spread Number. The SD of a cluster's effect on an item.
#' @param between Logical. Is everyone in a cluster in the same group?
#' @param slope Number. With 0, the items are unrelated.
survey_data <- function(clusters = 24, size = 30, items = 5, categories = 2, spread = 0.5,
                        between = FALSE, slope = 1.5) {
  cluster <- rep(seq_len(clusters), each = size)
  n <- length(cluster)
  trait <- stats::rnorm(clusters, sd = 0.4)[cluster] + stats::rnorm(n)
  answers <- vapply(seq(-0.7, 0.7, length.out = items), function(easiness) {
    shift <- stats::rnorm(clusters, easiness, spread)[cluster]
    findInterval(slope * trait + shift + stats::rlogis(n), seq_len(categories - 1) - categories / 2)
  }, integer(n))
  side <- if (between) stats::rbinom(clusters, 1, 0.5)[cluster] else stats::rbinom(n, 1, 0.5)
  data.frame(item = answers, group = c("a", "b")[side + 1], w = exp(stats::rnorm(n, sd = 0.5)),
             psu = (cluster - 1) %% 2 + 1, area = (cluster + 1) %/% 2)
}

design_of <- function(data, ...) {
  testthat::skip_if_not_installed("survey")
  survey::svydesign(~psu, strata = ~area, weights = ~w, data = data, nest = TRUE, ...)
}
