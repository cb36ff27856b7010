# Regenerates the bindings, NAMESPACE and help pages: Rscript tools/document.R
#
# Rcpp looks for exports only at the top of src/, so it is run on a flat copy of src/bridge/.
flat <- file.path(tempfile(), "difkit")
dir.create(file.path(flat, "src"), recursive = TRUE)
invisible(file.copy(Sys.glob("src/bridge/*.cpp"), file.path(flat, "src")))
writeLines("useDynLib(difkit, .registration = TRUE)", file.path(flat, "NAMESPACE"))
writeLines(c("Package: difkit", "Version: 0", "LinkingTo: Rcpp"), file.path(flat, "DESCRIPTION"))
Rcpp::compileAttributes(flat)
for (file in c("src/RcppExports.cpp", "R/RcppExports.R")) {
  if (file.exists(file.path(flat, file))) {
    writeLines(readLines(file.path(flat, file)), file)
  }
}

# Reading the sources spares a compilation. Imports stay unattached: lavaan's S4 generics would
# hide S3 methods from roxygen2.
load_sources <- function(path) {
  env <- list2env(as.list(asNamespace("generics"))[c("tidy", "glance")], parent = globalenv())
  methods::setPackageName("difkit", env)
  lapply(Sys.glob(file.path(path, "R", "*.R")), sys.source, envir = env, keep.source = TRUE)
  lapply(Sys.glob(file.path(path, "data", "*.rda")), load, envir = env)
  env
}
roxygen2::roxygenise(load_code = load_sources)
