# The remedies by brute force, for fits with a normal density. Only the draws come from the package.

# Both sides' curves at each draw's trait levels, one draw after another, with the levels' weights.
drawn_curves <- function(fit, pair) {
  layout <- fit$design$layout
  z <- seq(-5, 5, length.out = 31)
  draw <- rep(seq_len(ncol(pair$focal)), each = length(z))
  theta <- pair$focal[layout$term == "mean", draw] +
    exp(pair$focal[layout$term == "log_sd", draw]) * z
  curves <- lapply(pair[c("reference", "focal")], function(draws) {
    lapply(seq_along(fit$design$items), function(j) {
      rows <- function(term) which(layout$item == j & layout$term == term)
      own <- function(term) t(draws[rows(term), draw, drop = FALSE])
      at_least <- cbind(1, stats::plogis(c(own("slope")) * theta + own("intercept")), 0)
      at_least[, -ncol(at_least)] - at_least[, -1]
    })
  })
  c(curves, list(weights = stats::dnorm(z) / sum(stats::dnorm(z))))
}

# In each draw, the share that reaches a total on some items.
drawn_shares <- function(curves, side, items, least) {
  chances <- oracle_positive_by_sums(curves[[side]][items], least)
  colSums(curves$weights * matrix(chances, length(curves$weights)))
}

# What a form is for the reference: its reliability, cut-off and positive rate.
brute_form <- function(items, centre, share) {
  curves <- centre$focal[items]
  expected <- oracle_expected(curves)
  squares <- Reduce(`+`, lapply(curves, function(p) {
    p %*% seq(0, ncol(p) - 1)^2 - oracle_expected(list(p))^2
  }))
  signal <- sum(centre$weights * (expected - sum(centre$weights * expected))^2)
  rates <- vapply(seq_len(sum(vapply(curves, ncol, 0) - 1)), function(least) {
    drawn_shares(centre, "focal", items, least)
  }, 0)
  cutoff <- which.min(abs(rates - share))
  c(reliability = signal / (signal + sum(centre$weights * squares)), cutoff = cutoff,
    rate = rates[cutoff])
}

# The best of some forms of one size, by the rule in the help page.
brute_best_form <- function(fit, forms, loss = 0.1) {
  setting <- asNamespace("difkit")$form_setting(fit, fit$options)
  centre <- drawn_curves(fit, setting$estimates[[1]])
  share <- drawn_shares(centre, "focal", seq_along(fit$design$items), fit$options$cutoff)
  groups <- lapply(setting$choosing[-1], drawn_curves, fit = fit)
  about <- vapply(forms, brute_form, numeric(3), centre, share)
  reliable <- which(about["reliability", ] >= max(about["reliability", ]) - loss)
  costs <- vapply(reliable, function(k) {
    gaps <- unlist(lapply(groups, function(curves) {
      side <- function(side) drawn_shares(curves, side, forms[[k]], about["cutoff", k])
      side("reference") - side("focal")
    }))
    mean((gaps / about["rate", k] / (1 - about["rate", k]))^2) * exp(-4 * about["reliability", k])
  }, 0)
  best <- reliable[which.min(costs)]
  c(list(items = fit$design$items[forms[[best]]]), about[, best])
}

# Nine graded items, of which group "b" finds the first two harder. Group "c" is like "a".
remedy_data <- function(shift = 0.9, n = c(a = 1500, b = 1500), items = 9) {
  steps <- outer(seq(-0.5, 0.5, length.out = items), c(-0.6, 0.6), `+`)
  b <- rep(list(steps), length(n))
  b[[2]] <- steps + shift * (seq_len(items) <= 2)
  withr::with_seed(1, simulate_responses(n, rep_len(c(1.9, 1.3, 2.2), items), b,
                                         mean = -0.3 * (seq_along(n) > 1)))
}

# Seven such items, with an age that raises the trait.
aged_remedy_data <- function() {
  withr::local_seed(1)
  age <- stats::rnorm(1200, 50, 10)
  steps <- outer(seq(-0.5, 0.5, length.out = 7), c(-0.6, 0.6), `+`)
  cbind(simulate_responses(c(a = 600, b = 600), rep(1.8, 7), list(steps, steps + 0.9 * (1:7 <= 2)),
                           theta = stats::rnorm(1200, (age - 50) / 20)), age)
}

remedy_fit <- local({
  fit <- NULL
  function() {
    fit <<- fit %||% fit_dif(remedy_data(n = c(a = 1500, b = 1500, c = 1500)), "group", cutoff = 12)
    fit
  }
})

# A group's curves and the reference's over its trait, from the table of parameters.
fitted_curves <- function(fit, group) {
  trait <- group_parameters(fit)[fit$design$groups == group, ]
  z <- seq(-7, 7, by = 0.05)
  list(reference = oracle_curves(fit, fit$design$groups[1], trait$mean + trait$sd * z),
       focal = oracle_curves(fit, group, trait$mean + trait$sd * z),
       weights = stats::dnorm(z) / sum(stats::dnorm(z)))
}
