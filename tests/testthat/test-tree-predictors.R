patients <- withr::with_seed(1, draw_patients(150))

test_that("predictors give the same tree however they were kept", {
  clean <- patients
  clean$age[1:9] <- NA
  kept <- clean
  kept$rating <- factor(clean$rating, 2:0)
  kept$age <- ifelse(is.na(clean$age), c("", "nc", "-99"), paste0(" ", clean$age))
  kept$site <- factor(ifelse(1:150 > 140, toupper(clean$site), clean$site))
  tree <- fit_tree(kept, "dx", missing = c("nc", -99))
  expect_equal(tree$trees, fit_tree(clean, "dx")$trees)
  expect_equal(predict(tree, kept), predict(tree, clean))
  skip_if_not_installed("haven")
  clean$age <- haven::labelled_spss(replace(clean$age, 1:9, 999), na_values = 999)
  expect_equal(fit_tree(clean, "dx")$trees, tree$trees)
})

test_that("an ordered factor is split in its order", {
  data <- patients
  data$rating <- ordered(data$rating, labels = c("never", "at times", "often"))
  expect_equal(predict(fit_tree(data, "dx", max_depth = 4), data, "prob"),
               predict(fit_tree(patients, "dx", max_depth = 4), patients, "prob"))
})

test_that("new data are matched by name and by label", {
  forest <- withr::with_seed(1, fit_forest(patients, "dx", 20))
  expected <- predict(forest, patients, "prob")
  data <- cbind(extra = 1, patients[4:1])
  data$site <- factor(data$site, c("west", "unused", "south", "north"))
  expect_equal(predict(forest, data, "prob"), expected)
  expect_equal(predict(forest, data[7, ], "prob"), expected[7])
  expect_equal(predict(forest, data[0, ], "prob"), numeric())
})

test_that("unseen levels and unseen gaps follow the majority", {
  data <- data.frame(site = rep(c("a", "b"), c(5, 9)), x = rep(1:2, c(9, 5)))
  data$y <- data$site == "b"
  by_site <- fit_tree(data[-2], "y")
  expect_snapshot(verdicts <- predict(by_site, data.frame(site = c("a", "{new}", NA))))
  expect_equal(verdicts, c(FALSE, TRUE, TRUE))
  expect_equal(predict(fit_tree(data[-1], "y"), data.frame(x = NA), "prob"), 4 / 9)
})

test_that("columns that cannot be read are named", {
  tree <- fit_tree(patients, "dx")
  data <- patients
  data$age[3] <- "nc"
  expect_snapshot(error = TRUE, {
    fit_tree(data, "dx")
    predict(tree, data)
    fit_tree(transform(patients, x = format(x, decimal.mark = ",")), "dx")
    predict(tree, stats::setNames(patients, c("x", "Rating", "age", "site", "dx")))
  })
})
