#pragma once

#include <cstddef>
#include <vector>

#include "numeric/matrix.h"

namespace difkit::survey {

// How the clusters were drawn. It is empty if people were.
struct Strata {
  std::vector<int> stratum;   // Of each cluster, also those with no one in the analysis.
  std::vector<double> scale;  // Of each stratum's sum of squares.

  Index clusters() const { return static_cast<Index>(stratum.size()); }

  // Of the sum of `totals`, which has a column per cluster.
  Matrix covariance(Matrix totals) const;

  bool has_clusters() const { return !stratum.empty(); }
};

// How the rows were drawn.
struct Sampling : Strata {
  std::vector<double> weight, squared_weight;  // Each summed over a row's people.
  std::vector<int> cluster;                    // Of each row, from 0.
};

// Weighted totals of some scores, for their design-based covariance. With each person's influence
// on some estimates as the scores, that is the covariance of the estimates.
class Totals {
 public:
  Totals(const Sampling& sampling, Index size);

  // `scores` are those of each person in the row. A row is added at most once.
  void add(std::size_t row, const double* scores);

  Matrix covariance() const;

 private:
  const Sampling& sampling_;
  Matrix by_cluster_;
  Matrix products_;  // Of the people who were drawn alone.
};

// The variance of the weighted mean of the `values` that are not NaN, one per row. NaN if none is.
double variance_of_mean(const Sampling& sampling, const std::vector<double>& values);

// A statistic that is roughly chi-square, on degrees of freedom that need not be whole.
struct ChiSquare {
  double value, df;
};

// Rao and Scott's second-order correction of a weighted likelihood ratio. The two matrices are
// covariances of the tested parameters; only the model's is inverted.
ChiSquare rao_scott(double ratio, const Matrix& by_model, const Matrix& by_design);

}  // namespace difkit::survey
