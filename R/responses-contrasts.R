# The statistics behind `check_order()`. All come from tables of pairs of answers.

block_size <- 12

#' For blocks of neighbouring items, how many people gave each pair of answers
#' @param responses List from `read_responses()`.
#' @param items List of the summed items.
#' @param most_rows,most_blocks Numbers. How many to count, spread evenly over the data.
#' @return A list per block: the matrix `pairs`; for each of its rows the `item`, its `code`, the
#'   `people` who gave it and whether it is `checked`; and `n`, the people counted.
#' @noRd
cross_tables <- function(responses, items, most_rows, most_blocks) {
  spread <- function(size, most) as.integer(seq(1, size, length.out = min(size, most)))
  rare <- rare_ends(responses, items)
  count <- ceiling(length(items) / block_size)
  lapply(spread(count, most_blocks), function(k) {
    block <- which(ceiling(seq_along(items) * count / length(items)) == k)
    codes <- lapply(items[block], `[[`, "given")
    item <- rep(block, lengths(codes))
    rows <- spread(nrow(responses$codes), most_rows) |>
      without_serial_skippers(responses$codes, block, codes, rare)
    n <- sum(responses$counts[rows] %||% length(rows))
    pairs <- core_count_pairs(responses$codes, rows, block, lengths(codes),
                              as.double(responses$counts))
    table <- list(pairs = pairs, item = item, code = unlist(codes), people = diag(pairs),
                  checked = vapply(items[block], is_order_in_doubt, NA)[match(item, block)], n = n)
    ascending <- order(item, table$code)
    subset_table(table, ascending[table$people[ascending] > 0])
  })
}

# The lowest and the highest code of all, if under one answer in twenty has it.
rare_ends <- function(responses, items) {
  codes <- unlist(lapply(items, `[[`, "given"))
  people <- unlist(lapply(responses$tallies[seq_along(items)], colSums))
  Filter(function(end) sum(people[codes == end]) < 0.05 * sum(people), range(codes))
}

# People who give a code for "no answer" to most items would look extreme, and so hide it.
without_serial_skippers <- function(rows, answers, block, codes, ends) {
  for (end in ends) {
    categories <- as.raw(vapply(codes, function(x) match(end, x, 255L) - 1L, 0L))
    times <- colSums(t(answers[rows, block, drop = FALSE]) == categories)
    rows <- rows[times <= max(length(block) / 2, 3)]
  }
  rows
}

subset_table <- function(table, at) {
  c(lapply(table[c("item", "code", "people", "checked")], `[`, at),
    list(pairs = table$pairs[at, at, drop = FALSE], n = table$n))
}

# The sum of `x` over each answer's item.
item_sums <- function(x, item) {
  c(outer(item, item, `==`) %*% x)
}

#' For each two neighbouring codes, do people who gave the higher stand higher on the other items?
#' @param tables List from `cross_tables()`.
#' @param kept Numeric. Codes that are not to be questioned.
#' @return A list with an element per step, pooled over its `items`: `z`; `size`, in SDs; whether it
#'   is at an `end`; and if so the outer `code`, its `share` of those items' answers, and the
#'   `lead`, in SDs, by which people who gave its neighbour stand toward that end.
#' @noRd
step_contrasts <- function(tables, kept) {
  sums <- do.call(rbind, lapply(tables, function(table) {
    steps <- list_steps(table, kept)
    t(vapply(split(steps$at, steps$name), step_sums, numeric(10), table))
  }))
  sums <- rowsum(sums, as.character(rownames(sums)))
  # With fewer people, a z is far from normal on skewed items.
  sums <- sums[sums[, 2] > 0 & sums[, 8] >= 20, , drop = FALSE]
  names <- as.character(rownames(sums))
  total <- function(k) unname(sums[, k])
  people <- ifelse(startsWith(names, "low"), total(4), total(5))
  list(z = total(1) / sqrt(total(2)), size = total(1) / total(3), end = !startsWith(names, "inner"),
       code = parse_number(sub(".* ", "", names)), share = people / total(6), items = total(7),
       lead = ifelse(startsWith(names, "low"), -total(10), total(9)) / total(3))
}

# The lower answer of each step in a table, and a name that the same step has in every item.
list_steps <- function(table, kept) {
  code <- table$code
  first <- !duplicated(table$item)
  last <- !duplicated(table$item, fromLast = TRUE)
  at <- which(!last & table$checked & item_sums(1 + 0 * code, table$item) > 2)
  kind <- ifelse(first[at], "low", ifelse(last[at + 1], "high", "inner"))
  named <- ifelse(kind == "high", code[at + 1], code[at])
  open <- !named %in% kept
  list(at = at[open], name = paste(kind, named)[open])
}

