# Simulated graded answers, drawn without the package's own engine. Group "a" is the reference, and
# the others lie `impact` lower on the trait. `shift` makes items harder for them.
rating_data <- function(people, items = 6, categories = 2, groups = 2, shift = 0, impact = 0.5,
                        slopes = seq(1, 2, length.out = items)) {
  group <- rep_len(letters[seq_len(groups)], people)
  trait <- stats::rnorm(people, -impact * (group != "a"))
  categories <- rep_len(categories, items)
  shift <- c(shift, numeric(items))
  slopes <- rep_len(slopes, items)
  answers <- lapply(seq_len(items), function(j) {
    location <- 2 * (j - 1) / (items - 1) - 1 + shift[j] * (group != "a")
    cuts <- stats::qlogis(seq_len(categories[j] - 1) / categories[j])
    findInterval(slopes[j] * (trait - location) + stats::rlogis(people), cuts)
  })
  data.frame(stats::setNames(answers, paste0("item", seq_len(items))), group = group)
}

# Removes a share of the answers at random. `share` may have a number for each row.
drop_answers <- function(data, share) {
  items <- startsWith(names(data), "item")
  data[items] <- lapply(data[items], function(x) replace(x, stats::runif(length(x)) < share, NA))
  data
}

# A row per distinct row, with the column `n`.
count_rows <- function(data) {
  key <- do.call(paste, data)
  cbind(data[!duplicated(key), ], n = as.vector(table(key)[unique(key)]))
}

# A small data set with some of: tiny groups; rare, constant, copied, reversed and ungiven items; a
# perfect scale; and heavy missingness.
awkward_ratings <- function() {
  sometimes <- function() stats::runif(1) < 0.2
  data <- rating_data(
    sample(c(45, 70, 120, 400), 1), items = sample(3:8, 1),
    categories = sample(c(2, 2, 2, 3, 5), 1), groups = sample(c(2, 2, 3), 1),
    shift = sample(c(0, 3), 1), impact = sample(c(0, 0, 1, 1, 6), 1),
    slopes = sample(c(0, 1, 1.5, 1.5, 3, 99), 1)
  )
  focal <- data$group != "a"
  if (sometimes()) data$item1 <- as.integer(seq_along(focal) <= 2)
  if (sometimes()) data$item2[focal | sometimes()] <- 0L
  if (sometimes()) data$item3 <- data$item1
  if (sometimes()) data$item1 <- max(data$item1) - data$item1
  if (sometimes()) data$item3[focal] <- NA
  drop_answers(data, sample(c(0, 0, 0.1, 0.6), 1))
}
