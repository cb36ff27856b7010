test_that("each node of a tree has its own row, between its branches", {
  tree <- fit_tree(pool_ados_modules(ados_sim), "asd", max_depth = 4, exclude = "iq")
  figure <- ggplot2::autoplot(tree)
  nodes <- figure$data
  expect_equal(sort(nodes$row), seq_len(nrow(tidy(tree, merge = TRUE))))
  expect_equal((nodes$row < nodes$row[nodes$parent])[-1], (nodes$node == nodes$parent + 1)[-1])
  expect_match(figure$labels$caption, "Simulated data.")
})

test_that("a lone leaf and importance can be drawn", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  data <- draw_patients(100)
  expect_silent(plot(fit_tree(data, "dx", ccp_alpha = 1)))
  importance <- feature_importance(fit_forest(data, "dx", 20))
  expect_equal(sort(ggplot2::layer_data(plot(importance, top = 2))$x), importance$importance[2:1])
})
