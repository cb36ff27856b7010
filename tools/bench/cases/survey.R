# A design's cost is the ratio of each pair of cases. Half as many clusters as rows are people seen
# twice.
draw_survey <- function(people, items, categories, clusters) {
  data <- draw_answers(rep(people / 2, 2), items, categories, shift = 0.5, impact = 0.4)
  cluster <- rep_len(seq_len(clusters), people)
  cbind(data, weight = stats::rlnorm(people, 0, 0.7), cluster, stratum = (cluster - 1) %% 15)
}

surveys <- list(small = list(1000, 10, 2, 30), usual = list(15000, 9, 4, 90),
                large = list(2e5, 10, 2, 1e5))

analyse <- function(data, ...) {
  fit_dif(data, "group", grep("^item", names(data)), cutoff = 6, weights = "weight", ...)
}

for (anchors in list(NULL, 5:9)) {
  local({
    own <- anchors
    name <- paste0("survey", if (!is.null(own)) ", anchors")
    bench_case(paste0(name, ": weights"), surveys, draw_survey,
               function(data) analyse(data, anchors = own))
    bench_case(paste0(name, ": design"), surveys, draw_survey, function(data) {
      analyse(data, anchors = own, clusters = "cluster", strata = "stratum")
    })
  })
}
