# The error of the focal group's mean by two other robust links, on the samples of the study behind
# vignette("trust"). After tools/setup-peers.sh: Rscript tools/validate/link-peers.R [REPLICATIONS]
#
# Both peers start from each group's own 2PL fit. The script calls itself in the peers' R.
arguments <- commandArgs(trailingOnly = TRUE)

peer_errors <- function(sample) {
  part <- function(term) t(vapply(sample$est, `[[`, sample$est[[1]][[term]], term))
  aligned <- sirt::invariance.alignment(part("a1"), part("d1"))
  # It stops with an error when no item lies near its link. Such a sample is left out for it.
  robust <- tryCatch(robustDIF::rdif(sample[c("par.names", "est", "var.cov")], "d_fun1"),
                     error = function(error) list(est = NA))
  c(sirt = aligned$pars$alpha0[2], robustDIF = robust$est) - sample$truth
}

separate_fits <- function(sample) {
  answers <- split(sample$data[names(sample$data) != "group"], sample$data$group)
  models <- lapply(answers, difkit::fit_irt, density = "normal")
  names(models) <- c("group.1", "group.2")
  terms <- paste0("item", rep(seq_along(answers[[1]]), each = 2), c(".a1", ".d1"))
  list(
    par.names = list(internal = terms, original = terms), truth = sample$truth[["mean"]],
    est = lapply(models, function(model) {
      as.data.frame(split(unname(coef(model)), c("a1", "d1")))
    }),
    var.cov = lapply(models, function(model) unname(vcov(model)))
  )
}

if (isTRUE(endsWith(arguments[1], ".rds"))) {
  samples <- readRDS(arguments[1])
  errors <- sapply(samples, function(cell) {
    errors <- sapply(cell, peer_errors)
    c(sqrt(rowMeans(errors^2, na.rm = TRUE)), failed = sum(is.na(errors)))
  })
  utils::write.csv(data.frame(number = names(samples), round(t(errors), 4)),
                   "vignettes/trust-peers.csv", row.names = FALSE)
} else {
  source("tools/validate/dif-cells.R")
  compared <- function(cell) cell$spread > 0 && cell$tuned
  replications <- seq_len(as.integer(c(arguments, 500)[1]))
  numbers <- which(vapply(cells, compared, NA))
  samples <- lapply(stats::setNames(numbers, numbers), function(number) {
    lapply(replications, function(k) separate_fits(cell_sample(number, k)))
  })
  file <- tempfile(fileext = ".rds")
  saveRDS(samples, file)
  peers <- file.path(Sys.getenv("DIFKIT_PEERS", "build/peers"), "bin", "Rscript")
  unset <- paste("-u", c("R_HOME", "R_LIBS", "R_LIBS_SITE", "R_LIBS_USER"))
  quit(status = system2("env", c(unset, shQuote(peers), "tools/validate/link-peers.R", file)))
}
