# The fit is timed beside them, since a short form is held to five times its time.
remedy_sizes <- list(
  small = list(people = 500, items = 10, categories = 2),
  usual = list(people = 4000, items = 15, categories = 4),
  large = list(people = 2000, items = 50, categories = 2)
)

draw_biased <- function(people, items, categories) {
  draw_answers(rep(people %/% 2, 2), items, categories, shift = 0.7, impact = 0.3)
}

fit_with_cutoff <- function(data) {
  items <- data[names(data) != "group"]
  fit_dif(data, "group", cutoff = round(0.6 * ncol(items) * max(items, na.rm = TRUE)))
}

bench_case("remedies: the fit", remedy_sizes, draw_biased, fit_with_cutoff)
bench_case("remedies: fair_cutoff", remedy_sizes, draw_biased, function(fit) fair_cutoff(fit),
           prepare = fit_with_cutoff)
bench_case("remedies: score_crosswalk", remedy_sizes, draw_biased,
           function(fit) score_crosswalk(fit), prepare = fit_with_cutoff)
bench_case("remedies: fair_short_form", remedy_sizes, draw_biased,
           function(fit) fair_short_form(fit), prepare = fit_with_cutoff)
bench_case("remedies: predict", remedy_sizes, draw_biased, function(fit) predict(fit),
           prepare = fit_with_cutoff)
