# Audits of a score, beside pROC. The audit's time includes all its other tables.
draw_scored <- function(people, cohorts = 2, whole = FALSE) {
  data <- data.frame(dx = stats::runif(people) < 0.4,
                     cohort = sample(letters[1:cohorts], people, TRUE),
                     site = sample(30, people, TRUE), iq = stats::rnorm(people, 100, 15),
                     age = stats::runif(people, 5, 50))
  data$score <- 10 * (data$dx + stats::rnorm(people))
  if (whole) data$score <- round(data$score)
  data
}

# Each cohort's area with its interval, and its test against the first.
delong_by_proc <- function(data) {
  curves <- lapply(split(data[c("dx", "score")], data$cohort), function(own) {
    pROC::roc(own$dx, own$score, levels = c(FALSE, TRUE), direction = "<")
  })
  list(lapply(curves, pROC::ci.auc, method = "delong"),
       lapply(curves[-1], pROC::roc.test, curves[[1]], method = "delong", paired = FALSE))
}

audit_sizes <- list(small = 150, usual = 1084, large = 1e6)
audit_score <- function(data, cohorts = "cohort", ...) {
  audit_errors(data, "dx", "score", cohorts, cutoff = 5, ...)
}

bench_case("audit_errors AUC", audit_sizes, draw_scored, audit_score,
           r_peer("pROC", delong_by_proc), target = c(large = 2), answers = "^cohort$")
bench_case("audit_errors AUC, whole scores", audit_sizes,
           function(people) draw_scored(people, whole = TRUE), audit_score,
           r_peer("pROC", delong_by_proc), target = c(large = 2), answers = "^cohort$")
bench_case("audit_errors AUC, ten cohorts", audit_sizes[-1],
           function(people) draw_scored(people, 10),
           audit_score, r_peer("pROC", delong_by_proc), target = c(large = 2), answers = "^cohort$")
bench_case("audit_errors continuous", audit_sizes, draw_scored,
           function(data) audit_score(data, "iq"), answers = "^iq$")
bench_case("audit_errors clusters", audit_sizes, draw_scored,
           function(data) audit_score(data, clusters = "site"), answers = "^cohort$")
bench_case("audit_errors covariates", audit_sizes, draw_scored,
           function(data) audit_score(data, covariates = "age"), answers = "^age$")

bench_case("fit_dif diagnosis", list(small = 700, usual = 8593, large = 1e6),
           function(people) aq10_sim[sample(8593, people, TRUE), ],
           function(data) fit_dif(data, "sex", cutoff = 6, diagnosis = "diagnosis"),
           answers = "^AQ")
