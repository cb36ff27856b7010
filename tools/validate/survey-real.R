# Design-based standard errors on real data, beside resampling. It needs survey and psychTools, and
# writes vignettes/trust-resampling.csv:  DIFKIT_DATA=FOLDER Rscript tools/validate/survey-real.R
library(difkit)
options(difkit.threads = 1, cli.progress_show_after = Inf)

# The measures that are compared, as `estimate` or `std.error`.
measures <- function(model, cutoff, column) {
  draws <- if (column == "estimate") 0 else 10000
  groups <- group_parameters(model)[2, ]
  terms <- rbind(dtf(model, draws = draws)[1, 1:4],
                 cutoff_bias(model, cutoff, draws = draws)[c(5, 8), 1:4])
  traits <- if (column == "estimate") groups[c("mean", "sd")] else
    groups[c("mean.std.error", "sd.std.error")]
  c(stats::setNames(c(unlist(traits), terms[[column]]), c("mean", "sd", terms$term)),
    item_parameters(model)[[column]][grepl("^[ad]", item_parameters(model)$term)])
}

compare <- function(data, design, independent, resampled) {
  named <- nzchar(names(design))
  ratios <- design[!named] / resampled[!named]
  message(data, ": item parameters' ratios run from ", toString(round(range(ratios), 3)))
  data.frame(data, measure = names(design), independent, design, resampled)[named, ]
}

nhanes <- read.csv(file.path(Sys.getenv("DIFKIT_DATA"), "phq9_nhanes.csv"))
design <- survey::svydesign(~SDMVPSU, strata = ~SDMVSTRA, weights = ~WTMEC2YR, nest = TRUE,
                            data = nhanes)
on_nhanes <- function(label, group, reference, kept) {
  phq <- function(data, ...) {
    fit_irt(data, group, c("DPQ010", "DPQ020", "DPQ060"), 8:16, reference, ...,
            missing = list(items = c(7, 9), group = setdiff(nhanes[[group]], kept)))
  }
  jackknife <- survey::withReplicates(survey::as.svrepdesign(design, "JKn"),
                                      function(weights, data) {
    measures(phq(data, weights = weights), 10, "estimate")
  })
  compare(paste("PHQ-9,", label), measures(phq(design), 10, "std.error"),
          measures(phq(nhanes, weights = "WTMEC2YR"), 10, "std.error"), survey::SE(jackknife))
}

# The people who answered twice, on the ten items that are worded toward anxiety.
on_sai <- function(density, anchors) {
  sai <- psychTools::sai[!is.na(psychTools::sai$id), ]
  sai$id <- paste(sai$study, sai$id)
  sai <- sai[sai$time <= 2 & sai$id %in% sai$id[sai$time == 2], ]
  items <- c("tense", "anxious", "nervous", "jittery", "high.strung", "regretful", "upset",
             "worrying", "worried", "rattled")
  change <- function(data, ...) {
    model <- fit_irt(data, "time", items[seq_len(anchors)], items, density = density, ...)
    group_parameters(model)[2, ]
  }
  set.seed(1)
  rows <- split(seq_len(nrow(sai)), sai$id)
  draws <- replicate(500, change(sai[unlist(sample(rows, replace = TRUE)), ])$mean)
  data.frame(data = sprintf("Anxiety by time, %s, %d anchors", density, anchors), measure = "mean",
             independent = change(sai)$mean.std.error,
             design = change(sai, clusters = "id")$mean.std.error, resampled = stats::sd(draws))
}

table <- rbind(on_nhanes("women against men", "RIAGENDR", 1, 1:2),
               on_nhanes("Mexican American against White", "RIDRETH3", 3, c(3, 1)),
               do.call(rbind, Map(on_sai, rep(c("flexible", "normal"), each = 2), c(10, 5))))
table[3:5] <- signif(table[3:5], 3)
print(table, row.names = FALSE)
utils::write.csv(table, "vignettes/trust-resampling.csv", row.names = FALSE)
