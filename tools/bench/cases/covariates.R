# Age moves the first item, and age and IQ move the trait.
draw_people <- function(people, items = 10, categories = 2) {
  x <- data.frame(age = stats::rnorm(people), iq = stats::rnorm(people),
                  urban = stats::rbinom(people, 1, 0.4), group = sample(c("a", "b"), people, TRUE))
  theta <- stats::rnorm(people, 0.3 * x$age - 0.2 * x$iq)
  steps <- 0.7 * (seq_len(categories - 1) - categories / 2)
  answers <- lapply(seq_len(items), function(j) {
    level <- theta - stats::runif(1, -1, 1) + 0.3 * (j == 1) * x$age
    findInterval(level + stats::rlogis(people) / stats::runif(1, 1, 2.2), steps)
  })
  cbind(stats::setNames(list2DF(answers), paste0("item", seq_len(items))), x)
}

items_of <- function(data) grep("^item", names(data))
covariates <- c("age", "iq", "urban")
people <- list(small = 500, usual = 3000)

regdif_fit <- r_peer("regDIF", function(data) {
  regDIF::regDIF(data[1:10], data[covariates], item.type = "2pl", tau = 0, anchor = 9:10)
})

moderated_fit <- function(data) {
  fit_irt(data, anchors = 9:10, items = items_of(data), density = "normal", covariates = covariates)
}

whole_analysis <- function(data, group = NULL) {
  fit_dif(data, group, items_of(data), cutoff = 6, covariates = covariates)
}

bench_case("covariates: fit_irt", people, draw_people, moderated_fit, regdif_fit, c(usual = 200))
bench_case("covariates: fit_dif", people, draw_people, whole_analysis, regdif_fit, c(usual = 50))
bench_case("covariates: fit_dif, group", people, draw_people,
           function(data) whole_analysis(data, "group"), regdif_fit)
bench_case("covariates: fit_irt, rows", list(usual = 1e4, large = 1e5), draw_people, moderated_fit)
bench_case("covariates: fit_dif, rows", list(usual = 1e4, large = 1e5), draw_people, whole_analysis)
bench_case("covariates: fit_dif, graded", list(usual = list(3000, 20, 5)), draw_people,
           function(data) whole_analysis(data, "group"))

bench_case(
  "fit_irt 3PL", list(small = 1000, usual = 8593),
  function(n) {
    simulate_responses(n, stats::runif(20, 1, 2.4), stats::runif(20, -1, 1.5), guessing = 0.2)
  },
  function(data) fit_irt(data, model = "3pl", density = "normal"),
  r_peer("mirt", function(data) {
    mirt::mirt(data, "F = 1-20\nPRIOR = (1-20, g, norm, -1.4, 1)", "3PL", SE = TRUE,
               verbose = FALSE)
  })
)
