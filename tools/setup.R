# Installs what a Makefile target is missing: Rscript tools/setup.R TARGET
#
# Root on Debian gets built packages from apt. All else comes from CRAN into build/deps.
project_library <- "build/deps"

#' Packages that DESCRIPTION lists
#' @param fields Character. Fields of DESCRIPTION.
#' @return Character. The least versions, named by package.
described <- function(fields) {
  entries <- unlist(strsplit(stats::na.omit(read.dcf("DESCRIPTION", fields)[1, ]), ","))
  versions <- ifelse(grepl(">=", entries), gsub(".*>=|[) ]", "", entries), "0")
  stats::setNames(versions, trimws(sub("[(].*", "", entries)))
}

needs_of <- function(target) {
  imports <- described(c("Imports", "LinkingTo"))
  suggests <- described("Suggests")
  switch(target,
    install = list(packages = imports),
    test = list(packages = c(imports, suggests["testthat"]), wished = suggests, extras = "pandoc"),
    lint = list(
      packages = c(imports, suggests["testthat"], lintr = "3.0.0"),
      programs = c("clang-format", "clang-tidy")
    ),
    check = list(
      packages = c(imports, suggests), programs = c("pandoc", "qpdf"), extras = "ccache"
    ),
    release = list(packages = c(imports, suggests, remotes = "2.4.0"), programs = "pandoc"),
    document = list(packages = c(imports, roxygen2 = "7.2.0")),
    stop("Unknown target: ", target, call. = FALSE)
  )
}

missing_packages <- function(versions) {
  present <- function(name) {
    nzchar(system.file(package = name)) && utils::packageVersion(name) >= versions[[name]]
  }
  Filter(Negate(present), unique(names(versions)))
}

missing_programs <- function(programs) {
  programs[!nzchar(Sys.which(as.character(programs)))]
}

install_from_apt <- function(packages, programs) {
  # Debian's packages serve only Debian's R.
  wanted <- c(if (R.home() == "/usr/lib/R") sprintf("r-cran-%s", tolower(packages)), programs)
  usable <- Sys.info()[["effective_user"]] == "root" && nzchar(Sys.which("apt-get"))
  if (usable && length(wanted) > 0) {
    system2("apt-get", c("update", "-qq"))
    known <- intersect(wanted, system2("apt-cache", "pkgnames", stdout = TRUE))
    options <- c("install", "-qq", "--no-install-recommends")
    system2("apt-get", c(options, known), env = "DEBIAN_FRONTEND=noninteractive")
  }
}

install_from_cran <- function(packages) {
  if (length(packages) > 0) {
    if ("@CRAN@" %in% getOption("repos")) {
      utils::chooseCRANmirror(ind = 1, local.only = TRUE)
    }
    utils::install.packages(packages, project_library, Ncpus = 2)
  }
}

dir.create(project_library, recursive = TRUE, showWarnings = FALSE)
.libPaths(c(project_library, .libPaths()))

# A target stops without its `packages` and `programs`, and does without `wished` and `extras`.
needs <- needs_of(commandArgs(trailingOnly = TRUE)[1])
packages <- c(needs$packages, needs$wished)
install_from_apt(missing_packages(packages), missing_programs(c(needs$programs, needs$extras)))
install_from_cran(missing_packages(packages))

absent <- c(missing_packages(needs$packages), missing_programs(needs$programs))
if (length(absent) > 0) {
  stop("Could not install ", toString(absent), ". Please do so, then try again.", call. = FALSE)
}
