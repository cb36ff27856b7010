# How often does each of an audit's tests reject a true null? The target is at most 6%.
#
#   Rscript tools/validate/audit-tests.R [REPLICATES]
#
# It writes vignettes/trust-audit.csv: for each design, the share of samples in which each test has
# p < .05. A pair is the first cohort that is not the reference, against the reference.
library(difkit)
set.seed(17)
replicates <- as.integer(c(commandArgs(trailingOnly = TRUE), 1000)[1])

# The score never depends on the cohort, given the outcome, the site and the age. Prevalence does.
#' @param shares Numeric. The cohorts' sizes, or `NULL` for a continuous cohort.
#' @param sites Numeric. The sites' sizes.
#' @param site_sd Number. How much sites shift the score of their cases, and of their non-cases.
#' @param cohort_sd Number. The same for each cohort within each site.
#' @param by_site Logical. Is the cohort the same for everyone at a site, or nearly so?
#' @param age Number. The effect on the score of a covariate that goes with the cohort.
draw <- function(people, shares = c(1, 1), apart = 2, sites = NULL, site_sd = 0, cohort_sd = 0,
                 by_site = FALSE, age = 0, noise = stats::rnorm) {
  site <- if (is.null(sites)) rep(1, people) else sample(length(sites), people, TRUE, sites)
  place <- if (is.null(shares)) {
    stats::rnorm(people) + by_site * stats::rnorm(max(site))[site]
  } else if (by_site) {
    rep_len(seq_along(shares), max(site))[site]
  } else {
    sample(length(shares), people, TRUE, shares)
  }
  z <- c(scale(place))
  dx <- stats::runif(people) < stats::plogis(0.4 * z)
  cell <- 2 * site - dx
  slope <- stats::rnorm(max(cell), sd = cohort_sd)[cell]
  years <- 0.7 * z + stats::rnorm(people)
  score <- apart * (dx - 0.5) + noise(people) + age * years + slope * z +
    stats::rnorm(max(cell), sd = site_sd)[cell]
  data.frame(dx, score, site, years, cohort = if (is.null(shares)) 100 + 15 * place else
    letters[place])
}

uneven <- function(count) exp(seq(-1, 1, length.out = count))
skewed <- function(n) stats::rexp(n) - 1
designs <- list(
  "Two cohorts" = list(600),
  "Two cohorts, 9 to 1" = list(400, c(9, 1)),
  "Two small cohorts, 4 to 1, rare errors" = list(200, c(4, 1), apart = 3),
  "Ten uneven cohorts" = list(600, uneven(10)),
  "Five cohorts, skewed scores" = list(1000, uneven(5), apart = 1, noise = skewed),
  "Continuous" = list(600, NULL),
  "Continuous, rare errors" = list(200, NULL, apart = 3),
  "Covariate, three cohorts" = list(600, uneven(3), age = 0.5),
  "Covariate, continuous" = list(600, NULL, age = 0.5),
  "Covariate, five cohorts, rare errors" = list(400, uneven(5), apart = 3, age = 0.5),
  "20 sites, each with both cohorts" = list(1500, sites = uneven(20), site_sd = 0.5,
                                            cohort_sd = 0.3),
  "20 sites, each in one of two cohorts" = list(1500, sites = uneven(20), site_sd = 0.5,
                                                by_site = TRUE),
  "20 sites, each in one of four cohorts" = list(1500, rep(1, 4), sites = uneven(20), site_sd = 0.5,
                                                 by_site = TRUE),
  "6 sites, each with three cohorts" = list(900, uneven(3), sites = uneven(6), site_sd = 0.5,
                                            cohort_sd = 0.3),
  "8 sites, each in one of two cohorts" = list(900, sites = uneven(8), site_sd = 0.5,
                                               by_site = TRUE),
  "12 sites, continuous" = list(1200, NULL, sites = uneven(12), site_sd = 0.5, by_site = TRUE),
  "15 sites and a covariate" = list(1200, sites = uneven(15), site_sd = 0.5, by_site = TRUE,
                                    age = 0.5),
  "300 families" = list(900, sites = rep(1, 300), site_sd = 1, by_site = TRUE)
)

rejections <- function(design) {
  has_age <- !is.null(design$age)
  audit <- audit_errors(do.call(draw, design), "dx", "score", "cohort", cutoff = 0,
                        clusters = if (!is.null(design$sites)) "site",
                        covariates = if (has_age) "years")
  rates <- tidy(audit)
  first_pair <- function(rows, p = "p.value") rows[[p]][rows$cohort != rows$reference][1]
  p <- c(tidy(audit, "overall_tests")$p.value, first_pair(rates[rates$term == "fnr", ]),
         first_pair(tidy(audit, "auc"), "p.pooled"), first_pair(tidy(audit, "auc")))
  # Areas are not adjusted for covariates, so there they have no true null.
  rejected <- replace(p < 0.05 & !is.na(p), if (has_age) c(3, 5, 6), NA)
  stats::setNames(rejected,
                  c("missed", "false_alarms", "auc", "missed_pair", "pooled_pair", "delong_pair"))
}

shares <- t(vapply(designs, function(design) {
  rowMeans(replicate(replicates, rejections(design)))
}, numeric(6)))
print(round(shares, 3))
utils::write.csv(data.frame(design = names(designs), people = vapply(designs, `[[`, 0, 1),
                            replicates, shares), "vignettes/trust-audit.csv", row.names = FALSE)
