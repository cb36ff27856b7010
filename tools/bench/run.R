# Times difkit beside its peers, each in a fresh process, on inputs drawn afresh.
#
#   Rscript tools/bench/run.R [FILTER] [--sizes small,usual,large] [--missing] [--threads 1]
#
# FILTER is a pattern for the cases' names. --missing removes 10% of the answers. On one thread the
# times are CPU seconds; on more they are wall seconds and no peer runs. "MB" is difkit's peak
# resident memory beyond the data. case.R says how to add a case.
.libPaths(c("build/lib", "build/deps", .libPaths()))
library(difkit)
source("tools/bench/case.R")
Sys.setenv(OMP_NUM_THREADS = 1, OPENBLAS_NUM_THREADS = 1, MKL_NUM_THREADS = 1)
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = ":"))

read_options <- function(arguments) {
  value <- function(flag, default) c(arguments[which(arguments == flag) + 1], default)[1]
  valued <- which(arguments %in% c("--sizes", "--threads"))
  rest <- setdiff(arguments[!seq_along(arguments) %in% c(valued, valued + 1)], "--missing")
  list(
    filter = c(rest, "")[1],
    sizes = strsplit(value("--sizes", "small,usual,large"), ",")[[1]],
    missing = "--missing" %in% arguments,
    threads = as.integer(value("--threads", 1))
  )
}

thin_answers <- function(data, pattern) {
  columns <- grep(pattern, names(data))
  stopifnot("The case's `answers` matches no column." = length(columns) > 0)
  data[columns] <- lapply(data[columns], function(x) replace(x, stats::runif(length(x)) < 0.1, NA))
  data
}

# The peers' R must not see this R's libraries.
peer_command <- function(program) {
  path <- file.path(Sys.getenv("DIFKIT_PEERS", "build/peers"), "bin", program)
  stopifnot("Run tools/setup-peers.sh first." = file.exists(path))
  c("env", paste("-u", c("R_HOME", "R_LIBS", "R_LIBS_SITE", "R_LIBS_USER")), shQuote(path))
}

# Writes the job into `folder`, and returns the command that runs it.
write_job <- function(job, data, threads, folder) {
  if (job$language == "Python") {
    writeLines(names(data), file.path(folder, "names"))
    writeBin(as.double(data.matrix(data)), file.path(folder, "columns"))
    writeLines(job$prepare, file.path(folder, "prepare.py"))
    writeLines(job$run, file.path(folder, "run.py"))
    return(c(peer_command("python"), "tools/bench/measure.py"))
  }
  job <- c(job, list(data = data, threads = threads))
  saveRDS(job, file.path(folder, "job.rds"), compress = FALSE)
  c(if (job$package == "difkit") "Rscript" else peer_command("Rscript"), "tools/bench/measure.R")
}

measure <- function(job, data, threads) {
  folder <- tempfile()
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  command <- write_job(job, data, threads, folder)
  log <- file.path(folder, "log")
  if (system2(command[1], c(command[-1], shQuote(folder)), stdout = log, stderr = log) != 0) {
    message(job$package, " failed:\n", paste(utils::tail(readLines(log)), collapse = "\n"))
    return(list(seconds = NA, megabytes = NA, failed = TRUE))
  }
  scan(file.path(folder, "result"), list(seconds = 0, megabytes = 0), quiet = TRUE)
}

print_row <- function(...) {
  cat(sprintf("%-30s %-6s %9s %6s  %-13s %9s %7s %7s %s\n", ...))
}

figure <- function(x) {
  if (length(x) == 0 || is.na(x)) "-" else format(signif(x, 3), scientific = FALSE)
}

# Prints one row, and returns whether all ran and met the target.
run_case <- function(case, size, settings) {
  data <- do.call(case$data, as.list(case$sizes[[size]]))
  if (settings$missing) data <- thin_answers(data, case$answers)
  ours <- measure(case$ours, data, settings$threads)
  peer <- if (size %in% case$peer$sizes && settings$threads == 1) measure(case$peer, data, 1)
  ratio <- peer$seconds / ours$seconds
  target <- as.list(case$target)[[size]]
  verdict <- c(
    if (isTRUE(ours$failed) || isTRUE(peer$failed)) "FAILED", if (isTRUE(ratio < target)) "MISSED"
  )
  print_row(
    case$name, size, figure(ours$seconds), figure(round(ours$megabytes)),
    if (is.null(peer)) "-" else case$peer$package, figure(peer$seconds), figure(ratio),
    figure(target), toString(verdict)
  )
  is.null(verdict)
}

settings <- read_options(commandArgs(trailingOnly = TRUE))
for (file in Sys.glob("tools/bench/cases/*.R")) sys.source(file, new.env(parent = globalenv()))
chosen <- cases[grepl(settings$filter, names(cases))]
if (settings$missing) chosen <- Filter(function(case) !is.null(case$answers), chosen)
stopifnot("No case matches." = length(chosen) > 0, "Unknown size." = settings$sizes %in% all_sizes)

print_row("case", "size", "seconds", "MB", "peer", "seconds", "ratio", "target", "")
met <- lapply(chosen, function(case) {
  sizes <- intersect(settings$sizes, names(case$sizes))
  vapply(sizes, function(size) run_case(case, size, settings), NA)
})
quit(status = as.integer(!all(unlist(met))))
