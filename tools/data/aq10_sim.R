# Writes data/aq10_sim.rda. Run it from the top of the repository, with difkit installed.
#
# The random numbers are drawn once. The generating parameters are then moved, by damped
# Gauss-Newton steps, until the sample gives the figures that Murray et al. (2017) published, when
# it is analysed as they analysed theirs.
library(difkit)

items <- paste0("AQ", c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45))
anchors <- c("AQ5", "AQ20")
# The paper did not find these three biased, and they are not. Purification discards them all the
# same only if its anchors give a slightly wrong link, so those may differ a little too.
free <- setdiff(items, c("AQ27", "AQ31", "AQ36"))
# The paper found a minor factor on one pair of items, which it does not name. These two share a
# subscale.
pair <- c("AQ5", "AQ28")

cell <- rep(1:4, c(2894, 680, 4462, 557))
people <- data.frame(sex = factor(c(1, 1, 2, 2)[cell], labels = c("male", "female")),
                     diagnosis = factor(c(1, 2, 1, 2)[cell], labels = c("control", "case")))
set.seed(2017)
noise <- list(trait = rnorm(length(cell)), minor = rnorm(length(cell)),
              answer = matrix(rlogis(length(cell) * length(items)), ncol = length(items)),
              order = sample(length(cell)))

# Where the paper is silent the parameters stay near these. Cells run: male controls, male cases,
# female controls, female cases. Shifts are female minus male.
start <- list(
  log_a = c(-0.52, -0.03, 0.31, 0.44, 0.69, 0.75, 0.54, 0.1, 0.76, 0.57),
  d = c(0.6, -0.04, -0.34, -0.7, -1.15, -1.48, -2.06, -0.35, -1.27, -0.83),
  log_a_shift = c(-0.07, -0.22, 0, 0.02, -0.05, 0, -0.03),
  d_shift = c(-0.04, 0.49, -0.59, 0.32, -0.17, -0.4, -0.5),
  mean = c(-0.24, 1.47, -0.38, 2.06), log_sd = c(-0.47, -0.26, -0.26, -0.3), minor = c(1.04, 0.72)
)

draw_sample <- function(parameters) {
  p <- utils::relist(parameters, start)
  female <- people$sex == "female"
  trait <- p$mean[cell] + exp(p$log_sd[cell]) * noise$trait
  answers <- lapply(seq_along(items), function(j) {
    shift <- function(shifts) female * sum(shifts[free == items[j]])
    logit <- exp(p$log_a[j] + shift(p$log_a_shift)) * trait + p$d[j] + shift(p$d_shift) +
      (items[j] %in% pair) * p$minor[1 + female] * noise$minor
    as.integer(logit > noise$answer[, j])
  })
  cbind(list2DF(stats::setNames(answers, items)), people)
}

# A figure is met between `low` and `high`. Misses are counted in units of `unit`.
figure <- function(name, value, low, high = low, unit) {
  data.frame(name, value = unname(value), low, high, unit)
}

descriptive_figures <- function(data) {
  total <- rowSums(data[items])
  endorsed <- rowsum(data[items], data$sex) / tabulate(data$sex)
  lead <- function(shares, item) shares[[item]] - apply(shares[items != item], 1, max)
  scree <- tidy(check_dimensionality(data, "sex", items, replications = 1, factor_models = FALSE))
  rbind(
    figure(c("mean, controls", "mean, cases"), tapply(total, data$diagnosis, mean), c(2.86, 8),
           unit = 0.005),
    figure(c("SD, controls", "SD, cases"), tapply(total, data$diagnosis, sd), c(2.02, 1.97),
           unit = 0.005),
    figure("mean, male minus female", -diff(tapply(total, data$sex, mean)), 0.15, Inf, 0.003),
    figure(paste("lead of AQ5,", levels(data$sex)), lead(endorsed, "AQ5"), 0.015, Inf, 0.002),
    figure(paste("lag of AQ20,", levels(data$sex)), lead(-endorsed, "AQ20"), 0.02, Inf, 0.005),
    figure(paste0("eigenvalue ", 1:2, ", ", rep(levels(data$sex), each = 2)),
           scree$eigenvalue[scree$component <= 2], c(4.8, 1.1, 5.2, 1), unit = 0.01)
  )
}

# Chi-squares are matched by their roots, which are nearly linear in the parameters.
root_figure <- function(name, statistic, low, high, unit = 0.05) {
  figure(paste("root", name), sqrt(statistic), sqrt(low), sqrt(high), unit)
}

# Purification should go from all items straight to the paper's two, and stay there. The critical
# values force that path, so that the statistics change smoothly with the parameters.
anchor_figures <- function(data) {
  separate <- fit_irt(data, "sex", character(), items, density = "normal")
  rounds <- difkit:::core_purify(separate, ifelse(items %in% anchors, Inf, 0), 1L)$rounds
  root_figure(paste0("Lord, round ", rep(1:2, each = 10), ", ", items),
              c(rounds[[1]]$statistic, rounds[[2]]$statistic),
              ifelse(items %in% anchors, 0, 6.5), ifelse(items %in% anchors, 5.5, Inf), 0.02)
}

