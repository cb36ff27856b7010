# The simulation study of covariates and of guessing. It writes vignettes/trust-covariates.csv and
# vignettes/trust-guessing.csv:  Rscript tools/validate/covariates.R [REPLICATIONS]
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)
for (helper in c("oracle", "rating-data", "covariates")) {
  source(sprintf("tests/testthat/helper-%s.R", helper))
}
replications <- as.integer(c(commandArgs(trailingOnly = TRUE), 200)[1])

cells <- list(
  "Age moves one item by 0.3" = covariate_cell(),
  "Age moves one item by 0.15" = covariate_cell(by_age = 0.15),
  "Age moves three, sex two others" = covariate_cell(by_age = rep(0.3, 3), by_sex = c(0.5, 0.5)),
  "All items differ by 0.1 as well" = covariate_cell(spread = 0.1),
  "Skewed trait, weights, 10% missing" =
    covariate_cell(skewed = TRUE, weighted = TRUE, missing = 0.1),
  "Graded items, 1,000 people" = covariate_cell(1000, 9, 4),
  "300 people" = covariate_cell(300),
  "Curved in age, fitted as a spline" = covariate_cell(bend = 0.15, covariates = ~ ns(age, 3) + iq),
  "Curved in age, fitted as a line" = covariate_cell(bend = 0.15)
)

covers <- function(rows, truth) mean((rows$conf.low <= truth & truth <= rows$conf.high) %in% TRUE)

# What a row's estimate should be, for an effect of `linear` and `bend` per SD.
per_unit <- function(rows, linear, bend) {
  is_age <- rows$covariate == "age"
  (linear + is_age * bend * (rows$from + rows$to - 90) / 12) / ifelse(is_age, 12, 15)
}

gap_of <- function(...) {
  measures <- cutoff_bias(...)
  measures[measures$term == "referral_gap", ]
}

gap_coverage <- function(fit, sample, cell) {
  people <- utils::head(sample$people, 1500)
  typical <- (fit$design$covariates$variables[[1]]$typical - 45) / 12
  at_60 <- replace(people, "age", 1.25)
  c(sex_gap = covers(gap_of(fit),
                     covariate_gap(sample, cell, people[people$b == 1, ], list(b = 0))),
    age_gap = covers(gap_of(fit, at = list(age = 60), of = "age"),
                     covariate_gap(sample, cell, at_60, list(age = typical))))
}

outcome <- function(cell) {
  sample <- covariate_sample(cell)
  analyse <- function(...) {
    suppressWarnings(fit_dif(sample$data, "sex", seq_len(cell$items), weights = "weight", ...))
  }
  fit <- analyse(cutoff = sample$cutoff, covariates = cell$covariates)
  items <- covariate_effects(fit)
  trait <- covariate_effects(fit, "trait")
  shifts <- c(sample$items$age, sample$items$iq)
  truth <- sample$items$a * per_unit(items, shifts, sample$items$bend)
  aged <- seq_along(cell$by_age)
  c(
    by_sex = mean(tidy(fit)$p.value[aged] < 0.05),
    unadjusted = mean(tidy(analyse(draws = 0))$p.value[aged] < 0.05),
    null = mean(items$p.value[shifts == 0] < 0.05), power = mean(items$flagged[aged]),
    items = covers(items, truth), moved = covers(items[aged, ], truth[aged]),
    trait = covers(trait, per_unit(trait, c(0.3, -0.2), cell$bend)), gap_coverage(fit, sample, cell)
  )
}

# No item is biased, the groups are 1 SD apart, and a fifth of failures are guessed right.
guessing_outcome <- function(model) {
  data <- simulate_responses(c(3000, 3000), stats::runif(15, 1.2, 2.4), stats::runif(15, -1.5, 1.5),
                             c(0, -1), guessing = 0.2)
  fit <- suppressWarnings(fit_dif(data, "group", cutoff = 9, model = model, density = "normal"))
  gap <- gap_of(fit)
  c(false_flags = mean(tidy(fit)$p.value < 0.05), any_flagged = any(tidy(fit)$flagged),
    biased = gap$verdict == "biased", gap = covers(gap, 0))
}

run <- function(cases, outcome, file) {
  cores <- if (.Platform$OS.type == "unix") 2 else 1
  rows <- parallel::mclapply(seq_along(cases), function(k) {
    set.seed(1300 + k)
    outcomes <- do.call(rbind, replicate(replications, simplify = FALSE, {
      tryCatch(outcome(cases[[k]]), difkit_not_converged = function(error) NULL)
    }))
    print(data.frame(scenario = names(cases)[k], replications,
                     failed = replications - nrow(outcomes),
                     t(round(colMeans(outcomes, na.rm = TRUE), 4))))
  }, mc.cores = cores, mc.preschedule = FALSE)
  stopifnot(vapply(rows, is.data.frame, NA))
  utils::write.csv(do.call(rbind, rows), file, row.names = FALSE)
}

run(c("2PL" = "2pl", "3PL" = "3pl"), guessing_outcome, "vignettes/trust-guessing.csv")
run(cells, outcome, "vignettes/trust-covariates.csv")
