# The simulation study of clusters. It writes vignettes/trust-clusters.csv:
#   Rscript tools/validate/survey.R [REPLICATIONS]
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
for (helper in c("oracle", "clusters")) source(sprintf("tests/testthat/helper-%s.R", helper))
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 400)[1])

plain <- expand.grid(clusters = c(20, 50, 200), layout = c("between", "within"),
                     stringsAsFactors = FALSE)
cells <- c(
  stats::setNames(Map(cluster_cell, plain$clusters, plain$layout),
                  paste("Groups", plain$layout, "clusters")),
  list(
    "Between, no DIF" = cluster_cell(20, "between", numeric()),
    "Four clusters against sixteen" = cluster_cell(20, "few"),
    "Within, 15 strata, weights, graded" = cluster_cell(30, "within", items = 9, categories = 4,
                                                        strata = TRUE),
    "Between, 15 strata, weights, graded" = cluster_cell(30, "between", items = 9, categories = 4,
                                                         strata = TRUE),
    "People seen twice" = cluster_cell(1000, "repeated", on_trait = 0.85, on_items = 0.5)
  )
)

judge <- function(fit, sample) {
  covers <- function(ends, truth) isTRUE(ends[[1]] <= truth && truth <= ends[[2]])
  ends <- c("conf.low", "conf.high")
  gap <- cutoff_bias(fit)
  gap <- gap[gap$term == "referral_gap", ]
  significant <- tidy(fit)$p.value < 0.05
  c(false_flags = mean(significant[!sample$biased], na.rm = TRUE),
    power = mean(significant[sample$biased]),
    gap = covers(gap[ends], sample$truth[["gap"]]),
    sdtf = covers(dtf(fit)[1, ends], sample$truth[["sdtf"]]),
    mean = covers(group_parameters(fit)[2, paste0("mean.", ends)], sample$truth[["mean"]]),
    width = gap$conf.high - gap$conf.low)
}

outcome <- function(cell) {
  sample <- cluster_sample(cell)
  ignoring <- tidy(cluster_fit(sample, cell, NULL, anchors = 5:9, draws = 0))$p.value < 0.05
  c(default = judge(cluster_fit(sample, cell), sample),
    named = judge(cluster_fit(sample, cell, anchors = 5:9), sample),
    ignored = mean(ignoring[!sample$biased]))
}

rows <- lapply(seq_along(cells), function(k) {
  set.seed(1400 + k)
  shares <- rowMeans(replicate(replications, outcome(cells[[k]])), na.rm = TRUE)
  print(data.frame(scenario = names(cells)[k], clusters = cells[[k]]$clusters, replications,
                   t(round(shares, 4))))
})
utils::write.csv(do.call(rbind, rows), "vignettes/trust-clusters.csv", row.names = FALSE)
