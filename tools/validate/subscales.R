# The simulation study of subscales and dependent items. It writes vignettes/trust-subscales.csv and
# vignettes/trust-one-trait.csv:  Rscript tools/validate/subscales.R [REPLICATIONS]
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
helpers <- new.env(parent = asNamespace("difkit"))
for (name in c("oracle", "study", "subscales")) {
  sys.source(sprintf("tests/testthat/helper-%s.R", name), helpers)
}
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 200)[1])

tests <- list(
  "A testlet" = list(sizes = 3, items = 10, correlation = 0.5),
  "Two traits" = list(sizes = c(5, 5), correlation = 0.7),
  "Five subscales" = list(sizes = rep(4, 5), correlation = 0.6),
  "Five pairs" = list(sizes = rep(2, 5), correlation = 0.6),
  "Three uneven subscales, graded, skewed" =
    list(sizes = c(5, 4, 3), items = 13, categories = 4, uneven = TRUE, skewed = TRUE),
  "Two traits, of seven and three items" = list(sizes = c(7, 3), correlation = 0.7)
)
dif <- function(kind, test) {
  switch(kind,
    None = list(), "Two items" = list(shifts = c(0.5, 0, 0, 0, 0, 0, 0.5)),
    "One subscale" = list(shifts = rep(0.4, test$sizes[1])), "Everything" = list(spread = 0.1)
  )
}
design <- function(tests, dif, apart, n) {
  expand.grid(dif = dif, apart = apart, test = tests, n = n, stringsAsFactors = FALSE)
}
cells <- rbind(
  design(names(tests)[1:3], c("None", "Two items", "One subscale"), 0:1, 1000),
  design(names(tests)[1:3], "Everything", 1, 1000),
  design(names(tests)[1:3], c("None", "Two items", "One subscale"), 1, 4000),
  design(names(tests)[4:5], c("None", "Two items"), 1, 1000),
  design(names(tests)[6], "None", 0:1, 4000)
)

subscale_row <- function(k) {
  test <- tests[[cells$test[k]]]
  cell <- do.call(helpers$subscale_cell,
                  c(test, dif(cells$dif[k], test), cells[k, c("apart", "n")]))
  outcomes <- t(replicate(replications, {
    sample <- helpers$subscale_sample(cell)
    ignored <- if (cells$dif[k] == "None") helpers$subscale_outcome(sample, subscales = list())
    c(helpers$subscale_outcome(sample), ignored = c(ignored, NA)[[1]])
  }))
  means <- colMeans(outcomes, na.rm = TRUE)
  means[["error"]] <- sqrt(mean(outcomes[, "error"]^2, na.rm = TRUE))
  data.frame(cells[k, ], replications, t(round(means, 4)))
}

of_cell <- function(...) function() helpers$study_sample(helpers$study_cell(...))
guessed <- function(model) {
  function() {
    list(model = model, data = simulate_responses(
      c(3000, 3000), stats::runif(15, 1.2, 2.4), stats::runif(15, -1.5, 1.5), c(0, -1),
      guessing = 0.2
    ))
  }
}
one_trait <- list(
  "the paper's size" = of_cell(), "four biased items" = of_cell(shifts = rep(0.5, 4)),
  "cases and controls" = of_cell(trait = "mixture"), "rare referrals" = of_cell(location = 1.5),
  "30 items and a skewed trait" = of_cell(items = 30, trait = "skewed"),
  "100 people a group" = of_cell(c(100, 100)), "50 items" = of_cell(c(500, 500), items = 50),
  "graded items" = of_cell(c(1000, 1000), categories = 5),
  "sampling weights" = of_cell(c(1000, 1000), weighted = TRUE),
  "guessing, as a 3PL" = guessed("3pl"), "guessing, as a 2PL" = guessed("2pl")
)

one_trait_row <- function(k) {
  added <- replicate(replications, {
    sample <- one_trait[[k]]()
    anchors <- suppressWarnings(find_anchors(sample$data, "group", weights = sample$weights,
                                             model = c(sample$model, "auto")[1]))
    length(anchors$model$design$subscales) > 0
  })
  data.frame(scenario = names(one_trait)[k], replications, added = mean(added))
}

run <- function(count, row, file) {
  rows <- parallel::mclapply(seq_len(count), function(k) {
    set.seed(1500 + k)
    print(row(k))
  }, mc.cores = if (.Platform$OS.type == "unix") 2 else 1, mc.preschedule = FALSE)
  stopifnot(vapply(rows, is.data.frame, NA))
  utils::write.csv(do.call(rbind, rows), file, row.names = FALSE)
}

run(nrow(cells), subscale_row, "vignettes/trust-subscales.csv")
run(length(one_trait), one_trait_row, "vignettes/trust-one-trait.csv")
