# No peer draws these figures or writes this report. Each case includes rendering.
report_sizes <- list(
  small = list(people = 500, items = 10, groups = 2), usual = list(8593, 10, 2),
  large = list(50000, 40, 4)
)

draw_report_data <- function(people, items, groups) {
  draw_answers(rep(people %/% groups, groups), items, shift = 0.3)
}

fit_for_report <- function(data) {
  fit_dif(data, "group", cutoff = ncol(data) %/% 2)
}

save_figures <- function(fit) {
  for (type in c("items", "test", "density", "effects", "dtf", "referral")) {
    ggplot2::ggsave(tempfile(fileext = ".png"), ggplot2::autoplot(fit, type), width = 7, height = 5,
                    dpi = 150)
  }
}

bench_case("autoplot, six figures", report_sizes, draw_report_data, save_figures,
           prepare = fit_for_report)

bench_case("write_report html", report_sizes, draw_report_data, prepare = fit_for_report,
           run = function(fit) write_report(fit, tempfile(fileext = ".html")))

bench_case("write_report docx", report_sizes, draw_report_data, prepare = fit_for_report,
           run = function(fit) write_report(fit, tempfile(fileext = ".docx")))
