# The default analysis of public questionnaires, for vignette("trust"). Only summaries are written.
#
#   Rscript tools/validate/real-data.R DATA OPENPSYCHOMETRICS [--print]
library(difkit)
options(cli.progress_show_after = Inf)
source("tools/validate/public-scales.R")

contrast <- function(scale, set, group, reference, ...) {
  arguments <- utils::modifyList(c(set, group = group, reference = reference), list(...))
  fit <- suppressWarnings(do.call(fit_dif, arguments))
  if ("--print" %in% commandArgs()) {
    cat("\n=====", scale, "\n")
    print(fit)
  }
  found <- difkit:::group_findings(fit)
  data.frame(
    scale, by = group, reference, group = found$group, smaller = pmin(found$n, fit$data$n[1]),
    round(data.frame(positive = found$rate, ratio_low = found$ratio.low,
                     ratio_high = found$ratio.high, typical = found$spread$estimate), 3),
    subscales = length(fit$design$subscales), verdict = found$verdict
  )
}

nhanes <- transform(
  read_public("phq9_nhanes.csv"), sex = c("male", "female")[RIAGENDR],
  age_band = cut(RIDAGEYR, c(17, 39, 59, 80), c("18 to 39", "40 to 59", "60 or over")),
  ethnicity = c("Mexican American", "other Hispanic", "White", "Black", NA, "Asian",
                "other")[RIDRETH3]
)
phq <- list(data = nhanes, items = 8:16, cutoff = 10, weights = "WTMEC2YR",
            missing = list(items = c(7, 9)))

app <- list(data = read_public("aq10_adults_uci.csv"), items = 1:10, cutoff = 6)
adults <- read_public("aq10_answers_metamenta.csv")
adults <- list(data = score_items(adults[adults$gender %in% c("Male", "Female"), ], "aq10"),
               cutoff = 6)
students <- list(data = score_items(read_public("aq50_mooney.csv"), "aq50", codes = 1:4),
                 cutoff = 26)
toddlers <- list(data = read_public("qchat25_poland_clinical.csv"), items = paste0("qchat", 1:25),
                 cutoff = 39, missing = 11)

esteem <- read_online("RSE")
esteem$country[!esteem$country %in% names(which(table(esteem$country) >= 1000))] <- NA
esteem <- c(keyed(esteem, paste0("Q", 1:10))[1:2], cutoff = 24, direction = "lower")
anxiety <- read_anxiety()
empathy <- read_empathy()
big_five <- transform(read_online("BIG5"), english = c("native", "not native")[match(engnat, 1:2)])
traits <- c(E = "Extraversion", N = "Neuroticism", A = "Agreeableness", C = "Conscientiousness",
            O = "Openness")

# The link's prior was chosen with these in view.
seen <- rbind(
  contrast("PHQ-9", phq, "sex", "male"), contrast("PHQ-9", phq, "ethnicity", "White"),
  contrast("PHQ-9", phq, "age_band", "18 to 39"),
  contrast("AQ-10, app users", app, "gender", "m"),
  contrast("AQ-10, adults", adults, "gender", "Male"),
  contrast("AQ-50", students, "sex", "Female"), contrast("Q-CHAT", toddlers, "sex", "Male"),
  contrast("Self-esteem", esteem, "sex", "male"), contrast("Self-esteem", esteem, "country", "US"),
  contrast("Self-esteem", esteem, "age_band", "under 25"),
  contrast("Anxiety", anxiety, "sex", "male"), contrast("Anxiety", anxiety, "age_band", "under 25"),
  contrast("Empathy", empathy, "sex", "male"), contrast("Empathy", empathy, "age_band", "under 25"),
  do.call(rbind, lapply(names(traits), function(letter) {
    set <- keyed(big_five, paste0(letter, 1:10))
    rbind(contrast(traits[[letter]], set, "sex", "male"),
          contrast(traits[[letter]], set, "english", "native"))
  }))
)

by_sex_and_age <- function(scale, name, items, sep = ",") {
  set <- keyed(read_online(name, sep), items)
  rbind(contrast(scale, set, "sex", "male"), contrast(scale, set, "age_band", "under 25"))
}
unseen <- rbind(
  by_sex_and_age("Narcissism", "NPI", paste0("Q", 1:40)),
  by_sex_and_age("Hypersensitive narcissism", "HSNS+DD", paste0("HSNS", 1:10), "\t"),
  by_sex_and_age("Conspiracist beliefs", "GCBS/data", paste0("Q", 1:15)),
  by_sex_and_age("Grit", "duckworth-grit-scale-data", paste0("GS", 1:12), "\t"),
  by_sex_and_age("Future consequences", "CFCS", paste0("Q", 1:12), "\t"),
  by_sex_and_age("Attachment anxiety", "ECR-data-1March2018", paste0("Q", seq(2, 36, 2))),
  by_sex_and_age("Authoritarianism", "RWAS", paste0("Q", 1:22))
)

results <- rbind(cbind(seen, tuned = TRUE), cbind(unseen, tuned = FALSE))
utils::write.csv(results, "vignettes/trust-real.csv", row.names = FALSE)
print(table(results[results$smaller >= 1000, c("tuned", "verdict")]))
