# Simulated people whose diagnosis follows x and, less so, a rating. The rest is noise.
draw_patients <- function(n = 300, skill = 1) {
  data <- data.frame(
    x = stats::rnorm(n), rating = sample(0:2, n, TRUE), age = sample(2:60, n, TRUE),
    site = sample(c("north", "south", "west"), n, TRUE)
  )
  data$dx <- stats::runif(n) < stats::plogis(skill * (2 * data$x + data$rating - 1))
  data
}

with_rule <- function(data) {
  data$rule <- data$x + stats::rnorm(nrow(data), sd = 2) > 0
  data
}

small_grid <- list(max_depth = c(2, 4), min_split = 2, min_leaf = c(1, 8), ccp_alpha = 0,
                   trees = c(8, 32), sample_fraction = c(0.5, 1))

sklearn_fixture <- function(name) {
  utils::read.csv(testthat::test_path("fixtures", paste0("sklearn-", name, ".csv")),
                  comment.char = "#")
}

# One second-edition ADOS record with every rating 0 but those given.
ados_record <- function(module, ..., age = 8) {
  codes <- c(paste0("A", 1:10), paste0("B", 1:13), "C1", "C2", paste0("D", 1:5), paste0("E", 1:3))
  ratings <- utils::modifyList(as.list(stats::setNames(rep(0, length(codes)), codes)), list(...))
  data.frame(module = module, age = age, ratings)
}

workbook_sheets <- function() {
  testthat::skip_if_not_installed("readxl")
  path <- public_data("ADOS_IQ_sample_data.xlsx")
  sapply(readxl::excel_sheets(path), readxl::read_excel, path = path, simplify = FALSE)
}

audit_counts <- function(table, ...) {
  audit_errors(table, "asd", "positive", "cohort", counts = "n", ...)
}

# Cohorts that differ in prevalence, but not in their error rates.
draw_fair_cohorts <- function(sizes, prevalences, fnr = 0.16, fpr = 0.17) {
  cases <- stats::rbinom(length(sizes), sizes, prevalences)
  missed <- stats::rbinom(length(sizes), cases, fnr)
  alarms <- stats::rbinom(length(sizes), sizes - cases, fpr)
  data.frame(
    cohort = letters[seq_along(sizes)], asd = rep(c(TRUE, FALSE), each = 2 * length(sizes)),
    positive = rep(c(TRUE, FALSE), each = length(sizes)),
    n = c(cases - missed, missed, alarms, sizes - cases - alarms)
  )
}

# Real data sets that MASS ships, each with its outcome in `y`.
mass_sets <- function() {
  with_outcome <- function(data, y) cbind(data, y = y)
  pima <- rbind(MASS::Pima.tr, MASS::Pima.te)
  biopsy <- stats::na.omit(MASS::biopsy)
  list(
    pima = with_outcome(pima[1:7], pima$type == "Yes"),
    biopsy = with_outcome(biopsy[2:10], biopsy$class == "malignant"),
    crabs = with_outcome(MASS::crabs[c(1, 4:8)], MASS::crabs$sex == "M")
  )
}

# Simulated people at sites, whose scores share a shift. Their cohort has nothing to do with it.
draw_sites <- function(n = 600, sites = 12, site_sd = 0.7) {
  site <- sample(sites, n, TRUE)
  dx <- stats::runif(n) < 0.5
  data.frame(dx, site, region = c("east", "west")[1 + site %% 2],
             sex = sample(c("f", "m"), n, TRUE),
             x = 2 * dx - 1 + stats::rnorm(sites, sd = site_sd)[site] + stats::rnorm(n))
}

term_rows <- function(table, term) {
  table[table$term == term, ]
}
