# Are forests level with ranger's on real data? Rscript tools/validate/forest-accuracy.R
#
# Both run with their defaults on the same ten-fold splits, three times over. Level means within
# one point of accuracy and 0.005 of Brier score.
library(difkit)
source("tests/testthat/helper-trees.R")
set.seed(1)

score_folds <- function(data) {
  fold <- sample(rep_len(1:10, nrow(data)))
  probability <- matrix(NA, nrow(data), 2, dimnames = list(NULL, c("difkit", "ranger")))
  for (k in 1:10) {
    train <- data[fold != k, ]
    test <- data[fold == k, ]
    peer <- ranger::ranger(factor(y) ~ ., train, probability = TRUE, num.threads = 1)
    probability[fold == k, ] <- c(predict(fit_forest(train, "y"), test, type = "prob"),
                                  predict(peer, test, num.threads = 1)$predictions[, "TRUE"])
  }
  c(accuracy = colMeans((probability > 0.5) == data$y), brier = colMeans((probability - data$y)^2))
}

scores <- t(vapply(mass_sets(), function(data) rowMeans(replicate(3, score_folds(data))),
                   numeric(4)))
print(round(scores, 4))
stopifnot(scores[, 1] > scores[, 2] - 0.01, scores[, 3] < scores[, 4] + 0.005)
