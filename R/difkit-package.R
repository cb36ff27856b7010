#' @section Options:
#' `options(difkit.threads = )` sets the number of threads (default 2). Results follow [set.seed()]
#' and do not depend on the number of threads.
#' @keywords internal
#' @useDynLib difkit, .registration = TRUE
#' @importFrom Rcpp sourceCpp
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

# ggplot2 supplies this pronoun inside aes(). Importing it would load rlang with difkit.
utils::globalVariables(".data")
