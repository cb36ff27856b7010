test_that("all four methods agree with difR, plain and purified", {
  frozen <- readRDS(test_path("fixtures", "classical.rds"))
  # The logistic purification cycles on these data, in difR too.
  run <- function(method, purify) {
    suppressWarnings(dif_classical(frozen$data, "group", method, purify, counts = "n"),
                     classes = "difkit_unstable_anchors")
  }
  for (purify in c(FALSE, TRUE)) {
    expected <- frozen[[if (purify) "purified" else "plain"]]
    expect_equal(run("mh", purify)$statistic, expected$mh)
    expect_equal(run("logistic", purify)$statistic, expected$logistic, tolerance = 1e-6)
    expect_equal(run("logistic", purify)$effect_size, expected$r_squared, tolerance = 1e-6)
    expect_lt(max(abs(run("lord", purify)$statistic - expected$lord)), 0.01)
    expect_lt(max(abs(run("raju", purify)$statistic - abs(expected$raju))), 0.001)
  }
  raju <- run("raju", FALSE)
  expect_lt(max(abs(raju$statistic_signed - frozen$plain$raju_signed)), 0.001)
  expect_lt(max(abs(raju$signed_area - frozen$areas$signed)), 0.001)
  expect_lt(max(abs(raju$unsigned_area - abs(frozen$areas$unsigned))), 0.001)
})

test_that("Lord's tests of ordinal items are those behind find_anchors()", {
  set.seed(1)
  data <- drop_answers(rating_data(1500, categories = c(4, 2), shift = 0.4), 0.1)
  result <- dif_classical(data, "group", "lord", purify = TRUE)
  anchors <- tidy(find_anchors(data, "group", anchor_method = "lord", density = "normal"))
  expect_equal(result[names(anchors)], anchors)
})

test_that("the log odds ratio recovers a known shift, and its error matches its spread", {
  set.seed(2)
  found <- replicate(100, {
    data <- rating_data(2000, items = 16, shift = c(numeric(7), 0.4, -0.4), slopes = 1.5)
    unlist(dif_classical(data, "group", "lord")[8, c("estimate", "std.error")])
  })
  expect_equal(mean(found[1, ]), 1.5 * 0.4, tolerance = 0.1)
  expect_equal(mean(found[2, ]), stats::sd(found[1, ]), tolerance = 0.25)
})

test_that("identical groups have no area between them", {
  set.seed(3)
  data <- rating_data(400)
  result <- dif_classical(rbind(data, transform(data, group = rev(group))), "group", "raju")
  expect_equal(c(result$unsigned_area, result$statistic), numeric(12), tolerance = 1e-6)
})

test_that("items that cannot be compared get a note, and the others a test", {
  set.seed(4)
  data <- rating_data(2000, items = 8)
  focal <- data$group == "b"
  data$item1[focal] <- NA
  data$item2[focal] <- 1 - data$item2[focal]
  expect_warning(result <- dif_classical(data, "group", "raju"), class = "difkit_opposed_item")
  expect_equal(is.na(result$statistic), 1:8 <= 2)
  expect_equal(result$note[1:2],
               c('no answers in group "b"', "its curve rises in one group and falls in the other"))
})
