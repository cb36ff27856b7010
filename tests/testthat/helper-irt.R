irt_fixture <- function() {
  readRDS(testthat::test_path("fixtures", "irt.rds"))
}

# lme4's verbal aggression data, a row per person.
aggression_data <- function() {
  testthat::skip_if_not_installed("lme4")
  long <- lme4::VerbAgg
  wide <- as.data.frame(tapply(long$r2 == "Y", long[c("id", "item")], as.integer))
  cbind(wide, group = long$Gender[match(levels(long$id), long$id)])
}

# Each of mirt's frozen fits, with our model of the same data.
models_beside_mirt <- local({
  cases <- NULL
  function() {
    testthat::skip_if_not_installed("psych")
    fixture <- irt_fixture()
    pair <- function(frozen, data, ...) {
      ours <- result_or_refusal(fit_irt(data, "group", frozen$anchors, density = "normal", ...))
      list(mirt = frozen, ours = ours)
    }
    on_bfi <- function(frozen, name) {
      parts <- strsplit(name, "_")[[1]]
      data <- cbind(psych::bfi[paste0("N", 1:5)], group = psych::bfi[[parts[1]]])
      pair(frozen, data, model = parts[2])
    }
    cases <<- cases %||% c(
      Map(pair, fixture$simulated, fixture$simulated_data),
      list(aggression = pair(fixture$aggression, aggression_data())),
      Map(on_bfi, fixture$bfi, names(fixture$bfi))
    )
    cases
  }
})

# Eight items, of which the first two are harder outside the reference group.
biased_data <- function(people = 3000, ...) {
  set.seed(1)
  rating_data(people, items = 8, shift = c(0.6, 0.6), ...)
}

seeded <- function(code) {
  withr::with_seed(1, code)
}

# The numbers of a fit that must not depend on how its data were laid out.
fit_numbers <- function(fit) {
  by <- function(table, keys) without_row_names(table[do.call(order, unname(table[keys])), ])
  list(by(tidy(fit), "item"), by(dtf(fit), c("group", "term")),
       by(item_parameters(fit), c("group", "item", "term")), as.numeric(stats::logLik(fit)))
}

# Group "b" gives the next answer down wherever it would have given the top one.
without_top_answer <- function(data, items) {
  focal <- data$group == "b"
  for (item in items) data[focal, item] <- pmin(data[focal, item], max(data[[item]]) - 1L)
  data
}

term_of <- function(table, term, group = table$group[1]) {
  without_row_names(table[table$term == term & table$group == group, ])
}

finding_text <- function(fit) {
  one_line(utils::capture.output(write_parts(dif_finding(read_model(fit)))))
}

# At a random point near the model's estimates.
expect_exact_derivatives <- function(model) {
  x <- model$estimates$free + stats::rnorm(length(model$estimates$free), 0, 0.05)
  exact <- core_objective(model, x)
  both <- function(x) unlist(core_objective(model, x)[c("value", "gradient")])
  numerical <- numDeriv::jacobian(both, x,
                                  method.args = list(r = 2, d = 0, eps = 1e-3, zero.tol = Inf))
  expect_within(exact$gradient, numerical[1, ], 1e-4)
  expect_within(exact$information, -numerical[-1, ], 1e-4)
}
