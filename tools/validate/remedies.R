# The remedies against the known truth: Rscript tools/validate/remedies.R [REPLICATIONS]
#
# Every sample has items of its own. It takes about twenty minutes of one core.
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
study <- new.env(parent = asNamespace("difkit"))
for (file in c("oracle", "study")) sys.source(sprintf("tests/testthat/helper-%s.R", file), study)
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 200)[1])

cell <- function(scenario, n = 1000, shifts = rep(0.7, 3), items = 12, categories = 4,
                 groups = 2, anchors = NULL, ...) {
  c(study$study_cell(rep(n, groups), shifts, items = items, categories = categories, ...),
    list(scenario = scenario, anchors = anchors))
}

cells <- list(
  cell("Three 0.7 harder", 2000), cell("Three 0.7 harder", 500), cell("Three 0.7 harder", 200),
  cell("No DIF", 2000, numeric()), cell("No DIF", 200, numeric()),
  cell("All differ by 0.1", 2000, numeric(), spread = 0.1, noise = "all"),
  cell("That, and three 0.7 harder", 2000, spread = 0.1, noise = "all"),
  cell("Three 0.7 harder, skewed trait", trait = "skewed"),
  cell("Three 0.7 harder, weights", weighted = TRUE),
  cell("Three 0.7 harder, four named anchors", anchors = 9:12),
  cell("Three 0.7 harder, one of two groups", groups = 3),
  cell("Three 0.7 harder", 2000, categories = 2),
  cell("Six 0.7 harder", shifts = rep(0.7, 6), items = 30, categories = 2)
)

# The last group's true gap on some items, under a cut-off for each side.
true_gap <- function(items, quantiles) {
  theta <- quantiles(stats::ppoints(1000))
  curves <- lapply(c(1, length(items$a)), function(g) {
    Map(function(a, b) study$oracle_probabilities(theta, a, -a * b), items$a[[g]],
        asplit(items$b[[g]], 1))
  })
  function(cutoffs, kept = TRUE) {
    shares <- Map(study$oracle_positive_by_sums, lapply(curves, `[`, kept), cutoffs)
    mean(shares[[1]] - shares[[2]])
  }
}

# A form of named anchors alone has no interval, and counts as covered only if it has no gap.
judge <- function(row, truth) {
  c(left = abs(truth), cover = if (is.na(row$conf.low)) abs(truth) < 1e-12 else
    row$conf.low <= truth && truth <= row$conf.high)
}

outcome <- function(cell) {
  traits <- study$study_traits(cell)
  items <- study$study_items(cell)
  people <- do.call(rbind, Map(study$study_people, traits, cell$n, cell$weighted))
  data <- simulate_responses(cell$n, items$a, items$b, theta = people$theta)
  cutoff <- round(0.6 * cell$items * (cell$categories - 1))
  fit <- suppressWarnings(fit_dif(data, "group", cutoff = cutoff, anchors = cell$anchors,
                                  weights = if (cell$weighted) people$weight))
  gap <- true_gap(items, traits[[length(traits)]])
  fair <- utils::tail(fair_cutoff(fit), 1)
  forms <- tidy(fair_short_form(fit), "group")
  judge_form <- function(rows) {
    row <- utils::tail(forms[rows, ], 1)
    judge(row, gap(row$cutoff, match(strsplit(row$items, ", ")[[1]], names(data))))
  }
  c(before = abs(gap(cutoff)), kept = fair$cutoff == cutoff,
    cutoff = judge(fair, gap(c(cutoff, fair$cutoff))),
    form = judge_form(forms$size == 2 * cell$items / 3), default = judge_form(forms$chosen),
    size = forms$size[forms$chosen][1])
}

rows <- lapply(seq_along(cells), function(number) {
  cell <- cells[[number]]
  message(number, ": ", cell$scenario)
  means <- rowMeans(vapply(seq_len(replications), function(replication) {
    set.seed(8e7 + 1e5 * number + replication)
    outcome(cell)
  }, numeric(9)))
  data.frame(cell[c("scenario", "items", "categories")], people = cell$n[1], replications,
             as.list(round(means, 5)))
})
utils::write.csv(do.call(rbind, rows), "vignettes/trust-remedies.csv", row.names = FALSE)
