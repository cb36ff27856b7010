#include "bridge/runtime.h"
// [[Rcpp::export(rng = false)]]
int core_threads(const Rcpp::List& runtime) { return difkit::bridge::make_executor(runtime).threads(); }
