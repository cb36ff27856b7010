# Do disjoint sets of ten items from one long scale agree on a group's mean? It writes
# vignettes/trust-item-sets.csv:  Rscript tools/validate/item-sets.R DATA OPENPSYCHOMETRICS
library(difkit)
options(cli.progress_show_after = Inf)
source("tools/validate/public-scales.R")

scales <- list(
  Anxiety = read_anxiety(), Empathy = read_empathy(),
  Narcissism = keyed(read_online("NPI", ","), paste0("Q", 1:40)),
  Mindfulness = keyed(read_online("KIMS", ","), paste0("Q", 1:39)),
  "Psychoneurotic inventory" = keyed(read_online("WPI"), paste0("Q", 1:116))
)

# Among ten items of mixed content, the reader may doubt the order of an answer that is in its
# place.
group_mean <- function(scale, items, group, ...) {
  fit <- suppressWarnings(fit_dif(scale$data, group, items, missing = list(keep = 1:5), draws = 0,
                                  ...))
  mean <- group_parameters(fit)[2, c("mean", "mean.std.error", "mean.conf.low", "mean.conf.high")]
  stats::setNames(c(unlist(mean), length(fit$design$subscales) > 0),
                  c("mean", "error", "low", "high", "clustered"))
}

compare_sets <- function(means) {
  pairs <- utils::combn(nrow(means), 2)
  x <- means[pairs[1, ], , drop = FALSE]
  y <- means[pairs[2, ], , drop = FALSE]
  cbind(apart = x[, "low"] > y[, "high"] | y[, "low"] > x[, "high"],
        differ = abs(x[, "mean"] - y[, "mean"]) > 1.96 * sqrt(x[, "error"]^2 + y[, "error"]^2),
        width = x[, "high"] - x[, "low"], clustered = x[, "clustered"])
}

one_draw <- function(scale, group) {
  count <- min(length(scale$items) %/% 10, 5)
  sets <- split(sample(scale$items, 10 * count), seq_len(count))
  of <- function(...) {
    compare_sets(t(vapply(sets, group_mean, numeric(5), scale = scale, group = group, ...)))
  }
  data.frame(default = of(), one_trait = of(subscales = list())[, 1:3])
}

set.seed(15)
rows <- NULL
for (name in names(scales)) {
  for (group in c("sex", "age_band")) {
    pairs <- do.call(rbind, replicate(8, one_draw(scales[[name]], group), simplify = FALSE))
    rows <- rbind(rows, print(data.frame(scale = name, by = group,
                                         pairs = sum(stats::complete.cases(pairs)),
                                         t(round(colMeans(stats::na.omit(pairs)), 3)))))
  }
}
utils::write.csv(rows, "vignettes/trust-item-sets.csv", row.names = FALSE)
