# Does the split of fit_dif(diagnosis = ) cover its two true parts? The target is 92%.
#
#   Rscript tools/validate/diagnosis.R [REPLICATES]
#
# It writes vignettes/trust-diagnosis.csv. The truth is from the helper's direct integration.
library(difkit)
source("tests/testthat/helper-diagnosis.R")
options(difkit.threads = 1)
set.seed(17)
replicates <- as.integer(c(commandArgs(trailingOnly = TRUE), 300)[1])

designs <- list(
  "Only bias" = list(bias = 0.5),
  "Only severity" = list(severity = 0.4),
  "Both, in opposite ways" = list(bias = 0.5, severity = 0.4),
  "Both, in the same way" = list(bias = 0.5, severity = -0.3),
  "Both, 80 cases a group" = list(bias = 0.5, severity = 0.4, people = c(80, 420, 80, 420)),
  "Both, cases 50% and 15%" = list(bias = 0.5, severity = 0.4, people = c(600, 600, 200, 1100)),
  "Both, skewed trait" = list(bias = 0.5, severity = 0.4, skewed = TRUE),
  "Both, skewed trait, named anchors" = list(bias = 0.5, severity = 0.4, skewed = TRUE,
                                             anchors = c(1, 3:5, 8:10)),
  "Both, all items differ slightly" = list(bias = 0.5, severity = 0.4, spread = 0.1)
)

covered <- function(design) {
  study <- do.call(draw_case_control, design[names(design) != "anchors"])
  fit <- fit_dif(study$data, "group", cutoff = 6, anchors = design$anchors, diagnosis = "dx")
  rows <- diagnosis_gaps(fit)[c(4, 5, 9, 10), ]
  c(rows$conf.low <= study$truth & study$truth <= rows$conf.high, study$truth[1:2],
    (rows$conf.high - rows$conf.low)[1:2])
}

results <- t(vapply(designs, function(x) rowMeans(replicate(replicates, covered(x))), numeric(8)))
colnames(results) <- c("items", "severity", "specificity_items", "specificity_severity",
                       "true_items", "true_severity", "width_items", "width_severity")
print(round(results, 3))
utils::write.csv(data.frame(design = names(designs), replicates, round(results, 4)),
                 "vignettes/trust-diagnosis.csv", row.names = FALSE)
