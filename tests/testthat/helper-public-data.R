# Public data are not shipped. DIFKIT_DATA names the folder that holds them.
public_data <- function(file) {
  path <- file.path(Sys.getenv("DIFKIT_DATA"), file)
  testthat::skip_if_not(nzchar(Sys.getenv("DIFKIT_DATA")) && file.exists(path), "no public data")
  path
}
