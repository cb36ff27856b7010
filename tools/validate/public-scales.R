# Readers of public questionnaires, for the scripts that take the arguments DATA OPENPSYCHOMETRICS.
# DATA is the folder that the tests know as DIFKIT_DATA. OPENPSYCHOMETRICS holds that site's raw
# data sets, each as NAME/data.csv.
folder <- function(k) commandArgs(trailingOnly = TRUE)[k]
read_public <- function(file) utils::read.csv(file.path(folder(1), file))
read_online <- function(name, sep = "\t") {
  data <- utils::read.csv(file.path(folder(2), name, "data.csv"), sep = sep)
  data$sex <- c("male", "female")[match(data$gender, 1:2)]
  data$age_band <- cut(data$age, c(12, 24, 100), c("under 25", "25 or over"))
  data
}

# Turns the items that run against the first, with 0 for no answer. The cut-off of a scale that has
# no published one makes a fifth of all people positive.
keyed <- function(data, items, first = 1) {
  answers <- as.matrix(data[items])
  answers[answers <= 0] <- NA
  loadings <- eigen(stats::cor(answers, use = "pairwise"))$vectors[, 1]
  turned <- loadings * loadings[first] < 0
  answers[, turned] <- sum(range(answers, na.rm = TRUE)) - answers[, turned]
  data[items] <- answers
  list(data = data, items = items,
       cutoff = unname(stats::quantile(rowSums(answers), 0.8, na.rm = TRUE, type = 1)))
}

read_anxiety <- function() keyed(read_online("TMA", ","), paste0("Q", 1:50))

read_empathy <- function() {
  fillers <- c(2, 3, 5, 7, 9, 13, 16, 17, 20, 23, 24, 30, 31, 33, 40, 45, 47, 51, 53, 56)
  keyed(read_online("EQSQ"), paste0("E", setdiff(1:60, fillers)))
}
