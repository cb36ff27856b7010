# mirt's results on simulated answers, each with difkit's `fit` of the same model.
mirt_misfit_cases <- local({
  cases <- NULL
  function() {
    cases <<- cases %||% lapply(readRDS(test_path("fixtures", "mirt-misfit.rds")), function(case) {
      group <- if (!is.null(case$anchors)) "group"
      items <- setdiff(names(case$data), "group")
      fit <- fit_irt(case$data, group, case$anchors, items, model = case$model, density = "normal")
      c(case, list(fit = fit))
    })
    cases
  }
})

# Three groups with missing answers. Group "b" never gives a 3 to item 1;
# item 2 is constant in group "c"; item 3 was not given to group "b".
uneven_ratings <- function(people = 1500) {
  data <- withr::with_seed(3, drop_answers(rating_data(people, 8, c(4, 2, 3, 2), 3), 0.03))
  data$item1[data$group == "b" & data$item1 %in% 3] <- 2L
  data$item2[data$group == "c"] <- 1L
  data$item3[data$group == "b"] <- NA
  data
}