item_figures <- function(fit) {
  bic_price <- 2 * log(length(cell))
  ranges <- rbind(
    AQ28 = bic_price + c(20, 60), AQ32 = bic_price + c(20, 60), AQ37 = bic_price + 9.7,
    AQ41 = c(12, 22), AQ45 = c(12, 22), AQ27 = c(0, 5.5), AQ31 = c(0, 5.5), AQ36 = c(0, 5.5)
  )
  tested <- rownames(ranges)
  slopes <- coef(fit)[paste0(c("male", "female"), ":", rep(c("AQ28", "AQ32"), each = 2), ":a")]
  rbind(
    root_figure(paste("LR,", tested), tidy(fit)$statistic[match(tested, items)], ranges[, 1],
                ranges[, 2], ifelse(tested == "AQ37", 0.015, 0.05)),
    figure(paste("slope, male minus female,", c("AQ28", "AQ32")), slopes[c(1, 3)] - slopes[c(2, 4)],
           c(0.1, -0.35), c(0.35, -0.1), 0.02),
    figure(paste("endorsement, male minus female,", c("AQ28", "AQ32")),
           item_effects(fit, draws = 0)$signed[2:3], c(-Inf, 0.03), c(-0.03, Inf), 0.005)
  )
}

# Females reach the cut-off at the lower trait level, so the difference there is negative. The two
# levels count for little: they are within reach only if males score below females.
test_figures <- function(fit) {
  overall <- dtf(fit, weighting = "uniform")
  at_cutoff <- cutoff_bias(fit)
  rbind(
    figure(paste(c("sDTF", "uDTF"), rep(c("from", "to"), each = 2)),
           c(overall$conf.low, overall$conf.high), c(-0.08, 0.02, 0.03, 0.12), unit = 0.005),
    figure(at_cutoff$term[1:4], at_cutoff$estimate[1:4], c(1.07, 1.04, -0.09, -0.09),
           unit = c(0.05, 0.05, 0.005, 0.005)),
    figure(paste("p of", c("sDTF", at_cutoff$term[3:4])),
           c(overall$p.value[1], at_cutoff$p.value[3:4]), c(0.33, 0.25, 0.24), unit = 0.03)
  )
}

figures <- function(parameters) {
  data <- draw_sample(parameters)
  set.seed(2017)
  fit <- fit_dif(data, "sex", items, cutoff = 6, anchors = anchors, density = "normal")
  rbind(descriptive_figures(data), anchor_figures(data), item_figures(fit), test_figures(fit))
}

misses <- function(table, value = table$value) {
  (value - pmin(pmax(value, table$low), table$high)) / table$unit
}

# Figures that cannot all be met should not drag the others away, so large misses count linearly.
loss <- function(parameters, table, value = table$value) {
  sum(2 * sqrt(1 + misses(table, value)^2) - 2) + sum((parameters - unlist(start))^2) / 0.5^2
}

# Answers are 0 or 1, so the figures move in small jumps: differences need a wide step.
jacobian <- function(parameters, step = 0.05) {
  vapply(seq_along(parameters), function(k) {
    at <- function(move) figures(replace(parameters, k, parameters[k] + move))$value
    (at(step) - at(-step)) / (2 * step)
  }, figures(parameters)$value)
}

damped_step <- function(damping, parameters, table, slopes) {
  predicted <- function(step) {
    loss(parameters + step, table, table$value + drop(slopes %*% step)) + damping * sum(step^2)
  }
  parameters + stats::nlminb(0 * parameters, predicted)$par
}

# Near the end the jumps stall plain steps, so each trial has its own damping and a little jitter.
calibrate <- function(parameters, rounds = 2, trials = 120) {
  count <- rounds * trials
  dampings <- 10^stats::runif(count, 1, 5)
  jitter <- matrix(stats::rnorm(count * length(parameters), sd = 3e-4), count)
  table <- figures(parameters)
  for (trial in seq_len(count)) {
    if (trial %% trials == 1) {
      message(sprintf("Trial %d: loss %.1f", trial, loss(parameters, table)))
      slopes <- jacobian(parameters)
    }
    tried <- damped_step(dampings[trial], parameters, table, slopes) + jitter[trial, ]
    found <- figures(tried)
    if (loss(tried, found) < loss(parameters, table)) {
      parameters <- tried
      table <- found
    }
  }
  parameters
}

parameters <- calibrate(unlist(start))
print(utils::relist(round(parameters, 3), start))
table <- figures(parameters)
print(cbind(table[1:4], miss = round(misses(table), 1)), digits = 3, row.names = FALSE)

aq10_sim <- draw_sample(parameters)[noise$order, ]
rownames(aq10_sim) <- NULL
aq10_sim <- difkit:::as_simulated(aq10_sim)
save(aq10_sim, file = "data/aq10_sim.rda", compress = "xz")
