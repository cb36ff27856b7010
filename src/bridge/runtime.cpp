#include "bridge/runtime.h"

namespace difkit::bridge {

Executor make_executor(const Rcpp::List& runtime) {
  const Rcpp::Function progress = runtime["progress"];
  return Executor(Rcpp::as<int>(runtime["threads"]), [progress](double share) {
    Rcpp::checkUserInterrupt();
    progress(share);
  });
}

}  // namespace difkit::bridge
