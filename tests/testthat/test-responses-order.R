clean <- withr::with_seed(1, rating_data(1200, items = 8, categories = 4))
clean[c(2, 5)] <- 3 - clean[c(2, 5)]
recode <- function(f, data = clean) replace(data, 1:8, lapply(data[1:8], f))
some_to <- function(code, share) function(x) replace(x, stats::runif(length(x)) < share, code)
words <- c("gar nicht", "ein wenig", "ziemlich oft", "fast immer")

test_that("an end code that is no answer is refused, and the advice reads it as missing", {
  withr::local_seed(1)
  for (code in c(0, 5)) {
    coded <- recode(function(x) some_to(code, 0.02)(x + 1))
    blank <- recode(function(x) replace(x, x == code, NA), coded)
    for (reverse in list(NULL, c(2, 5))) {
      expect_same_responses(
        follow_advice(read_responses(coded, "group", reverse = reverse), out_of_order = 1),
        read_responses(blank, "group", reverse = reverse)
      )
    }
  }
  expect_refusal(read_responses(coded, "group"), "out_of_order")
  expect_equal(follow_advice(read_responses(coded, "group"), out_of_order = 2)$values[[1]], 1:5)
  expect_error(read_responses(count_rows(coded), "group", counts = "n"), "value 5")
})

test_that("such a code is found as a word, in one item, and behind people who skip most items", {
  withr::local_seed(1)
  levels <- c(words, "wei\u00df nicht")
  worded <- recode(function(x) ordered(levels[some_to(4, 0.04)(x) + 1], levels))
  expect_equal(follow_advice(read_responses(worded, "group"), out_of_order = 1)$values[[1]], 0:3)
  expect_error(read_responses(transform(clean, item7 = some_to(4, 0.1)(item7)), "group"), "item7")
  skipping <- recode(function(x) some_to(0, 0.01)(x + 1))
  skipping[1:25, 2:8] <- 0
  expect_error(read_responses(skipping, "group"), class = "difkit_out_of_order")
  one_blank_form <- recode(function(x) c(0, x[-1] + 1))
  expect_error(read_responses(one_blank_form, "group"), class = "difkit_out_of_order")
})

test_that("a rare code is found in a long table, and on the last of many items", {
  withr::local_seed(1)
  long <- recode(function(x) some_to(0, 0.0005)(x + 1), rating_data(30000, 8, 4))
  expect_error(read_responses(long, "group"), class = "difkit_out_of_order")
  many <- rating_data(600, 60, 4)
  many[25:36] <- lapply(many[25:36], some_to(4, 0.05))
  expect_error(read_responses(many, "group"), "item25", class = "difkit_out_of_order")
})

test_that("words in alphabetical order are refused, and the advice puts them in order", {
  withr::local_options(cli.condition_width = 30)
  for (words in list(words, c("never", "sometimes", "often", "very often"))) {
    sorted <- recode(function(x) ordered(words[x + 1], sort(words, method = "radix")))
    choices <- list(follow_advice(read_responses(sorted, "group"), out_of_order = 1),
                    follow_advice(read_responses(sorted, "group"), out_of_order = 2))
    expect_setequal(lapply(choices, function(x) x$coding$levels[[1]]), list(words, rev(words)))
    expect_equal(follow_advice(read_responses(sorted, "group"), out_of_order = 3)$n, c(600, 600))
  }
  expect_same_responses(choices[[1]], read_responses(clean, "group"))
})

test_that("scrambled codes and unkeyed multiple choice are refused, and no answer is dropped", {
  withr::local_seed(1)
  expect_refusal(read_responses(recode(function(x) c(2, 4, 3, 1)[x + 1]), "group"), "unknown_order")
  steep <- rating_data(2000, items = 8, categories = 4, slopes = 3)
  for (codes in list(c(1, 3, 4, 2), c(1, 3, 2, 4), c(3, 2, 1, 4), c(1, 2, 4, 3), c(2, 1, 4, 3))) {
    expect_error(read_responses(recode(function(x) codes[x + 1], steep), "group"),
                 class = "difkit_out_of_order")
  }
  choice <- rating_data(1200, 8)
  choice[1:8] <- Map(function(right, key) ifelse(right == 1, key, sample((1:4)[-key], 1200, TRUE)),
                     choice[1:8], 1:4)
  expect_refusal(read_responses(choice, "group"), "unknown_order")
})

test_that("answers in order are never refused, however weak, skewed or few", {
  for (seed in 1:150) {
    data <- withr::with_seed(seed, drop_answers(rating_data(
      one_of(40, 150, 2500), items = one_of(3, 6, 30), categories = one_of(3, 5, c(2, 4, 6)),
      shift = one_of(0, 2), impact = one_of(0, 2), slopes = one_of(0, 0.4, c(2, -1, 0), 4)
    ), one_of(0, 0.3)))
    expect_s3_class(describe_items(data, "group"), "difkit_description")
  }
  skip_if_not_installed("psych")
  for (items in c(split(1:25, rep(1:5, each = 5)), list(1:25))) {
    expect_equal(read_responses(psych::bfi, "gender", items)$values[[1]], 1:6)
  }
})

test_that("an anchor from outside the test is not judged by the items' order", {
  data <- cbind(clean, outside = c(2, 4, 3, 1)[clean$item1 + 1])
  expect_equal(read_responses(data, "group", 1:8, anchors = "outside")$values[[9]], 1:4)
})

test_that("a rare end of a keyed scale is an answer, though careless people gather there", {
  set.seed(1)
  trait <- rnorm(15000)
  answers <- sapply(1:10, function(j) findInterval(1.4 * trait + rlogis(15000), c(-1, 1, 2.5, 5)))
  # These ticked the same end throughout, before some items were reversed.
  answers[1:300, ] <- rep(c(4, 0), c(4, 6) * 300)
  expect_identical(read_responses(answers + 1)$values[[1]], as.double(1:5))
  expect_identical(read_responses(5 - answers)$values[[1]], as.double(1:5))
  answers[sample(length(answers), 1500)] <- 5
  expect_error(read_responses(answers + 1), "value 6", class = "difkit_out_of_order")
})
