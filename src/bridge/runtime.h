#pragma once

#include <Rcpp/Lightest>

#include "numeric/executor.h"

namespace difkit::bridge {

// Takes the list from R's `core_runtime()`.
Executor make_executor(const Rcpp::List& runtime);

}  // namespace difkit::bridge
