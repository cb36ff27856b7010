# The first two items are harder in the last group, and the groups differ in mean and SD.
draw_groups <- function(n, items, categories = 2) {
  steps <- seq_len(categories - 1) - categories / 2
  b <- outer(stats::runif(items, -1.5, 1.5) / sqrt(categories - 1), 0.7 * steps, `+`)
  difkit::simulate_responses(
    n, stats::runif(items, 0.8, 2.4), c(rep(list(b), length(n) - 1), list(b + 0.5 * (row(b) <= 2))),
    mean = seq(0, -0.4, along.with = n), sd = seq(1, 1.1, along.with = n)
  )
}

two_groups <- list(
  small = list(c(300, 400), 10), usual = list(c(3574, 5019), 10), large = list(c(1e4, 1e4), 50)
)

answers_of <- function(data) data[names(data) != "group"]

mirt_fit <- function(data, anchors = 9:10, ...) {
  mirt::multipleGroup(answers_of(data), 1, data$group, verbose = FALSE, ...,
                      invariance = c(names(data)[anchors], "free_means", "free_var"))
}

mirt_tests <- function(fit) mirt::DIF(fit, c("a1", "d"), items2test = 1:8, verbose = FALSE)

mirt_analysis <- r_peer("mirt", sizes = c("small", "usual"), function(data) {
  fit <- mirt_fit(data, SE = TRUE)
  list(mirt_tests(fit), mirt::DTF(fit, draws = 1000))
})

tam_fit <- r_peer("TAM", function(data) TAM::tam.mml.2pl(answers_of(data), verbose = FALSE))

anchored_fit <- function(data) fit_irt(data, "group", anchors = 9:10, density = "normal")

# test_dif() also tests the two anchors, which mirt is not asked to do.
bench_case("the paper's analysis", two_groups, draw_groups, function(data) {
  model <- anchored_fit(data)
  list(test_dif(model), dtf(model, weighting = "uniform", draws = 1000))
}, mirt_analysis, c(usual = 300))

bench_case("fit_dif default", two_groups[1:2], draw_groups,
           function(data) fit_dif(data, "group", cutoff = 6), mirt_analysis, c(usual = 200))

bench_case("fit_dif default, 50 items", two_groups["large"], draw_groups,
           function(data) fit_dif(data, "group", cutoff = 30), tam_fit, c(large = 1))

bench_case("fit_dif default, rows",
           list(usual = list(c(5e4, 5e4), 30), large = list(c(5e5, 5e5), 30)), draw_groups,
           function(data) fit_dif(data, "group", cutoff = 18))

bench_case("fit_irt binary",
           list(small = list(500, 10), usual = list(8593, 10), large = list(20000, 50)),
           draw_groups, function(data) fit_irt(data, density = "normal"), tam_fit, c(large = 25))

bench_case("fit_irt graded, 3 groups",
           list(small = list(rep(200, 3), 10, 5), usual = list(rep(2000, 3), 20, 5)), draw_groups,
           anchored_fit, r_peer("mirt", function(data) mirt_fit(data, SE = TRUE)), c(usual = 75))

bench_case("find_anchors", two_groups, draw_groups, function(data) find_anchors(data, "group"),
           r_peer("difR", sizes = c("small", "usual"), function(data) {
             difR::difLord(data, "group", "focal", "2PL", purify = TRUE)
           }))

step_case <- function(name, run, peer = NULL) {
  with_fit <- function(peer) {
    r_peer("mirt", peer, function(data) mirt_fit(data, SE = TRUE), c("small", "usual"))
  }
  bench_case(name, two_groups, draw_groups, run, if (!is.null(peer)) with_fit(peer),
             prepare = anchored_fit)
}

step_case("test_dif", function(model) test_dif(model), mirt_tests)
step_case("dtf", function(model) dtf(model), function(fit) mirt::DTF(fit, draws = 1000))
step_case("cutoff_bias", function(model) cutoff_bias(model, 6))
step_case("referral_gaps", function(model) referral_gaps(model))
step_case("item_effects", function(model) item_effects(model))

bench_case(
  "simulate_responses", list(small = 500, usual = 8593, large = 1e6), identity,
  function(n) simulate_responses(n, rep(1.5, 10), seq(-1, 1, length.out = 10)),
  r_peer("mirt", function(n) mirt::simdata(rep(1.5, 10), seq(-1, 1, length.out = 10), n, "dich")),
  answers = NULL
)
