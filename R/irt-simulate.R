#' Simulate answers to a questionnaire
#'
#' Draws from the models of [fit_irt()], with `d = -a * b` for the 2PL and graded items.
#'
#' @param n Integer. People per group, the reference first. Its names become the groups' labels.
#' @param a Numeric. The items' slopes; its names become the items' names. A list gives one vector
#'   per group.
#' @param b Numeric. The items' difficulties: a vector for binary items, or a matrix with a row per
#'   item and a column per threshold, padded with `NA`. A list gives one per group.
#' @param mean,sd Numeric. Each group's trait mean and SD.
#' @param model String. For items with several thresholds, `"graded"` or `"gpcm"`.
#' @param theta Numeric or `NULL`. Each person's trait level, group by group, in place of normal
#'   draws.
#' @param missing Number. The chance that an answer is missing.
#' @param guessing Numeric. For binary items, the chance that a failure becomes a pass: one for all
#'   items, or one each.
#' @param subscales List or `NULL`. The items of each subscale, as in [fit_irt()].
#' @param s Numeric. The items' slopes on their subscale's standard normal factor: one for all, or
#'   one per item.
#' @return A data frame of item scores from 0, and the factor `group` if there are several groups.
#'   It is marked as simulated, and results made from it say so.
#' @export
#' @examples
#' b <- seq(-1, 1, length.out = 8)
#' harder <- b + c(0.6, rep(0, 7))
#' set.seed(1)
#' answers <- simulate_responses(c(male = 800, female = 800), a = rep(1.5, 8), b = list(b, harder))
#' fit_dif(answers, "group", cutoff = 5)
simulate_responses <- function(n, a, b, mean = 0, sd = 1, model = c("graded", "gpcm"),
                               theta = NULL, missing = 0, guessing = 0, subscales = NULL, s = 1) {
  call <- environment()
  model <- match_choice(model)
  check_number(missing, 0, 1)
  check_numbers(n, is.numeric(n) && all(n >= 1, n == round(n), sum(n) <= 1e8), "whole numbers")
  groups <- length(n)
  check_numbers(mean, length(mean) %in% c(1, groups), "one number, or one per group")
  check_numbers(sd, length(sd) %in% c(1, groups) && all(sd >= 0), "one SD, or one per group")
  group <- rep(seq_len(groups), n)
  theta <- theta %||% stats::rnorm(sum(n), rep_len(mean, groups)[group], rep_len(sd, groups)[group])
  check_numbers(theta, length(theta) == sum(n), "one trait level per person")
  items <- read_item_parameters(a, b, groups, model, call)
  check_numbers(guessing, length(guessing) %in% c(1, length(items[[1]]$a)) &&
                  all(guessing >= 0, guessing < 1), "one chance, or one per item")
  guessing <- rep_len(guessing, length(items[[1]]$a)) * (rowSums(!is.na(items[[1]]$b)) == 1)
  names <- names(items[[1]]$a) %||% paste0("item", seq_along(items[[1]]$a))
  check_numbers(s, length(s) %in% c(1, length(names)), "one slope, or one per item")
  sets <- read_subscales(subscales %||% list(), names, call)
  factors <- c(list(as.list(numeric(groups))),
               lapply(sets, function(set) split(stats::rnorm(sum(n)), group)))
  factors <- factors[set_of_item(sets, length(names)) + 1]
  s <- rep_len(s, length(names))
  traits <- split(theta, group)
  answers <- lapply(seq_along(names), function(j) {
    scores <- Map(function(x, trait, factor) {
      draw_scores(x$a[j], x$b[j, ], trait, model, s[j] * factor)
    }, items, traits, factors[[j]])
    scores <- unlist(scores, use.names = FALSE)
    if (guessing[j] > 0) scores[stats::runif(length(scores)) < guessing[j]] <- 1L
    if (missing > 0) replace(scores, stats::runif(length(scores)) < missing, NA) else scores
  })
  names(answers) <- names
  if (groups > 1) answers$group <- factor(group, labels = names(n) %||% default_labels(groups))
  as_simulated(list2DF(answers))
}

check_numbers <- function(x, valid, what, arg = deparse(substitute(x)), call = parent.frame()) {
  if (!is.numeric(x) || length(x) == 0 || !all(is.finite(x)) || !valid) {
    abort("{.arg {arg}} must hold {what}.", "bad_argument", call)
  }
}

default_labels <- function(groups) {
  c("reference", paste0("focal", if (groups > 2) seq_len(groups - 1)))
}

# A list per group, with the slopes `a` and a matrix `b`.
read_item_parameters <- function(a, b, groups, model, call) {
  per_group <- function(x, arg) {
    if (!is.list(x) || is.data.frame(x)) {
      return(rep(list(x), groups))
    }
    if (length(x) != groups) {
      abort("As a list, {.arg {arg}} must have one element per group.", "bad_argument", call)
    }
    x
  }
  slopes <- per_group(a, "a")
  Map(function(a, b) {
    check_numbers(a, length(a) == length(slopes[[1]]), "one slope per item", call = call)
    b <- as.matrix(b)
    check_numbers(b[, 1], nrow(b) == length(a), "a difficulty or a row per item", "b", call)
    steps <- sign(a) * (b[, -1, drop = FALSE] - b[, -ncol(b), drop = FALSE])
    if (model == "graded" && any(steps < 0, na.rm = TRUE)) {
      abort("A graded item's thresholds in {.arg b} must be in order.", "bad_argument", call)
    }
    list(a = a, b = b)
  }, slopes, per_group(b, "b"))
}

# `offset` is what else adds to slope * theta.
draw_scores <- function(slope, thresholds, theta, model, offset = 0) {
  thresholds <- thresholds[!is.na(thresholds)]
  score <- integer(length(theta))
  if (model == "graded") {
    latent <- slope * theta + offset + stats::rlogis(length(theta))
    for (threshold in thresholds) score <- score + (latent > slope * threshold)
    return(score)
  }
  # The category with the largest log-odds plus Gumbel noise has the model's probabilities.
  gumbel <- function() -log(stats::rexp(length(theta)))
  best <- gumbel()
  for (k in seq_along(thresholds)) {
    noisy <- slope * (k * theta - sum(thresholds[seq_len(k)])) + k * offset + gumbel()
    score[noisy > best] <- k
    best <- pmax(best, noisy)
  }
  score
}
