# Runs each stated limit just inside, and just outside: Rscript tools/validate/limits.R [FILTER]
#
# Each case has a process of its own. Outside a limit, a classed error must come within 2 s, with
# R's memory capped at 100 MB beyond the data and the process's peak no higher.
library(difkit)

answers <- function(n, items = 10, groups = 2, categories = 2) {
  steps <- seq_len(categories - 1) - categories / 2
  b <- outer(seq(-0.5, 0.5, length.out = items), 3 * steps / categories, `+`)
  difkit::simulate_responses(rep(n %/% groups, groups), rep(1.5, items), b)
}

# A few people, repeated to make up the rows.
many_rows <- function(rows, items = 10) {
  list2DF(lapply(answers(5000, items), rep_len, rows))
}

counted <- function(people) {
  cbind(answers(1000), n = people / 1000)
}

with_covariates <- function(count) {
  cbind(answers(4000), matrix(stats::rnorm(4000 * count), 4000))
}

# Every column is the same vector, so a huge table costs little memory.
many_cells <- function(rows, items) {
  column <- rep_len(c(0L, 1L, 1L), rows)
  columns <- stats::setNames(rep(list(column), items), paste0("item", seq_len(items)))
  list2DF(c(columns, list(group = rep_len(1:2, rows))))
}

whole <- function(data) fit_dif(data, "group", cutoff = 3, draws = 100)
model <- function(data) fit_irt(data, "group", anchors = 1:3)
weighed <- function(data) fit_dif(data, "group", counts = "n", draws = 100)
adjusted <- function(data) fit_irt(data, "group", 1:3, 1:10, covariates = seq(12, ncol(data)))
read <- function(data) describe_items(data, "group")

cases <- list(
  "300 items" = list(quote(answers(2000, items = 300)), whole),
  "30 groups" = list(quote(answers(9000, groups = 30)), whole),
  "12 categories" = list(quote(answers(4000, categories = 12)), whole),
  "10 million rows" = list(quote(many_rows(1e7)), whole),
  "1,000 items" = list(quote(answers(1000, items = 1000)), function(data) fit_irt(data[1:1000])),
  "1,001 items, refused" = list(quote(answers(1000, items = 1001)), model),
  "100 groups" = list(quote(answers(2e4, groups = 100)), model),
  "101 groups, refused" = list(quote(answers(2e4, groups = 101)), model),
  "20 categories" = list(quote(answers(4000, categories = 20)), whole),
  "21 categories, refused" = list(quote(answers(4000, categories = 21)), whole),
  "50 million rows" = list(quote(many_rows(5e7, 5)), whole),
  "50 million rows and one, refused" = list(quote(many_cells(5e7 + 1, 5)), whole),
  "2,000 million cells" = list(quote(many_cells(1e7, 200)), read),
  "2,000 million cells and more, refused" = list(quote(many_cells(1e7 + 1, 200)), read),
  "1,000 million people" = list(quote(counted(1e9)), weighed),
  "1,000 million people and more, refused" = list(quote(counted(1e9 + 1000)), weighed),
  "40 covariates" = list(quote(with_covariates(40)), adjusted),
  "41 covariates, refused" = list(quote(with_covariates(41)), adjusted),
  "4,000 parameters" = list(quote(answers(8000, 39, 20, 5)), model),
  "4,100 parameters, refused" = list(quote(answers(8000, 40, 20, 5)), model)
)

megabytes <- function(field) {
  as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
}

run_case <- function(case, refused) {
  set.seed(1)
  data <- eval(case[[1]])
  if (refused) mem.maxVSize(gc()[2, 4] + 100)
  cat("5", file = "/proc/self/clear_refs") # Resets the peak.
  before <- megabytes("VmRSS")
  time <- system.time(ending <- tryCatch(
    c(suppressWarnings(case[[2]](data))$status, "result")[1],
    difkit_error = function(error) class(error)[1]
  ))
  seconds <- sum(time[c("user.self", "sys.self")])
  memory <- megabytes("VmHWM") - before
  met <- if (refused) {
    startsWith(ending, "difkit_") && seconds < 2 && memory < 100
  } else {
    ending %in% c("converged", "result")
  }
  data.frame(ending, seconds, memory, met)
}

options(difkit.threads = 1, cli.progress_show_after = Inf)
chosen <- grep(c(commandArgs(trailingOnly = TRUE), "")[1], names(cases), value = TRUE)
met <- vapply(chosen, function(name) {
  job <- parallel::mcparallel(run_case(cases[[name]], endsWith(name, "refused")))
  row <- parallel::mccollect(job)[[1]]
  if (!is.data.frame(row)) stop(name, ": ", row, call. = FALSE)
  cat(sprintf("%-40s %-22s %6.1f s %6.0f MB %s\n", name, row$ending, row$seconds, row$memory,
              if (row$met) "" else "FAILED"))
  row$met
}, NA)
quit(status = as.integer(!all(met)))
