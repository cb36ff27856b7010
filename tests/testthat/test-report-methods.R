methods_text <- function(fit) block_text(methods_sections(dif_methods(fit, assumption_checks(fit))))

expect_phrases <- function(text, present, absent) {
  for (phrase in present) expect_match(text, phrase, fixed = TRUE)
  for (phrase in c(absent, "[")) expect_false(grepl(phrase, text, fixed = TRUE), label = phrase)
}

test_that("the methods paragraph follows the options", {
  withr::local_seed(1)
  expect_phrases(
    methods_text(fit_dif(aq10_sim, "sex", 1:10, cutoff = 6, draws = 40)),
    c("two-parameter", "penalised spline", "no item was exactly fair", "(Holm, 1979)", "Holm, S.",
      "40 draws", "posterior medians", "0.80 to 1.25", "a total of 6 or more", "tetrachoric"),
    c("Samejima", "Lord", "weights", "Rao")
  )
  expect_phrases(
    methods_text(fit_dif(aq10_sim, "sex", 1:10, anchor_method = "lord", density = "normal",
                         model = "1pl", p_adjust = "none", alpha = 0.01, draws = 20)),
    c("1PL", "taken to be normal", "Lord, F. M.", "not adjusted", "below 0.01", "taken as known"),
    c("spline", "Holm, S.", "verdict", "posterior")
  )
  expect_phrases(
    methods_text(graded_fit(model = "gpcm", weights = rep(1:3, 300), p_adjust = "BH", draws = 0)),
    c("Muraki, E.", "3 anchor items, specified", "sandwich", "Rao, J.", "Benjamini, Y.",
      "No intervals", "on weighted polychoric"),
    c("Samejima", "two-parameter", "draws")
  )
})
