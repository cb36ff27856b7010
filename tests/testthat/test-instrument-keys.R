test_that("the keys give a point for agreeing on the published items", {
  agreeing <- function(name) which(instrument(name)$points[, 1] == 1)
  expect_equal(agreeing("aq10"), c(1, 7, 8, 10))
  expect_equal(agreeing("aq10_adolescent"), c(1, 5, 8, 10))
  expect_equal(agreeing("aq10_child"), c(1, 5, 7, 10))
  expect_length(agreeing("AQ-50"), 24)
  expect_equal(instrument("qchat10")$points[9:10, ], rbind(c(0, 0, 1, 1, 1), c(1, 1, 1, 0, 0)))
})

test_that("the AQ-10's key is that of its items in the AQ-50", {
  short <- instrument("aq10")
  expect_equal(instrument("aq50")$points[short$long_form$items, ], short$points)
  within <- lapply(instrument("aq50")$subscales, function(j) which(short$long_form$items %in% j))
  expect_mapequal(short$subscales, within)
  expect_equal(unname(lengths(instrument("aq50")$subscales)), rep(10, 5))
})

test_that("an unknown instrument is refused", {
  expect_refusal(instrument("phq10"), "bad_instrument")
})

# Answers as a string of letters, where A is an item's first option.
score_letters <- function(answers, name, ...) {
  score_items(do.call(rbind, strsplit(answers, "")), name,
              codes = LETTERS[seq_len(ncol(instrument(name)$points))], ...)
}

# Random answers, with what two other programs gave for them: CamCOPS (University of Cambridge), and
# psytools (GitHub urtuba/psytools) without its factors of two and four.
test_that("the keys give the totals of independent scorers", {
  frozen <- utils::read.csv(test_path("fixtures", "key-totals.csv"), colClasses = "character")
  for (rows in split(frozen, frozen$key)) {
    by_subscale <- rows$key[1] == "dass21"
    scored <- score_letters(rows$answers, rows$key[1], subscale_totals = by_subscale)
    totals <- scored[grep(if (by_subscale) "_total" else "total", names(scored))]
    expect_equal(do.call(paste, totals), rows$total, label = rows$key[1])
  }
})

test_that("the other keys give the published ends of their scales", {
  # The answers that the sources count most and least, with the items that run the other way.
  ends <- function(name, items, top, other = NULL, ...) {
    most <- replace(rep(top, items), other, "A")
    answers <- c(paste(ifelse(most == top, "A", top), collapse = ""), paste(most, collapse = ""))
    score_letters(answers, name, ...)$total
  }
  expect_equal(ends("phq2", 2, "D"), c(0, 6))
  expect_equal(ends("audit_c", 3, "E", cutoff = 4), c(0, 12))
  expect_equal(ends("epds", 10, "D", c(3, 5, 6, 7, 8, 9, 10)), c(0, 30))
  expect_equal(ends("sdq", 25, "C", c(7, 11, 14, 21, 25)), c(0, 40))
  expect_equal(ends("raads14", 14, "D", 6), c(0, 42))
  expect_equal(ends("catq", 25, "G", c(3, 12, 19, 22, 24)), c(25, 175))
  expect_equal(ends("mchat_r", 20, "B", c(1, 3, 4, 6:11, 13:20)), c(0, 20))
})

test_that("every key has a source, and its subscales share out all of its items", {
  for (key in lapply(names(instrument_keys), instrument)) {
    expect_match(key$citation, "\\((19|20)[0-9]{2}\\)")
    if (!is.null(key$subscales)) expect_setequal(unlist(key$subscales), seq_len(nrow(key$points)))
  }
})

test_that("the SDQ's prosocial items are scored, but are in no total or fit", {
  scored <- score_letters(strrep("C", 25), "sdq", subscale_totals = TRUE)
  expect_equal(c(scored$total, scored$prosocial_total, scored$peer_total), c(30, 10, 6))
  expect_length(attr(scored, "scored_items"), 20)
  expect_named(attr(scored, "scored_subscales"), c("emotional", "conduct", "hyperactivity", "peer"))
})

test_that("the real PHQ-9 and PHQ-2 are the sums of their answers", {
  survey <- utils::read.csv(public_data("phq9_nhanes.csv"))
  items <- grep("^DPQ", names(survey))
  answers <- replace(survey[items], !is.na(survey[items]) & survey[items] > 3, NA)
  score <- function(name) score_items(survey, name, items, codes = 0:3, missing = c(7, 9))$total
  expect_equal(score("phq9"), unname(rowSums(answers)))
  expect_equal(score("phq2"), unname(rowSums(answers[1:2])))
})

test_that("options that many questionnaires share suggest no key", {
  expect_null(matching_instrument(c("Yes", "No"), 20))
  expect_equal(matching_instrument(c("Not at all", "Several days"), 7)$key, "gad7")
})
