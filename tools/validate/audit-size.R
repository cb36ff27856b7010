# How often does an audit reject when error rates are equal and only prevalence differs?
#
#   Rscript tools/validate/audit-size.R
#
# The target is at most 6%. "per_head" tests missed cases as a share of the whole cohort instead.
library(difkit)
source("tests/testthat/helper-trees.R")
set.seed(1)

designs <- list(
  "average and high IQ" = list(c(390, 347), c(0.25, 0.51)),
  "four IQ bands" = list(c(390, 347, 123, 224), c(0.25, 0.51, 0.35, 0.56)),
  "one small cohort" = list(c(390, 60), c(0.25, 0.47)),
  "large cohorts" = list(c(20000, 20000), c(0.1, 0.6))
)

rejections <- function(design) {
  audit <- audit_counts(do.call(draw_fair_cohorts, design))
  rates <- tidy(audit)
  counts <- tidy(audit, "cohorts")[1:2, ]
  c(any_flag = any(rates$flagged, na.rm = TRUE),
    fnr = rates$p.value[6] < 0.05, fpr = rates$p.value[7] < 0.05,
    per_head = stats::prop.test(counts$missed, counts$n)$p.value < 0.05)
}

shares <- t(vapply(designs, function(design) {
  rowMeans(replicate(2000, suppressWarnings(rejections(design))))
}, numeric(4)))
print(round(shares, 3))
stopifnot(shares[, 1:3] <= 0.06)
