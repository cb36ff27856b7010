#!/usr/bin/env bash
# Installs the committed package as a user would, from its tarball and by remotes::install_git(),
# outside the checkout. Each copy must run fit_dif() and write a report.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
Rscript tools/setup.R release
export R_LIBS=$checkout/build/deps MAKEFLAGS=-j2 R_MAKEVARS_USER=$checkout/tools/compile.mk

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir from-tarball from-git

git clone --quiet "$checkout" difkit
R CMD build difkit
R CMD INSTALL --library=from-tarball difkit_*.tar.gz
Rscript -e 'remotes::install_git(commandArgs(TRUE), lib = "from-git", git = "external",
                                 upgrade = "never")' "file://$checkout"
rm -rf difkit

for library in from-tarball from-git; do
  Rscript -e 'library(difkit, lib.loc = commandArgs(TRUE))
    fit <- fit_dif(aq10_sim, "sex", items = 1:10, cutoff = 6)
    report <- paste0(commandArgs(TRUE), ".html")
    write_report(fit, report)
    stopifnot(any(grepl("Of every 1,000 female", readLines(report))))' "$library"
  echo "$library: fit_dif() ran and wrote a report"
done
