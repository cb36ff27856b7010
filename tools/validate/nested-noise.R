# Does the nested protocol find skill in pure noise? Rscript tools/validate/nested-noise.R [N]
#
# Each data set has 200 people, 20 ratings, and a rule that guesses. Skill is sensitivity plus
# specificity minus 1. Its mean should be 0, within three standard errors, and at most 6% of the
# comparisons should claim skill or a gain over the rule.
library(difkit)
set.seed(1)
options(difkit.threads = 1)

on_noise <- function(protocol) {
  data <- data.frame(matrix(sample(0:2, 200 * 20, TRUE), 200), y = stats::runif(200) < 0.5,
                     rule = stats::runif(200) < 0.5)
  comparison <- compare_classifiers(data, "y", "rule", protocol, bootstraps = 0, repeats = 1)
  rates <- tidy(comparison)[2:3, ]
  skill <- tidy(comparison, "skill")[2:3, ]
  cbind(skill = skill$estimate, accuracy = rates$estimate,
        best_in_tuning = tidy(comparison, "tuning")$accuracy[1:2],
        claims_skill = skill$conf.low > 0,
        beats_rule = rates$p.adjusted < 0.05 & rates$difference < 0)
}

replicates <- as.integer(c(commandArgs(trailingOnly = TRUE), 300)[1])
for (protocol in c("wolff2022", "nested")) {
  runs <- replicate(replicates, on_noise(protocol))
  means <- cbind(apply(runs, 1:2, mean), skill_se = apply(runs[, 1, ], 1, sd) / sqrt(replicates))
  rownames(means) <- paste(protocol, c("tree", "forest"))
  print(round(means, 3))
}
stopifnot(abs(means[, "skill"]) < 3 * means[, "skill_se"],
          means[, c("claims_skill", "beats_rule")] <= 0.06)
