#include "bridge/design_tests.h"

#include <cmath>

#include "bridge/sampling.h"

using namespace difkit;

namespace {

double rao_scott(double statistic, const Matrix& naive, const Matrix& sandwich, double df,
                 double freedom) {
  survey::ChiSquare test = survey::rao_scott(statistic, naive, sandwich);
  test.df *= df / static_cast<double>(naive.rows());
  return bridge::plain_chi_square(test, df, freedom).value;
}

}  // namespace

namespace difkit::bridge {

// With few clusters, even one item's design covariance is too noisy to invert.
ItemStatistic lord_statistic(const Estimates& fits, const Rcpp::List& separate) {
  const double freedom = design_freedom(separate);
  if (std::isinf(freedom)) {
    return [&fits](Index item, const std::vector<Link>& links) {
      return wald_statistic(item_gaps(fits, item, links));
    };
  }
  return [&fits, freedom, naive = as_naive_estimates(fits.design, separate)](
             Index item, const std::vector<Link>& links) {
    const Linked gaps = item_gaps(naive, item, links);
    return rao_scott(wald_statistic(gaps), gaps.covariance, item_gaps(fits, item, links).covariance,
                     static_cast<double>(gaps.value.size()), freedom);
  };
}

}  // namespace difkit::bridge

// A statistic that takes people to be independent, as a chi-square on `df` degrees of freedom. It
// is a sum of chi-squares weighted by the design effects, which Satterthwaite's approximation
// matches in mean and variance, and it gets an F reference on the design's `freedom`. `naive` and
// `sandwich` are two covariances of the contrasts that are tested, which stand for all `df`.
// [[Rcpp::export(rng = false)]]
double core_rao_scott(double statistic, const Rcpp::NumericMatrix& naive,
                      const Rcpp::NumericMatrix& sandwich, double df, double freedom) {
  const Index size = naive.nrow();
  return rao_scott(statistic, bridge::view_matrix(naive, size, size),
                   bridge::view_matrix(sandwich, size, size), df, freedom);
}
