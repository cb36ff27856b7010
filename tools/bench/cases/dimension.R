# Both sides make 20 replications, which is psych's default.
parallel_case <- function(correlation, categories, target = NULL) {
  force(correlation)
  bench_case(
    paste("check_dimensionality", correlation),
    sizes = list(
      small = list(500, 10, categories), usual = list(8593, 10, categories),
      large = list(200000, 50, categories)
    ),
    data = draw_answers,
    run = function(data) check_dimensionality(data, replications = 20, factor_models = FALSE),
    peer = r_peer("psych", sizes = c("small", "usual"), function(data) {
      options(mc.cores = 1)
      psych::fa.parallel(data, fa = "pc", cor = correlation, n.iter = 20, plot = FALSE)
    }),
    target = target
  )
}

parallel_case("tet", 2, c(usual = 50))
parallel_case("poly", 5)

bench_case(
  "check_dimensionality whole",
  sizes = list(small = list(500, 10), usual = list(8593, 10), large = list(20000, 30)),
  data = draw_answers,
  run = function(data) check_dimensionality(data)
)
