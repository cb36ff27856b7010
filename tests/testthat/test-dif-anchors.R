test_that("Lord's statistics and anchors are difR's", {
  fixture <- irt_fixture()
  sets <- list(simulated = fixture$simulated_data$complete, aggression = aggression_data())
  for (name in names(sets)) {
    found <- suppressWarnings(
      find_anchors(sets[[name]], "group", anchor_method = "lord", density = "normal")
    )
    frozen <- fixture$lord[[name]]
    expect_within(tidy(found)$statistic, frozen$tight$statistic, 0.02)
    expect_identical(which(!tidy(found)$anchor), as.integer(frozen$tight$flagged))
  }
})

# Its 21 nodes are too few for the 24 aggression items, but serve for ten.
test_that("on a short test they are also those of difR's own fits", {
  fixture <- irt_fixture()
  found <- tidy(find_anchors(fixture$simulated_data$complete, "group", anchor_method = "lord",
                             density = "normal"))
  expect_equal(found$statistic, fixture$lord$simulated$own$statistic, tolerance = 0.01)
  expect_identical(which(!found$anchor), fixture$lord$simulated$own$flagged)
})

test_that("purification that flags every item says so", {
  set.seed(1)
  data <- rating_data(20000, items = 5, shift = c(0.9, -0.6, 0.7, -0.8, 0.5))
  found <- find_anchors(data, "group", anchor_method = "lord", density = "normal")
  expect_identical(found$outcome, "exhausted")
  expect_length(found$anchors, 2)
  expect_snapshot(found)
})

test_that("items that lean in opposite directions are left out", {
  set.seed(1)
  found <- tidy(find_anchors(rating_data(8000, items = 10, shift = c(0.6, 0, -0.6)), "group"))
  expect_true(!any(found$anchor[c(1, 3)]) && sum(found$anchor) >= 6)
  expect_identical(found$fair > 0.5, found$anchor)
})

test_that("a minority of items that lean one way is left out, in every family", {
  set.seed(1)
  data <- rating_data(9000, items = 10, categories = c(2, 4), groups = 3, shift = rep(0.6, 3),
                      slopes = 1.5)
  for (family in c("graded", "gpcm")) {
    anchor <- tidy(find_anchors(data, "group", model = family))$anchor
    expect_false(any(anchor[1:3]))
    expect_gte(sum(anchor), 5)
  }
  binary <- rating_data(9000, items = 10, shift = rep(0.6, 3), slopes = 1.5)
  anchor <- tidy(find_anchors(binary, "group", model = "1pl"))$anchor
  expect_true(!any(anchor[1:3]) && sum(anchor) >= 5)
})

test_that("an even split is said to be one, and the interval holds both readings", {
  set.seed(1)
  fits <- replicate(10, simplify = FALSE, {
    fit_dif(rating_data(8000, items = 10, shift = rep(0.6, 5)), "group", cutoff = 6)
  })
  with_rivals <- Filter(function(fit) glance(fit)$rival_anchors, fits)
  expect_gte(length(with_rivals), 8)
  fit <- with_rivals[[1]]
  expect_true(dtf(fit)$conf.low[1] < -0.3 && dtf(fit)$conf.high[1] > 0.3)
  expect_match(finding_text(fit), "cannot tell which items are the fair ones")
  expect_false(glance(fit_dif(biased_data(), "group"))$rival_anchors)
})

test_that("the public steps give the result of fit_dif()", {
  data <- biased_data()
  model <- fit_irt(data, "group", anchors = find_anchors(data, "group"))
  fit <- fit_dif(data, "group", cutoff = 4)
  expect_identical(test_dif(model), tidy(fit))
  expect_identical(dtf(model), dtf(fit))
  expect_identical(cutoff_bias(model, 4), cutoff_bias(fit))
})

test_that("anchors chosen on other people count as known", {
  data <- biased_data()
  chosen <- find_anchors(data[1:1500, ], "group")
  expect_identical(dtf(fit_irt(data[-(1:1500), ], "group", chosen)),
                   dtf(fit_irt(data[-(1:1500), ], "group", chosen$anchors)))
})

test_that("gross DIF in an item that one group seldom endorses is not taken for an anchor", {
  data <- biased_data(600)
  trait <- rowSums(data[3:7])
  focal <- which(data$group == "b")
  data$item8[focal] <- as.integer(rank(-trait[focal], ties.method = "first") <= 2)
  fit <- suppressWarnings(fit_dif(data, "group", draws = 100))
  expect_false("item8" %in% fit$anchors)
  expect_true(tidy(fit)$flagged[8])
  expect_false(any(tidy(fit)$anchor & tidy(fit)$flagged))
})

test_that("anchors that were edited after the search are the ones fitted", {
  data <- biased_data()
  chosen <- find_anchors(data, "group")
  chosen$anchors <- c("item7", "item8")
  expect_identical(coef(fit_irt(data, "group", chosen)), coef(fit_irt(data, "group", 7:8)))
})
