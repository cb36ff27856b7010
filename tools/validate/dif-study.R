# The simulation study behind vignette("trust"): Rscript tools/validate/dif-study.R [REPLICATIONS]
#
# Each sample is analysed by the defaults and, where its fair items agree exactly, by the procedure
# of Murray et al. (2017) too. It takes about an hour of one core.
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
design <- new.env()
sys.source("tools/validate/dif-cells.R", design)
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 500)[1])

procedures <- list(default = list(), paper = list(anchor_method = "lord", density = "normal"))

# `outcomes` has a row per replication.
summarise <- function(outcomes) {
  column <- function(pattern) outcomes[grep(pattern, names(outcomes))]
  rates <- column("flags|power|cover|equivalent|bias|rivals")
  matters <- outcomes$ratio <= 0.85
  c(
    colMeans(rates, na.rm = TRUE), vapply(column("width"), stats::median, 0, na.rm = TRUE),
    sqrt(colMeans(column("error|true_gap")^2, na.rm = TRUE)),
    matters = sum(matters), reassured = sum(outcomes$equivalent[matters])
  )
}

run_cell <- function(number) {
  cell <- design$cells[[number]]
  message(number, ": ", cell$scenario)
  used <- procedures[c(TRUE, cell$spread == 0 && cell$items <= 10)]
  outcomes <- lapply(seq_len(replications), function(replication) {
    sample <- design$cell_sample(number, replication)
    lapply(used, function(options) do.call(design$study$study_outcome, c(list(sample), options)))
  })
  summaries <- lapply(names(used), function(name) {
    summarise(as.data.frame(do.call(rbind, lapply(outcomes, `[[`, name))))
  })
  data.frame(
    number, cell[c("scenario", "tuned", "items", "categories", "spread")], people = min(cell$n),
    procedure = names(used), replications, round(do.call(rbind, summaries), 4)
  )
}

cores <- if (.Platform$OS.type == "unix") 2 else 1
rows <- parallel::mclapply(seq_along(design$cells), run_cell, mc.cores = cores,
                           mc.preschedule = FALSE)
stopifnot(vapply(rows, is.data.frame, NA))
utils::write.csv(do.call(rbind, rows), "vignettes/trust-study.csv", row.names = FALSE, na = "")
