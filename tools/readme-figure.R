# Writes the README's figure. Run it from the top of the repository, with difkit installed.
library(difkit)
fit <- fit_dif(aq10_sim, "sex", items = 1:10, reference = "male", cutoff = 6)
dir.create("man/figures", showWarnings = FALSE)
ggplot2::ggsave("man/figures/README-link.png", ggplot2::autoplot(fit, "link"),
                width = 6.5, height = 5, dpi = 110)
