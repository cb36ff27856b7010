# Analyses the bundled data, prints the findings and saves the plots: make demo
library(difkit)
folder <- "build/demo"
dir.create(folder, recursive = TRUE, showWarnings = FALSE)

save_plots <- function(result, name, types) {
  for (type in types) {
    ggplot2::ggsave(file.path(folder, sprintf("%s-%s.png", name, type)),
                    ggplot2::autoplot(result, type), width = 7, height = 4.5, dpi = 150)
  }
}

cat("\n== Is a questionnaire biased by sex? Simulated AQ-10 answers ==\n\n")
fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
print(fit)
save_plots(fit, "aq10", c("referral", "link", "dtf", "test", "effects", "items", "density"))

cat("\n== Whom does the ADOS rule get wrong? Real counts, from Wolff et al. (2022) ==\n\n")
audit <- audit_errors(ados_counts$iq, "asd", "positive", "cohort", counts = "n")
print(audit)
save_plots(audit, "ados", c("rates", "shares"))

cat("\nThe plots are in ", folder, "/:\n", sep = "")
writeLines(paste0("  ", list.files(folder, "[.]png$")))
