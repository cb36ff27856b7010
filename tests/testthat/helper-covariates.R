# Simulated people with covariates. tools/validate/covariates.R runs the study in full.

#' One cell of the study. Sex "b" is 0.8 SD older, and age and IQ move the trait.
#' @param by_age,by_sex What the first items gain, in trait SDs: per SD of age, and in sex "b".
#'   Those by sex count from the last item.
#' @param spread The SD of a further shift of every item, by sex and per two SDs of each covariate.
#' @param bend What the trait, and each item that age moves, gains with the square of age.
#' @param skewed Is the trait gamma-distributed, given the covariates?
#' @param weighted Are people sampled with a chance that depends on their trait?
covariate_cell <- function(people = 3000, items = 10, categories = 2, by_age = 0.3, by_sex = 0,
                           spread = 0, bend = 0, skewed = FALSE, weighted = FALSE, missing = 0,
                           covariates = c("age", "iq")) {
  as.list(environment())
}

covariate_items <- function(cell) {
  count <- cell$items
  pad <- function(x) c(x, numeric(count))[seq_len(count)]
  noise <- function(sd) stats::rnorm(count, 0, sd)
  steps <- seq_len(cell$categories - 1) - cell$categories / 2
  list(
    a = stats::runif(count, 1, 2.2),
    b = outer(stats::runif(count, -1.2, 1.2) / sqrt(length(steps)), 0.7 * steps, `+`),
    age = pad(cell$by_age) + noise(cell$spread / 2), iq = noise(cell$spread / 2),
    sex = rev(pad(cell$by_sex)) + noise(cell$spread), bend = cell$bend * (pad(cell$by_age) != 0)
  )
}

# Age and IQ are standard scores here.
covariate_trait <- function(people, cell, z) {
  0.3 * people$age - 0.2 * people$iq - 0.3 * people$b + cell$bend * (people$age^2 - 1) +
    exp(0.1 * people$age) * z
}

trait_quantiles <- function(cell, p) {
  if (cell$skewed) (stats::qgamma(p, 4) - 4) / 2 else stats::qnorm(p)
}

item_curves_of <- function(items, theta, people) {
  lapply(seq_along(items$a), function(j) {
    shift <- items$age[j] * people$age + items$iq[j] * people$iq + items$sex[j] * people$b +
      items$bend[j] * (people$age^2 - 1)
    oracle_probabilities(theta + shift, items$a[j], -items$a[j] * items$b[j, ])
  })
}

covariate_people <- function(cell, count) {
  b <- stats::rbinom(count, 1, 0.5)
  people <- data.frame(b, age = stats::rnorm(count, 0.8 * b - 0.4, sqrt(0.84)),
                       iq = stats::rnorm(count))
  people$theta <- covariate_trait(people, cell, trait_quantiles(cell, stats::runif(count)))
  people
}

covariate_sample <- function(cell) {
  items <- covariate_items(cell)
  people <- covariate_people(cell, cell$people * if (cell$weighted) 4 else 1)
  people$chance <- if (cell$weighted) 0.3 + 0.7 * stats::plogis(2 * people$theta) else 1
  people <- utils::head(people[stats::runif(nrow(people)) <= people$chance, ], cell$people)
  answers <- lapply(item_curves_of(items, people$theta, people), function(chances) {
    below <- chances %*% upper.tri(diag(ncol(chances)), TRUE)
    as.integer(rowSums(below < stats::runif(nrow(below))))
  })
  data <- data.frame(stats::setNames(answers, paste0("item", seq_along(answers))),
                     sex = letters[1 + people$b], age = 45 + 12 * people$age,
                     iq = 100 + 15 * people$iq, weight = 1 / people$chance)
  list(data = drop_answers(data, cell$missing), items = items, people = people,
       cutoff = round(0.6 * cell$items * (cell$categories - 1)))
}

#' The true referral gap of a sample's people
#' @param as_reference Named list. The values to which the items respond on the reference's side.
covariate_gap <- function(sample, cell, people, as_reference) {
  z <- trait_quantiles(cell, stats::ppoints(200))
  grid <- people[rep(seq_len(nrow(people)), each = 20), ]
  offsets <- rep(seq_len(nrow(people)), each = 20) %% 10
  theta <- covariate_trait(grid, cell, z[10 * (0:19) + offsets + 1])
  positive <- function(who) {
    chances <- oracle_positive_by_sums(item_curves_of(sample$items, theta, who), sample$cutoff)
    stats::weighted.mean(chances, 1 / grid$chance)
  }
  positive(replace(grid, names(as_reference), as_reference)) - positive(grid)
}