#' One step's contrast in one table, as sums over its items
#'
#' The other items are weighted by their first principal component, which also turns any that run
#' backwards. The two answers count as one in it, so that chance cannot favour either.
#' @param at Integer. The lower answer of the step, in each item that has it.
#' @return The weighted contrast, its variance, its weight, the people at each of the two answers,
#'   those at any, the number of items, the effective number of people, and where those at each of
#'   the two answers stand.
#' @noRd
step_sums <- function(at, table) {
  item <- table$item
  people <- table$people
  x <- replace(table$code, at + 1, table$code[at])
  x <- x - item_sums(x * people, item) / item_sums(people, item)
  x <- x / sqrt(pmax(item_sums(x^2 * people, item), 1e-9))
  place <- match(item, unique(item))
  products <- rowsum(table$pairs * x, place)
  correlations <- rowsum(t(products) * x, place)
  loading <- eigen(correlations, symmetric = TRUE)$vectors[, 1]
  rest <- (colSums(products * loading) - (x * people * loading[place])) / people
  shared <- correlations * outer(loading, loading)
  spread <- sqrt(pmax(sum(shared) - 2 * rowSums(shared) + diag(shared), 1e-9) / table$n)
  own <- loading[place[at]]
  precision <- 1 / (1 / people[at] + 1 / people[at + 1])
  standing <- function(k) sum(own * precision * rest[k] / spread[place[at]])
  c(standing(at + 1) - standing(at), sum(own^2 * precision), sum(abs(own) * precision),
    sum(people[at]), sum(people[at + 1]), sum(people[item %in% item[at]]), length(at),
    sum(precision), standing(at), standing(at + 1))
}

#' The scores for the answers that make a block's items agree best, whatever their order
#'
#' This is the first dimension of a multiple correspondence analysis. Rare answers, which could
#' capture it, are left out.
#' @param table A block from `cross_tables()`.
#' @return The table with a `score` for each answer, or `NULL` if the dimension may be noise.
#' @noRd
free_scores <- function(table) {
  table <- subset_table(table, table$people >= max(10, 0.02 * table$n))
  free <- length(table$item) - length(unique(table$item))
  if (free < 3) {
    return(NULL)
  }
  root <- sqrt(table$people)
  same <- outer(table$item, table$item, `==`)
  centre <- diag(length(root)) - same * outer(root, root) / item_sums(table$people, table$item)
  first <- eigen(centre %*% ((table$pairs * !same) / outer(root, root)) %*% centre, TRUE)
  noise <- (1 + sqrt(free / table$n))^2
  if (1 + first$values[1] > 1.6 * noise) c(table, list(score = first$vectors[, 1] / root))
}

# A liking for extreme answers bends the free scores into a U. Anything else that keeps them from
# rising or falling is disorder: at most 11% of their variance on real rating scales.
is_scrambled <- function(tables, alphabetical) {
  any(vapply(Filter(length, lapply(tables, free_scores)), function(table) {
    items <- split(which(table$checked), table$item[table$checked])
    misfit <- vapply(items, function(at) {
      misfit_of_order(table$score[at], table$people[at], allow_bend = !alphabetical)
    }, 0)
    sum(misfit) > 0.15 + 5 * length(table$item) / table$n / length(items)
  }, NA))
}

# The weighted squares that are left by the best rising, falling or bent scores.
misfit_of_order <- function(score, people, allow_bend) {
  if (!is.unsorted(score) || !is.unsorted(-score)) {
    return(0)
  }
  copies <- ceiling(100 * people / sum(people))
  rising <- function(y) stats::isoreg(rep(y, copies))$yf[cumsum(copies)] - y
  step <- seq_along(score)
  bent <- if (allow_bend) stats::lm.wfit(cbind(1, step, step^2), score, people)$residuals
  min(colSums(people * cbind(rising(score), rising(-score), bent)^2))
}

# The codes by their free scores, or NULL unless the items agree on them up to direction.
suggested_order <- function(tables) {
  scores <- do.call(cbind, lapply(Filter(length, lapply(tables, free_scores)), function(table) {
    codes <- factor(table$code, sort(unique(unlist(lapply(tables, `[[`, "code")))))
    tapply(table$score, list(codes, table$item), sum)
  }))
  if (is.null(scores) || any(rowSums(!is.na(scores)) == 0)) {
    return(NULL)
  }
  fullest <- scores[, which.max(colSums(!is.na(scores)) + colMeans(scores^2, na.rm = TRUE))]
  scores <- t(t(scores) * sign(colSums(scores * fullest, na.rm = TRUE)))
  common <- rowMeans(scores, na.rm = TRUE)
  agreed <- sum((scores - common)^2, na.rm = TRUE) < 0.4 * sum(scores^2, na.rm = TRUE)
  if (agreed) parse_number(rownames(scores))[order(common)]
}
