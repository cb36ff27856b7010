# Makes data/ados_sim.rda, with difkit installed: Rscript tools/data/ados-sim.R
#
# No one here is real. The cohorts have the sizes that Wolff et al. (2022) and their notebook
# report, and each person's ratings are redrawn until the paper's rule gives the verdict that the
# real counts of errors call for.
library(difkit)
set.seed(2022)

shuffle <- function(x) x[sample.int(length(x))]
some <- function(k, n) shuffle(seq_len(n) <= k)

# People at IQ levels 1 to 7. The notebook prints the totals, and the paper the shares of cases at
# levels 1-2, 3, 4, 5 and 6-7. Only one table with those has the notebook's chi-square, 84.04.
cohorts <- list(
  list(asd = TRUE, levels = c(34, 142, 96, 43, 89, 30, 6), modules = c(66, 61, 166, 147),
       wrong = c(33, 22, 7, 9), disabled = c(right = 25, wrong = 3),
       female = c(right = 69, wrong = 15), iq_known = 370),
  list(asd = FALSE, levels = c(33, 138, 294, 80, 78, 13, 8), modules = c(40, 79, 375, 150),
       wrong = c(21, 40, 17, 34), disabled = c(right = 14, wrong = 18),
       female = c(right = 78, wrong = 18), iq_known = 545)
)

# Marks `counts["right"]` of the eligible people whom the rule gets right, and likewise for wrong.
mark <- function(counts, wrong, weight = rep(1, length(wrong))) {
  pick <- function(among, k) sample.int(length(wrong), k, prob = weight * among)
  seq_along(wrong) %in% c(pick(!wrong, counts[["right"]]), pick(wrong, counts[["wrong"]]))
}

# The paper gives the cases' mean and SD by module.
draw_ages <- function(module) {
  mean <- c(6.33, 8.15, 10.06, 26.07)[module]
  sd <- c(3.27, 4.03, 2.52, 12.28)[module]
  least <- c(2, 3, 4, 12)[module]
  spread <- (sd / (mean - least))^2
  as.integer(round(least + stats::rgamma(length(module), 1 / spread) * (mean - least) * spread))
}

draw_iq <- function(level, known) {
  edges <- c(146, 130, 115, 85, 70, 50, 35, 20)
  iq <- floor(stats::runif(length(level), edges[level + 1], edges[level]))
  untested <- sample.int(length(level), length(level) - known,
                         prob = c(1, 1, 1, 1, 4, 20, 40)[level])
  as.integer(replace(iq, untested, NA))
}

draw_people <- function(cohort) {
  level <- rep(1:7, cohort$levels)
  band <- c(1, 1, 2, 3, 4, 4, 4)[level]
  wrong <- unlist(Map(some, cohort$wrong, tabulate(band)))
  # Lower IQ goes with less speech, and so with the lower modules.
  module <- rep(1:4, cohort$modules)[rank(stats::rnorm(length(level), -level, 1.2))]
  data.frame(
    asd = cohort$asd, module = module, age = draw_ages(module),
    sex = factor(ifelse(mark(cohort$female, wrong), "female", "male"), c("male", "female")),
    iq = draw_iq(level, cohort$iq_known), iq_level = level,
    intellectual_disability = mark(cohort$disabled, wrong, c(0, 0, 0, 0, 1, 3, 4)[level]),
    verdict = cohort$asd != wrong
  )
}

# A rating is a normal variable cut at thresholds. It loads on the person's severity, and the six
# items that lead the paper's forest also follow the diagnosis beyond that.
pooled <- names(difkit:::pooled_topics)
leading <- c("B3/B2/B2/B2" = 0.85, "B12/B8/B7/B9" = 0.6, "A8/A7/A9/A9" = 0.45,
             "B1/B1/B1/B1" = 0.45, "-/B10/B9/B11" = 0.45, "A5/A4/A4/A4" = 0.5)
domain <- sub("^[-/]*([A-E]).*", "\\1", pooled)
items <- data.frame(
  loading = c(A = 0.6, B = 0.7, C = 0.45, D = 0.35, E = 0.1)[domain],
  threshold = c(A = 0.6, B = 0.45, C = 0.3, D = 1.2, E = 0.7)[domain], lift = 0, row.names = pooled
)
items[names(leading), "lift"] <- leading
items["B3/B2/B2/B2", c("loading", "threshold")] <- c(0.9, 0.45)
items["A5/A4/A4/A4", "threshold"] <- 1
codes <- unique(sort(setdiff(unlist(strsplit(pooled, "/")), "-")))
codes <- codes[order(substr(codes, 1, 1), as.integer(substring(codes, 2)))]

draw_ratings <- function(people) {
  n <- nrow(people)
  severity <- stats::rnorm(n, 1.3 * people$asd + 0.3 * (people$module == 1))
  ratings <- matrix(NA_integer_, n, length(codes), dimnames = list(NULL, codes))
  for (item in pooled) {
    own <- items[item, ]
    latent <- own$loading * severity + own$lift * people$asd - own$threshold + stats::rnorm(n)
    rating <- findInterval(latent, c(0, 1.4, 2.8))
    rating[stats::runif(n) < 0.003] <- 8L
    rating[stats::runif(n) < 0.003] <- NA
    column <- match(strsplit(item, "/")[[1]][people$module], codes)
    ratings[cbind(seq_len(n), column)[!is.na(column), , drop = FALSE]] <- rating[!is.na(column)]
  }
  ratings
}

people <- do.call(rbind, lapply(cohorts, draw_people))
people <- people[order(people$module, stats::runif(nrow(people))), ]
ratings <- draw_ratings(people)
repeat {
  scored <- score_ados(cbind(people, ratings), algorithm = "wolff2022")
  redraw <- is.na(scored$positive) | scored$positive != people$verdict
  if (!any(redraw)) break
  ratings[redraw, ] <- draw_ratings(people[redraw, ])
}

ados_sim <- cbind(people[names(people) != "verdict"], ratings)
rownames(ados_sim) <- NULL
ados_sim <- difkit:::as_simulated(ados_sim)
save(ados_sim, file = "data/ados_sim.rda", compress = "xz", version = 3)
