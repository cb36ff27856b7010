# Twenty replications of the default analysis, from a fit to simulated answers. No peer has one.
bench_case(
  "dif_power",
  sizes = list(
    small = list(people = 500, items = 10), usual = list(people = 8594, items = 10),
    large = list(people = 20000, items = 20)
  ),
  data = function(people, items) draw_answers(rep(people / 2, 2), items, shift = 0.4),
  prepare = function(data) fit_dif(data, "group", cutoff = ncol(data) %/% 2),
  run = function(fit) dif_power(fit, stats::nobs(fit), replications = 20)
)
