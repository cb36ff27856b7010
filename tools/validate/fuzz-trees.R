# Trees, forests, comparisons and audits on awkward data: Rscript tools/validate/fuzz-trees.R [N]
library(difkit)
helpers <- new.env(parent = asNamespace("difkit"))
sys.source("tests/testthat/helper-awkward-trees.R", helpers)

seeds <- seq_len(as.integer(c(commandArgs(trailingOnly = TRUE), 10000)[1]))
options(difkit.threads = 1)
endings <- vapply(seeds, helpers$awkward_tree_call, "")
faults <- startsWith(endings, "FAULT")
print(table(replace(endings, faults, "FAULT"),
            c("tree", "forest", "audit", "compare")[seeds %% 4 + 1]))
first <- faults & !duplicated(endings)
writeLines(sprintf("Seed %d: %s", seeds[first], endings[first]))
quit(status = as.integer(any(faults)))
