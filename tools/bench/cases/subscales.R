# Two groups, and subscales of five four-category items.
draw_subscales <- function(people, subscales) {
  items <- 5 * subscales
  simulate_responses(rep(people / 2, 2), stats::runif(items, 1, 2),
                     outer(stats::runif(items, -0.7, 0.7), -1:1, `+`), c(0, -0.4),
                     subscales = subscales_of(items), s = stats::runif(items, 0.6, 1.4))
}

subscales_of <- function(items) split(seq_len(items), (seq_len(items) - 1) %/% 5)
bifactor <- function(data, ...) {
  fit_irt(data, "group", density = "normal", subscales = subscales_of(ncol(data) - 1), ...)
}
sizes <- list(small = list(600, 3), usual = list(4000, 4), large = list(20000, 10))

mirt_bifactor <- r_peer("mirt", function(data) {
  items <- data[-ncol(data)]
  mirt::bfactor(items, (seq_along(items) + 4) %/% 5, group = data$group, SE = TRUE,
                invariance = c(names(items), "free_means", "free_var"), verbose = FALSE)
}, sizes = c("small", "usual"))

bench_case("subscales: fit_irt", sizes, draw_subscales, bifactor, mirt_bifactor, c(usual = 50))
bench_case("subscales: fit_dif", sizes, draw_subscales,
           function(data) fit_dif(data, "group", cutoff = 1.6 * ncol(data)))
bench_case("subscales: subscale_bias", sizes, draw_subscales,
           function(fit) subscale_bias(fit, rep(8, length(fit$design$subscales))),
           prepare = function(data) bifactor(data, anchors = seq(1, ncol(data) - 1, 2)))

# Scoring is one pass of the likelihood, with no derivatives.
bench_case("subscales: predict",
           list(small = list(4000, 4), usual = list(4000, 8), large = list(4000, 16)),
           draw_subscales, predict, prepare = bifactor)
