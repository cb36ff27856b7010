#include "bridge/runtime.h"

#include "bridge/require.h"

namespace difkit::bridge {

Executor make_executor(const Rcpp::List& runtime) {
  const Rcpp::Function progress = runtime["progress"];
  const int threads = runtime["threads"];
  require(threads >= 1, "There must be a thread.");
  return Executor(threads, [progress](double share) {
    Rcpp::checkUserInterrupt();
    progress(share);
  });
}

}  // namespace difkit::bridge
