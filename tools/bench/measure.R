# Measures one call in a fresh process, for run.R: Rscript measure.R FOLDER
# It reads FOLDER/job.rds, and writes seconds and megabytes to FOLDER/result.
folder <- commandArgs(trailingOnly = TRUE)
job <- readRDS(file.path(folder, "job.rds"))
suppressPackageStartupMessages(library(job$package, character.only = TRUE))
options(difkit.threads = job$threads)
input <- job$prepare(job$data)

# CPU time is steadier on a busy machine, but only the wall clock shows what threads gain.
seconds_per_call <- function(calls) {
  time <- system.time(for (i in seq_len(calls)) job$run(input), gcFirst = FALSE)
  sum(time[if (job$threads == 1) c("user.self", "sys.self") else "elapsed"]) / calls
}

resident_megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.numeric(gsub("\\D", "", line)) / 1024
}

invisible(gc())
megabytes <- NA
if (file.exists("/proc/self/clear_refs")) {
  cat("5", file = "/proc/self/clear_refs") # Resets the high-water mark.
  before <- resident_megabytes("VmRSS")
  seconds <- seconds_per_call(1)
  megabytes <- resident_megabytes("VmHWM") - before
} else {
  seconds <- seconds_per_call(1)
}

# A quick call is repeated, in batches long enough for the clock.
if (seconds < 2) {
  calls <- ceiling(0.1 / max(seconds_per_call(1), 0.001))
  seconds <- stats::median(replicate(if (seconds < 0.5) 5 else 3, seconds_per_call(calls)))
}
cat(seconds, megabytes, file = file.path(folder, "result"))
