options <- c("definitely agree", "slightly agree", "slightly disagree", "definitely disagree")
codes <- map_items(simulated_answers(categories = rep(4, 10)), `+`, 1)
words <- map_items(codes, function(x) options[x])
expected <- score_items(words, "aq10")

test_that("the AQ-10 is scored by its key, in place", {
  points <- sapply(1:10, function(j) if (j %in% c(1, 7, 8, 10)) codes[[j]] <= 2 else codes[[j]] > 2)
  expect_equal(unname(as.matrix(expected[1:10])), points + 0)
  expect_equal(expected$total, rowSums(points))
  expect_equal(expected$positive, rowSums(points) >= 6)
  expect_named(expected, c(names(words), "total", "positive"))
})

test_that("words in any form, factors and codes in either direction score alike", {
  for (form in list(toupper, factor, function(x) sub(" ", "_", x), function(x) sub(" ", "", x),
                    function(x) sub("definitely", " Strongly ", x))) {
    expect_equal(score_items(map_items(words, form), "aq10"), expected)
  }
  expect_equal(score_items(codes, "aq10", codes = 1:4), expected)
  expect_equal(score_items(map_items(codes, function(x) 5 - x), "aq10", codes = 4:1), expected)
  expect_equal(score_items(map_items(codes, `-`, 1), "aq10", codes = 0:3, keyed = FALSE), expected)
  expect_equal(score_items(as.matrix(words), "aq10")$total, expected$total)
  skip_if_not_installed("haven")
  labelled <- map_items(codes, function(x) haven::labelled(5 - x, stats::setNames(4:1, options)))
  expect_equal(score_items(labelled, "aq10"), expected)
})

test_that("keyed and scored items are not turned again", {
  keyed <- codes
  keyed[c(1, 7, 8, 10)] <- 5 - codes[c(1, 7, 8, 10)]
  expect_equal(score_items(keyed, "aq10", codes = 1:4, keyed = TRUE), expected)
  expect_equal(score_items(expected[1:11], "aq10", codes = 0:1, keyed = TRUE), expected)
})

test_that("`positive` is NA only when missing answers could change it", {
  three <- instrument("Three", 3, c("no", "some", "much"), reverse = 2, cutoff = 4)
  answers <- expand.grid(rep(list(c("no", "some", "much", "?")), 3), stringsAsFactors = FALSE)
  scored <- score_items(answers, three, missing = "?")
  possible <- apply(scored[1:3], 1, function(row) {
    totals <- rowSums(expand.grid(lapply(row, function(x) if (is.na(x)) 0:2 else x)))
    if (length(unique(totals >= 4)) == 1) totals[[1]] >= 4 else NA
  })
  expect_equal(scored$positive, unname(possible))
  expect_equal(is.na(scored$total), unname(rowSums(answers == "?") > 0))
})

test_that("the user's columns are never overwritten", {
  words$total <- 99
  expect_refusal(score_items(words, "aq10"), "duplicate_name")
  scored <- score_items(words, "aq10", prefix = "aq_")
  expect_equal(scored[c("total", "aq_total")], data.frame(total = 99, aq_total = expected$total))
})

test_that("the next step takes the scored items by default", {
  scored <- score_items(structure(cbind(words, age = 1:240), simulated = TRUE), "aq10")
  read <- read_responses(scored[scored$age > 10, ], "sex")
  expect_equal(read$items, paste0("q", 1:10))
  expect_true(read$simulated)
})

test_that("unknown answers and unclear codes are refused", {
  expect_refusal(score_items(with_cells(words, "q4", 9, "agree"), "aq10"), "unknown_answer")
  expect_refusal(score_items(with_cells(codes, "q4", 9, 9), "aq10", codes = 1:4), "unknown_answer")
  expect_refusal(score_items(codes, "aq10"), "unknown_order")
  expect_refusal(score_items(codes, "aq10", codes = 0:3), "unknown_order")
  expect_refusal(score_items(codes, "aq10", codes = 1:5), "bad_argument")
  expect_refusal(score_items(codes, "aq10", keyed = TRUE), "bad_argument")
  expect_refusal(score_items(codes, "aq10", codes = 1:4, missing = 4), "bad_argument")
})

test_that("real answers score as their sources say", {
  read <- function(file) utils::read.csv(public_data(file))
  scored <- score_items(read("aq10_answers_metamenta.csv"), "aq10")
  expect_equal(c(table(scored$positive, scored$sample)), c(431, 70, 6, 38))
  uci <- score_items(read("aq10_adults_uci.csv"), "aq10", codes = 0:1, keyed = TRUE)
  expect_equal(uci$total, uci$result)
  aq50 <- read("aq50_mooney.csv")
  short <- score_items(aq50, "aq10", codes = 1:4)
  long <- score_items(aq50, "aq50", codes = 1:4)
  expect_equal(short$total, unname(rowSums(long[c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45)])))
  qchat <- read("qchat25_poland_clinical.csv")
  expect_equal(score_items(qchat, "qchat10", codes = 0:4, keyed = TRUE)$total,
               rowSums(qchat[c(1, 2, 5, 6, 9, 10, 15, 17, 19, 25)] >= 2), ignore_attr = TRUE)
})

test_that("the advice on codes fits the numbers in the data", {
  expect_equal(follow_advice(score_items(codes, "aq10"), unknown_order = 1), expected)
  from_zero <- map_items(codes, function(x) 4 - x)
  expect_equal(follow_advice(score_items(from_zero, "aq10"), unknown_order = 2, unknown_order = 2),
               expected)
  expect_equal(follow_advice(score_items(expected[1:11], "aq10"), unknown_order = 1), expected)
})

test_that("scored data name their subscales' columns and cut-offs", {
  key <- instrument("Two", 10, options, subscales = list(a = c(2, 4), b = 5:7),
                    subscale_cutoffs = c(b = 4))
  scored <- score_items(rev(words), key, subscale_totals = TRUE)
  expect_equal(scored$b_total, rowSums(codes[5:7] - 1), ignore_attr = TRUE)
  kept <- scored[scored$total > 3, ]
  expect_equal(attr(kept, "scored_subscales"), list(a = c("q2", "q4"), b = c("q5", "q6", "q7")))
  expect_equal(attr(kept, "scored_subscale_cutoffs"), c(b = 4))
  twice <- score_items(scored, key, codes = 0:3, prefix = "again_")
  expect_null(attr(twice, "scored_subscales"))
  expect_null(attr(twice, "scored_subscale_cutoffs"))
})
