#include "bridge/sampling.h"

#include <cmath>
#include <limits>
#include <vector>

#include "bridge/require.h"

namespace difkit::bridge {
namespace {

using Numbers = std::vector<double>;

constexpr double kLargest = std::numeric_limits<double>::max();

std::vector<int> from_zero(std::vector<int> places, std::size_t size) {
  require(all_within(places, 1, static_cast<double>(size)), "There is no such cluster or stratum.");
  for (int& place : places) --place;
  return places;
}

}  // namespace

survey::Strata as_strata(const Rcpp::List& design) {
  const auto scale = Rcpp::as<Numbers>(design["scale"]);
  require(all_within(scale, 0, kLargest), "A stratum's scale is out of range.");
  return {from_zero(design["stratum"], scale.size()), scale};
}

survey::Sampling as_sampling(const Rcpp::List& sampling, std::size_t rows) {
  survey::Sampling result{as_strata(sampling), {}, {}, {}};
  result.weight = Rcpp::as<Numbers>(sampling["weight"]);
  result.squared_weight = Rcpp::as<Numbers>(sampling["squared_weight"]);
  result.cluster = from_zero(sampling["cluster"], result.stratum.size());
  require(has_size(result.weight, rows) && has_size(result.squared_weight, rows) &&
              has_size(result.cluster, result.has_clusters() ? rows : 0),
          "The weights or clusters do not match the rows.");
  require(all_within(result.weight, 0, kLargest), "A weight is out of range.");
  return result;
}

survey::ChiSquare plain_chi_square(const survey::ChiSquare& test, double df, double design_df) {
  if (!std::isfinite(test.value)) return {test.value, df};
  const double log_p = R::pf(test.value / test.df, test.df, design_df, 0, 1);
  return {R::qchisq(log_p, df, 0, 1), df};
}

}  // namespace difkit::bridge

// The standard error of each group's weighted mean of `values`, in which NA is no value.
// [[Rcpp::export(rng = false)]]
std::vector<double> core_mean_errors(const std::vector<double>& values,
                                     const std::vector<int>& group, int groups,
                                     const Rcpp::List& sampling) {
  using namespace difkit;
  bridge::require(bridge::has_size(group, values.size()), "The groups do not match the rows.");
  const survey::Sampling drawn = bridge::as_sampling(sampling, values.size());
  std::vector<double> errors, own(values.size());
  for (int g = 1; g <= groups; ++g) {
    for (std::size_t row = 0; row < own.size(); ++row) {
      own[row] = group[row] == g ? values[row] : NA_REAL;
    }
    const double variance = survey::variance_of_mean(drawn, own);
    errors.push_back(std::isnan(variance) ? NA_REAL : std::sqrt(variance));
  }
  return errors;
}
