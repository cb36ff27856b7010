# The simulation study of the defaults. tools/validate/dif-study.R runs it in full.

#' One cell of the study. The last group is the one with the biased items.
#' @param n People per group.
#' @param shifts,slopes What the first items' difficulties gain, and their slopes are multiplied by.
#' @param trait "normal", "mixture" (50% against 10% cases) or "skewed" (in the focal group).
#' @param weighted Are people sampled with a chance that depends on their trait?
study_cell <- function(n = c(3574, 5019), shifts = numeric(), slopes = numeric(), items = 10,
                       categories = 2, trait = "normal", weighted = FALSE) {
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
  fair <- length(cell$n) - 1
  list(
    a = c(rep(list(a), fair), list(a * pad(cell$slopes, 1))),
    b = c(rep(list(b), fair), list(b + pad(cell$shifts, 0))),
    biased = pad(cell$shifts, 0) != 0 | pad(cell$slopes, 1) != 1
  )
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
  gap <- function(f, ...) mean(f(curves[[1]], ...) - f(curves[[2]], ...))
  c(sDTF = gap(oracle_expected), referral_gap = gap(oracle_positive_by_sums, cutoff))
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
  interval <- function(table, term) {
    ends <- unlist(utils::tail(table[table$term == term, c("conf.low", "conf.high")], 1))
    truth <- sample$truth[[term]]
    c(isTRUE(ends[1] <= truth && truth <= ends[2]), c(diff(ends), NA)[1])
  }
  outcome <- c(
    mean(significant[!sample$biased], na.rm = TRUE), mean(significant[sample$biased] %in% TRUE),
    interval(fit[["dtf"]], "sDTF"), interval(fit$cutoff_bias, "referral_gap"),
    !is.null(fit[["rivals"]]), !fit$converged
  )
  stats::setNames(outcome, c("false_flags", "power", "sdtf_cover", "sdtf_width", "gap_cover",
                             "gap_width", "rivals", "not_converged"))
}
