#pragma once

#include <vector>

#include "bridge/convert.h"
#include "dif/comparison.h"

// Reading the list from R's `measure_job()`.

namespace difkit::bridge {

Scoring total_scoring(const Design& design, const Rcpp::List& model);
PairDraws as_pair_draws(const Design& design, const Rcpp::List& job);
WeightedPoints as_points(const Rcpp::List& people, Index size);
Rcpp::NumericMatrix measure_draws(const Rcpp::List& job, const std::vector<Measure>& measures);

}  // namespace difkit::bridge
