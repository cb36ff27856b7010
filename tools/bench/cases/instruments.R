# Simulated answers to an AQ, coded 1 to 4, in two groups.
draw_aq_codes <- function(people, items) {
  trait <- stats::rnorm(people)
  data <- as.data.frame(replicate(items, findInterval(trait + stats::rlogis(people), -1:1) + 1L))
  names(data) <- paste0("item", seq_len(items))
  cbind(data, group = sample(c("a", "b"), people, replace = TRUE))
}

aq_options <- paste(c("definitely", "slightly", "slightly", "definitely"),
                    rep(c("agree", "disagree"), each = 2))

aq_sizes <- list(
  small = list(people = 500, items = 10), usual = list(people = 8593, items = 10),
  large = list(people = 200000, items = 50)
)

# psych has no key for words, so its user matches them first. The key's direction costs nothing.
bench_case(
  "score_items",
  sizes = aq_sizes,
  data = function(people, items) {
    as.data.frame(lapply(draw_aq_codes(people, items)[seq_len(items)], \(x) aq_options[x]))
  },
  run = function(data) score_items(data, paste0("aq", ncol(data))),
  peer = r_peer("psych", function(data) {
    points <- sapply(data, function(x) as.integer(match(x, aq_options) > 2))
    psych::scoreVeryFast(list(total = names(data)), points, totals = TRUE, min = 0, max = 1)
  })
)

bench_case(
  "describe_items",
  sizes = aq_sizes,
  data = draw_aq_codes,
  run = function(data) describe_items(data, "group"),
  peer = r_peer("psych", function(data) {
    lapply(split(data[names(data) != "group"], data$group), psych::alpha, warnings = FALSE)
  })
)
