# The simulation study of the defaults. tools/validate/dif-study.R runs it in full.

#' One cell of the study. The last group is the one with the biased items.
#' @param n People per group.
#' @param shifts,slopes What the first items' difficulties gain, and their slopes are multiplied by.
#' @param trait "normal", "mixture" (50% against 10% cases) or "skewed" (in the focal group).
#' @param weighted Are people sampled with a chance that depends on their trait?
#' @param spread The SD of a further shift, which every item has.
#' @param noise How that shift is drawn: "normal", "heavy" (t on 3 df), or "all", which is normal
#'   and changes the slopes and single thresholds too.
#' @param location What every difficulty gains in all groups, which makes referrals rare.
study_cell <- function(n = c(3574, 5019), shifts = numeric(), slopes = numeric(), items = 10,
                       categories = 2, trait = "normal", weighted = FALSE, spread = 0,
                       noise = "normal", location = 0) {
  as.list(environment())
}

# Each group's quantile function. The reference has mean 0 and SD 1.
study_traits <- function(cell) {
  if (cell$trait == "mixture") {
    return(lapply(c(0.5, 0.1), mixture_quantiles))
  }
  focal <- lapply(cell$n[-1], function(n) {
    mean <- stats::runif(1, -0.6, -0.2)
    sd <- exp(sample(c(-1, 1), 1) * stats::runif(1, 0.05, 0.2))
    standard <- if (cell$trait == "skewed") function(p) (stats::qgamma(p, 4) - 4) / 2
    function(p) mean + sd * (standard %||% stats::qnorm)(p)
  })
  c(list(stats::qnorm), focal)
}

# Cases lie 2.5 within-class SDs above controls, about as in the AQ-10 paper.
mixture_quantiles <- function(cases) {
  x <- seq(-6, 8.5, by = 0.01)
  share <- (1 - cases) * stats::pnorm(x) + cases * stats::pnorm(x - 2.5)
  stats::approxfun(share, (x - 1.25) / sqrt(1 + 2.5^2 / 4), rule = 2)
}

study_items <- function(cell) {
  pad <- function(x, with) c(x, rep(with, cell$items - length(x)))
  steps <- seq_len(cell$categories - 1) - cell$categories / 2
  a <- stats::runif(cell$items, 0.8, 2.4)
  b <- outer(stats::runif(cell$items, -1.5, 1.5) / sqrt(length(steps)), 0.7 * steps, `+`)
  b <- b + cell$location
  focal <- list(a = a * pad(cell$slopes, 1), b = b + pad(cell$shifts, 0))
  if (cell$spread > 0) focal <- study_noise(focal, cell$spread, cell$noise)
  fair <- length(cell$n) - 1
  list(
    a = c(rep(list(a), fair), list(focal$a)), b = c(rep(list(b), fair), list(focal$b)),
    biased = pad(cell$shifts, 0) != 0 | pad(cell$slopes, 1) != 1
  )
}

study_noise <- function(items, spread, noise) {
  count <- length(items$a)
  shifts <- if (noise == "heavy") stats::rt(count, 3) / sqrt(3) else stats::rnorm(count)
  items$b <- items$b + spread * shifts
  if (noise == "all") {
    items$a <- items$a * exp(stats::rnorm(count, 0, 0.6 * spread))
    items$b <- items$b + stats::rnorm(length(items$b), 0, 0.4 * spread)
    items$b[] <- matrix(items$b[order(row(items$b), items$b)], count, byrow = TRUE)
  }
  items
}

# Under weighting, people high on the trait are up to five times as likely to be sampled.
study_people <- function(quantiles, n, weighted) {
  theta <- quantiles(stats::runif(if (weighted) 10 * n else n))
  chance <- if (weighted) 0.2 + 0.8 * stats::plogis(2 * theta) else 1
  kept <- utils::head(which(stats::runif(length(theta)) <= chance), n)
  data.frame(theta = theta[kept], weight = 1 / rep_len(chance, length(theta))[kept])
}

study_truth <- function(items, quantiles, cutoff) {
  theta <- quantiles(stats::ppoints(2000))
  curves <- lapply(c(1, length(items$a)), function(g) {
    a <- items$a[[g]]
    lapply(seq_along(a), function(j) oracle_probabilities(theta, a[j], -a[j] * items$b[[g]][j, ]))
  })
  totals <- vapply(curves, function(x) mean(oracle_expected(x)), 0)
  positive <- vapply(curves, function(x) mean(oracle_positive_by_sums(x, cutoff)), 0)
  c(sdtf = totals[1] - totals[2], gap = positive[1] - positive[2], mean = mean(theta),
    ratio = positive[2] / positive[1])
}

study_sample <- function(cell) {
  traits <- study_traits(cell)
  items <- study_items(cell)
  people <- do.call(rbind, Map(study_people, traits, cell$n, cell$weighted))
  cutoff <- round(0.6 * cell$items * (cell$categories - 1))
  list(
    data = simulate_responses(cell$n, items$a, items$b, theta = people$theta),
    weights = if (cell$weighted) people$weight, biased = items$biased, cutoff = cutoff,
    truth = study_truth(items, traits[[length(traits)]], cutoff)
  )
}

# What one analysis of a sample got right. A missing interval counts as a miss.
study_outcome <- function(sample, ...) {
  fit <- suppressWarnings(
    fit_dif(sample$data, "group", cutoff = sample$cutoff, weights = sample$weights, ...)
  )
  significant <- tidy(fit)$p.value < 0.05
  last <- function(table, term) utils::tail(table[table$term == term, ], 1)
  gap <- last(fit$results$cutoff_bias, "referral_gap")
  group <- utils::tail(group_parameters(fit), 1)
  mean <- list(estimate = group$mean, conf.low = group$mean.conf.low,
               conf.high = group$mean.conf.high)
  verdicts <- c(equivalent = "equivalent", biased = "biased", no_large_bias = "no large bias")
  c(
    false_flags = mean(significant[!sample$biased], na.rm = TRUE),
    power = mean(significant[sample$biased] %in% TRUE),
    sdtf = study_interval(last(fit$results$dtf, "sDTF"), sample$truth[["sdtf"]]),
    gap = study_interval(gap, sample$truth[["gap"]]),
    mean = study_interval(mean, sample$truth[["mean"]]),
    vapply(verdicts, identical, NA, gap$verdict),
    rivals = glance(fit)$rival_anchors, sample$truth["ratio"], true_gap = sample$truth[["gap"]]
  )
}

study_interval <- function(row, truth) {
  c(cover = isTRUE(row$conf.low <= truth && truth <= row$conf.high),
    width = c(row$conf.high - row$conf.low, NA)[1], error = c(row$estimate - truth, NA)[1])
}
