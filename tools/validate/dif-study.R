# The simulation study behind vignette("trust"): Rscript tools/validate/dif-study.R [REPLICATIONS]
#
# Each sample is analysed by the defaults and by the procedure of Murray et al. (2017).
library(difkit)
options(difkit.threads = 1)
study <- new.env(parent = asNamespace("difkit"))
for (file in c("oracle", "study")) sys.source(sprintf("tests/testthat/helper-%s.R", file), study)
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 500)[1])

cell <- study$study_cell
shift_cells <- function(size, n) {
  cells <- list(
    "No DIF" = cell(n),
    "Two items 0.2 harder" = cell(n, rep(0.2, 2)), "Two items 0.5 harder" = cell(n, rep(0.5, 2)),
    "Four items 0.2 harder" = cell(n, rep(0.2, 4)), "Four items 0.5 harder" = cell(n, rep(0.5, 4))
  )
  stats::setNames(cells, paste(size, names(cells), sep = "|"))
}
cells <- c(
  shift_cells("paper", c(3574, 5019)),
  list(
    "paper|Cases and controls mixed" = cell(trait = "mixture"),
    "paper|Skewed focal group" = cell(trait = "skewed"),
    "paper|Mixed, and four items 0.5 harder" = cell(trait = "mixture", shifts = rep(0.5, 4)),
    "paper|Two slopes times 0.6" = cell(slopes = rep(0.6, 2)),
    "paper|Two items 0.5 harder, two easier" = cell(shifts = c(0.5, 0.5, -0.5, -0.5)),
    "paper|Five items 0.5 harder" = cell(shifts = rep(0.5, 5)),
    "paper|Seven items 0.5 harder" = cell(shifts = rep(0.5, 7)),
    "paper|Sampling weights, two items 0.5 harder" = cell(weighted = TRUE, shifts = rep(0.5, 2))
  ),
  shift_cells("500", c(500, 500)),
  shift_cells("200", c(200, 200))[c(1, 3, 5)],
  list(
    "1000|30 items, six 0.5 harder" = cell(c(1000, 1000), rep(0.5, 6), items = 30),
    "1000|Three groups, five categories, two items 0.5 harder" =
      cell(rep(1000, 3), rep(0.5, 2), categories = 5)
  )
)

replicate_once <- function(seed, cell) {
  set.seed(seed)
  sample <- study$study_sample(cell)
  rbind(
    default = study$study_outcome(sample),
    paper = study$study_outcome(sample, anchor_method = "lord", density = "normal")
  )
}

# Means with their Monte Carlo errors, and median widths.
summarise <- function(outcomes) {
  widths <- endsWith(rownames(outcomes), "width")
  rates <- outcomes[!widths, ]
  errors <- apply(rates, 1, stats::sd, na.rm = TRUE) / sqrt(rowSums(!is.na(rates)))
  c(rowMeans(rates, na.rm = TRUE), stats::setNames(errors, paste0(names(errors), "_error")),
    apply(outcomes[widths, ], 1, stats::median, na.rm = TRUE))
}

run_cell <- function(name, number) {
  message(name)
  outcomes <- simplify2array(lapply(1e6 * number + seq_len(replications), replicate_once,
                                    cells[[name]]))
  label <- strsplit(name, "|", fixed = TRUE)[[1]]
  data.frame(size = label[1], scenario = label[2], procedure = rownames(outcomes), replications,
             round(t(apply(outcomes, 1, summarise)), 4))
}

cores <- if (.Platform$OS.type == "unix") 2 else 1
rows <- parallel::mcmapply(run_cell, names(cells), seq_along(cells), SIMPLIFY = FALSE,
                           mc.cores = cores, mc.preschedule = FALSE)
stopifnot(vapply(rows, is.data.frame, NA))
utils::write.csv(do.call(rbind, rows), "vignettes/trust-study.csv", row.names = FALSE, na = "")
