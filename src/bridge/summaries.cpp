#include <Rcpp.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "bridge/require.h"

namespace {

// Of the finite values.
double standard_deviation(const std::vector<double>& values) {
  double count = 0;
  double sum = 0;
  for (const double value : values) {
    count += std::isfinite(value) ? 1 : 0;
    sum += std::isfinite(value) ? value : 0;
  }
  double squares = 0;
  for (const double value : values) {
    squares += std::isfinite(value) ? std::pow(value - sum / count, 2) : 0;
  }
  return count > 1 ? std::sqrt(squares / (count - 1)) : NA_REAL;
}

// How many values lie at 0 or beyond it, on the side that has fewer.
double count_beyond_zero(const std::vector<double>& values) {
  const auto below = std::count_if(values.begin(), values.end(), [](double v) { return v <= 0; });
  const auto above = std::count_if(values.begin(), values.end(), [](double v) { return v >= 0; });
  return static_cast<double>(std::min(below, above));
}

}  // namespace

// For each row of draws: its `sd`, its count `beyond_zero`, and in `ranked` its values of the given
// ranks, which count from 1. All are NA for a row that holds an NA.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_row_summaries(const Rcpp::NumericMatrix& x, const Rcpp::IntegerVector& ranks) {
  const int rows = x.nrow();
  const int columns = x.ncol();
  difkit::bridge::require(difkit::bridge::all_within(ranks, 1, columns), "There is no such rank.");
  Rcpp::NumericVector sd(rows, NA_REAL);
  Rcpp::NumericVector beyond_zero(rows, NA_REAL);
  Rcpp::NumericMatrix ranked(rows, static_cast<int>(ranks.size()));
  ranked.fill(NA_REAL);
  std::vector<double> values(columns);
  for (int row = 0; row < rows; ++row) {
    for (int c = 0; c < columns; ++c) values[c] = x(row, c);
    if (std::any_of(values.begin(), values.end(), [](double v) { return std::isnan(v); })) continue;
    sd[row] = standard_deviation(values);
    beyond_zero[row] = count_beyond_zero(values);
    for (int k = 0; k < ranks.size(); ++k) {
      std::nth_element(values.begin(), values.begin() + (ranks[k] - 1), values.end());
      ranked(row, k) = values[ranks[k] - 1];
    }
  }
  return Rcpp::List::create(Rcpp::_["sd"] = sd, Rcpp::_["beyond_zero"] = beyond_zero,
                            Rcpp::_["ranked"] = ranked);
}
