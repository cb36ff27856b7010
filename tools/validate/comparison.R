# Does compare_classifiers() claim gains that are not there, and does its verdict follow the seed?
#
#   DIFKIT_DATA=folder Rscript tools/validate/comparison.R [REPLICATES]
#
# It writes vignettes/trust-comparison.csv and vignettes/trust-seeds.csv. A learner may be called
# more accurate in at most 5% of samples, and 19 of 20 seeds should agree.
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
replicates <- as.integer(c(commandArgs(trailingOnly = TRUE), 200)[1])
grid <- list(max_depth = c(1, 2, 3, 5, 10), min_split = 2, min_leaf = c(1, 8), criterion = "gini",
             ccp_alpha = 0, trees = 64, sample_fraction = c(0.5, 1))

# The outcome depends on the items only through their total. Sites shift the score and prevalence.
draw <- function(people, slope = 0.5, base = 0, sites = NULL) {
  site <- sample(max(sites, 1), people, TRUE)
  shift <- function() if (is.null(sites)) 0 else stats::rnorm(sites, sd = 0.5)[site]
  trait <- stats::rnorm(people) + shift()
  items <- matrix(stats::rbinom(8 * people, 2, stats::plogis(trait)), people)
  total <- rowSums(items)
  dx <- stats::runif(people) < stats::plogis(base + slope * (total - 8.5) + shift())
  data.frame(items, total, dx, sex = c("f", "m"), site)[c(rep(TRUE, 11), !is.null(sites))]
}

designs <- list(
  "The cut-off in use is the best" = list(data = list(300), cutoff = 9),
  "The cut-off in use is too high" = list(data = list(300), cutoff = 12),
  "A score with no cut-off, few cases" = list(data = list(400, base = -2.5)),
  "10 sites, cut-off too high" = list(data = list(400, sites = 10), cutoff = 12, clusters = "site"),
  "Noise" = list(data = list(200, slope = 0), cutoff = 9),
  "Noise, 10 sites" = list(data = list(300, slope = 0, sites = 10), cutoff = 9, clusters = "site")
)

claims <- function(design) {
  x <- compare_classifiers(do.call(draw, design$data), "dx", "total", cutoff = design$cutoff,
                           clusters = design$clusters, cohorts = "sex", grid = grid)
  rates <- tidy(x)[2:3, ]
  within <- tidy(x, "within")
  within <- within[within$cohort == "f" & within$classifier == "forest", ][1, ]
  # Only on noise are all classifiers equally accurate.
  rejected <- c(rates$p.value, within$p.value) < 0.05
  c(said_to_beat = any(tidy(x, "verdicts")$verdict[1:2] == "more accurate"),
    beats_rule = any(rates$p.adjusted < 0.05 & rates$difference < 0),
    stats::setNames(replace(rejected, !identical(design$data$slope, 0), NA),
                    c("tree_differs", "forest_differs", "differs_in_cohort")))
}

set.seed(17)
shares <- t(vapply(designs, function(x) rowMeans(replicate(replicates, claims(x))), numeric(5)))
print(round(shares, 3))
people <- vapply(designs, function(design) design$data[[1]], 0)
utils::write.csv(data.frame(design = names(designs), people, replicates, shares),
                 "vignettes/trust-comparison.csv", row.names = FALSE)

qchat <- utils::read.csv(file.path(Sys.getenv("DIFKIT_DATA"), "qchat25_poland_clinical.csv"))
qchat$qchat4[qchat$qchat4 > 4] <- NA
total <- rowSums(qchat[1:25], na.rm = TRUE)
rules <- list(
  "The total, at its tuned cut-off" = list(total),
  "The total, with a cut-off of 39" = list(total, cutoff = 39),
  "Only the verdict, total of 31 or more" = list(total >= 31),
  "Only the verdict, total of 35 or more" = list(total >= 35),
  "Only the verdict, total of 39 or more" = list(total >= 39),
  "Only the verdict, total of 43 or more" = list(total >= 43)
)
agreement <- do.call(rbind, lapply(rules, function(rule) {
  runs <- lapply(1:20, function(seed) {
    set.seed(seed)
    tidy(compare_classifiers(cbind(qchat, rule = rule[[1]]), "group", "rule", cutoff = rule$cutoff),
         "verdicts")
  })
  verdicts <- vapply(runs, function(x) paste(x$verdict, collapse = ","), "")
  usual <- runs[[match(names(which.max(table(verdicts))), verdicts)]]
  tree_p <- vapply(runs, function(x) x$p.adjusted[1], 0)
  data.frame(tree = usual$verdict[1], forest = usual$verdict[2], agree = max(table(verdicts)),
             tree_p_low = signif(min(tree_p), 2), tree_p_high = signif(max(tree_p), 2))
}))
print(agreement)
utils::write.csv(cbind(rule = names(rules), agreement), "vignettes/trust-seeds.csv",
                 row.names = FALSE)
