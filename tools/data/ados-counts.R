# Makes data/ados_counts.rda: Rscript tools/data/ados-counts.R
#
# The counts follow from the error table printed in the authors' notebook (GitHub MatthiasEb/ASD-IQ,
# MIT licence), which gives each cohort's size, share of cases and shares of errors. A cohort that
# it does not list is the rest of the sample.
everyone <- c(cases = 440, missed = 71, non_cases = 644, false_alarms = 112)

with_rest <- function(listed, name) {
  rbind(listed, matrix(everyone - colSums(listed), 1, dimnames = list(name)))
}

as_counts <- function(cohorts) {
  stopifnot(colSums(cohorts) == everyone)
  cells <- rbind(cohorts[, 1] - cohorts[, 2], cohorts[, 2], cohorts[, 4],
                 cohorts[, 3] - cohorts[, 4])
  data.frame(
    cohort = factor(rep(rownames(cohorts), each = 4), rownames(cohorts)),
    asd = c(TRUE, TRUE, FALSE, FALSE), positive = c(TRUE, FALSE), n = as.integer(cells)
  )
}

iq <- rbind(
  "Average IQ" = c(96, 22, 294, 40), "Above average" = c(176, 33, 171, 21), Low = c(125, 9, 99, 34)
)
disability <- rbind("Intellectual disability" = c(28, 3, 32, 18))
ados_counts <- list(
  sex = as_counts(rbind(Male = c(356, 56, 548, 94), Female = c(84, 15, 96, 18))),
  iq = as_counts(with_rest(iq, "Borderline")[c(1, 2, 4, 3), ]),
  disability = as_counts(with_rest(disability, "No intellectual disability")[2:1, ])
)
dir.create("data", showWarnings = FALSE)
save(ados_counts, file = "data/ados_counts.rda", compress = "xz", version = 3)
