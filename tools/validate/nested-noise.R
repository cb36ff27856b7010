# Does the nested protocol find skill in pure noise? Rscript tools/validate/nested-noise.R [N]
#
# Each data set has 200 people, 20 ratings, and a rule that guesses. Chance accuracy is one half.
library(difkit)
set.seed(1)
options(difkit.threads = 1)

on_noise <- function(protocol) {
  data <- data.frame(matrix(sample(0:2, 200 * 20, TRUE), 200), y = stats::runif(200) < 0.5,
                     rule = stats::runif(200) < 0.5)
  comparison <- compare_classifiers(data, "y", "rule", protocol, bootstraps = 0)
  rates <- tidy(comparison)[2:3, ]
  c(rates$estimate, tidy(comparison, "tuning")$accuracy[1:2],
    tidy(comparison, "skill")$conf.low[2:3] > 0, rates$p.adjusted < 0.05 & rates$difference < 0)
}

replicates <- as.integer(c(commandArgs(trailingOnly = TRUE), 200)[1])
for (protocol in c("wolff2022", "nested")) {
  means <- matrix(rowMeans(replicate(replicates, on_noise(protocol))), 2, dimnames = list(
    c("tree", "forest"), c("accuracy", "best_in_tuning", "claims_skill", "beats_rule")
  ))
  cat(protocol, "\n")
  print(round(means, 3))
}
stopifnot(abs(means[, "accuracy"] - 0.5) < 0.01, means[, c("claims_skill", "beats_rule")] <= 0.06)
