# Seeded calls on awkward data. Each must end in a finite result or in one of difkit's conditions.
#
#   Rscript tools/validate/fuzz.R [all|dif|designs|subscales|trees] [CALLS] [FIRST SEED]
#
# "designs" covers covariates, clusters and guessing, and "trees" covers trees, forests, comparisons
# and audits. By default each part makes 10,000 calls.
library(difkit)
helpers <- new.env(parent = asNamespace("difkit"))
for (file in Sys.glob("tests/testthat/helper-*.R")) sys.source(file, helpers)

given <- commandArgs(trailingOnly = TRUE)
arguments <- replace(c("all", "10000", "1"), seq_along(given), given)
parts <- list(dif = helpers$awkward_dif_call, designs = helpers$awkward_design_call,
              subscales = helpers$awkward_subscale_call, trees = helpers$awkward_tree_call)
chosen <- match.arg(arguments[1], c("all", names(parts)))
if (chosen != "all") parts <- parts[chosen]
seeds <- seq(as.integer(arguments[3]), length.out = as.integer(arguments[2]))

# Prints how the calls ended, and the first seed of each fault. Returns the number of faults.
fuzz <- function(part) {
  endings <- vapply(seeds, parts[[part]], "")
  faults <- startsWith(endings, "FAULT")
  cat(sprintf("%s: %d calls, %d faults\n", part, length(seeds), sum(faults)))
  counts <- sort(table(endings[!faults]), decreasing = TRUE)
  first <- faults & !duplicated(endings)
  writeLines(c(sprintf("%7d  %s", counts, names(counts)),
               sprintf("Seed %d: %s", seeds[first], endings[first])))
  sum(faults)
}

options(difkit.threads = 1, cli.progress_show_after = Inf)
quit(status = as.integer(sum(vapply(names(parts), fuzz, 0)) > 0))
