# The cells of the study behind vignette("trust"). A cell's place in the list sets its seeds, so new
# cells go at the end.
study <- new.env(parent = asNamespace("difkit"))
for (file in c("oracle", "study")) sys.source(sprintf("tests/testthat/helper-%s.R", file), study)

# The link's prior was tuned on the cells marked `tuned`, with other seeds, and on no others.
cell <- function(scenario, ..., tuned = FALSE) {
  list(c(study$study_cell(...), scenario = scenario, tuned = tuned))
}

paper <- c(3574, 5019)
two <- rep(0.5, 2)
four <- rep(0.5, 4)

shift_cells <- function(n, tuned) {
  c(
    cell("No DIF", n, tuned = tuned),
    cell("Two 0.2 harder", n, rep(0.2, 2)), cell("Two 0.5 harder", n, two),
    cell("Four 0.2 harder", n, rep(0.2, 4), tuned = tuned),
    cell("Four 0.5 harder", n, four, tuned = tuned)
  )
}

spread_cells <- function(n, ..., tuned = FALSE) {
  c(
    cell("All differ by 0.1", n, spread = 0.1, ..., tuned = tuned),
    cell("All differ by 0.2", n, spread = 0.2, ..., tuned = tuned),
    cell("All differ by 0.1, two 0.5 harder", n, two, spread = 0.1, ..., tuned = tuned),
    cell("All differ by 0.2, two 0.5 harder", n, two, spread = 0.2, ..., tuned = tuned)
  )
}

cells <- c(
  shift_cells(paper, tuned = TRUE),
  cell("Cases and controls mixed", trait = "mixture"),
  cell("Skewed focal group", trait = "skewed"),
  cell("Mixed, four 0.5 harder", trait = "mixture", shifts = four),
  cell("Two slopes times 0.6", slopes = rep(0.6, 2), tuned = TRUE),
  cell("Two 0.5 harder, two easier", shifts = c(two, -two), tuned = TRUE),
  cell("Five 0.5 harder", shifts = rep(0.5, 5)),
  cell("Seven 0.5 harder", shifts = rep(0.5, 7)),
  cell("Sampling weights, two 0.5 harder", weighted = TRUE, shifts = two),
  shift_cells(c(500, 500), tuned = TRUE),
  shift_cells(c(200, 200), tuned = FALSE)[c(1, 3, 5)],
  cell("Six 0.5 harder", c(1000, 1000), rep(0.5, 6), items = 30),
  cell("Three groups, two 0.5 harder", rep(1000, 3), two, categories = 5),
  spread_cells(paper, tuned = TRUE),
  spread_cells(c(5000, 5000), items = 5, categories = 4, noise = "all"),
  spread_cells(c(5000, 5000), items = 9, categories = 4, noise = "all"),
  spread_cells(c(1000, 1000), items = 30),
  spread_cells(c(5e4, 5e4), items = 9),
  cell("All differ by 0.1, heavy tails", spread = 0.1, noise = "heavy"),
  cell("All differ by 0.2, two 0.5 harder", c(500, 500), two, spread = 0.2),
  cell("No DIF", c(100, 100), items = 20, categories = 5),
  cell("All differ by 0.1, two 0.5 harder", c(100, 100), two, items = 20, categories = 5,
       spread = 0.1, noise = "all"),
  cell("Rare referrals, two 0.5 harder", shifts = two, location = 1.5),
  cell("Rare referrals, four 0.2 harder", shifts = rep(0.2, 4), location = 1.5, spread = 0.05)
)

cell_sample <- function(number, replication) {
  set.seed(1e6 * number + replication)
  study$study_sample(cells[[number]])
}
