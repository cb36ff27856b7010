# dif_power() beside the non-central chi-square, whose centre comes from one very large sample.
#
#   Rscript tools/validate/power.R [REPLICATIONS]
.libPaths(c("build/lib", "build/deps", .libPaths()))
library(difkit)
replications <- as.integer(c(commandArgs(TRUE), 1000)[1])
set.seed(1)

b <- seq(-1, 1, length.out = 8)
items <- list(a = rep(1.5, 8), b = list(b, b + c(0.4, 0.2, rep(0, 6))), mean = c(0, -0.3))
people <- 4e6
large <- do.call(simulate_responses, c(list(n = rep(people / 2, 2)), items))
per_person <- test_dif(fit_irt(large, "group", 3:8))$statistic / people

power <- tidy(do.call(dif_power, c(items, list(
  n = c(400, 1000, 2500), replications = replications, anchors = 3:8, p_adjust = "none"
))))
power$theory <- stats::pchisq(stats::qchisq(0.95, 2), 2, power$n * per_person, lower.tail = FALSE)
cat("Simulated power, from", replications, "samples of each size.\n")
print(power[power$biased, c("n", "item", "estimate", "std.error", "theory")], digits = 3)
cat("Fair items flagged:", round(mean(power$estimate[!power$biased]), 3), "\n")
