# Simulated answers in two groups. The fits are not timed, so mirt's may be a rough one.
draw_for_checks <- function(people, items, categories) {
  draw_answers(rep(people %/% 2, 2), items, categories, impact = 0.3)
}

fit_for_checks <- function(data) {
  fit_irt(data, "group", anchors = 1:4, density = "normal")
}

mirt_for_checks <- function(data) {
  items <- data[names(data) != "group"]
  mirt::multipleGroup(items, 1, data$group, verbose = FALSE, TOL = 0.05,
                      invariance = c(names(items)[1:4], "free_means", "free_var"))
}

check_case <- function(name, run, peer) {
  bench_case(
    name,
    sizes = list(
      small = list(people = 500, items = 10, categories = 4),
      usual = list(people = 8594, items = 10, categories = 2),
      large = list(people = 20000, items = 50, categories = 2)
    ),
    data = draw_for_checks, prepare = fit_for_checks, run = run,
    peer = r_peer("mirt", peer, mirt_for_checks)
  )
}

check_case("item_fit", function(fit) item_fit(fit), function(fit) {
  mirt::itemfit(fit, na.rm = anyNA(mirt::extract.mirt(fit, "data")))
})

check_case("local_dependence", function(fit) local_dependence(fit), function(fit) {
  mirt::residuals(fit, type = "Q3")
})

check_case("predict trait scores", function(fit) predict(fit), function(fit) {
  mirt::fscores(fit, full.scores.SE = TRUE)
})

check_case("test_information", function(fit) test_information(fit), function(fit) {
  lapply(1:2, function(g) mirt::testinfo(fit, matrix(seq(-4, 4, by = 0.05)), group = g))
})
