#include "survey/totals.h"

#include <cmath>
#include <limits>

#include "numeric/cholesky.h"

namespace difkit::survey {

Matrix Strata::covariance(Matrix totals) const {
  Matrix sums = Matrix::Zero(totals.rows(), static_cast<Index>(scale.size()));
  std::vector<double> sizes(scale.size());
  for (Index c = 0; c < totals.cols(); ++c) {
    sums.col(stratum[c]) += totals.col(c);
    ++sizes[stratum[c]];
  }
  for (Index c = 0; c < totals.cols(); ++c) {
    const int h = stratum[c];
    totals.col(c) = std::sqrt(scale[h]) * (totals.col(c) - sums.col(h) / sizes[h]);
  }
  return gram(totals);
}

Totals::Totals(const Sampling& sampling, Index size)
    : sampling_(sampling),
      by_cluster_(Matrix::Zero(size, sampling.clusters())),
      products_(Matrix::Zero(size, size)) {}

void Totals::add(std::size_t row, const double* scores) {
  for (Index a = 0; a < products_.rows(); ++a) {
    if (sampling_.has_clusters()) {
      by_cluster_(a, sampling_.cluster[row]) += sampling_.weight[row] * scores[a];
      continue;
    }
    for (Index b = 0; b < products_.rows(); ++b) {
      products_(b, a) += sampling_.squared_weight[row] * scores[a] * scores[b];
    }
  }
}

Matrix Totals::covariance() const {
  return sampling_.has_clusters() ? sampling_.covariance(by_cluster_) : products_;
}

double variance_of_mean(const Sampling& sampling, const std::vector<double>& values) {
  double weight = 0, sum = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(values[row])) continue;
    weight += sampling.weight[row];
    sum += sampling.weight[row] * values[row];
  }
  if (weight == 0) return std::numeric_limits<double>::quiet_NaN();
  Totals totals(sampling, 1);
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double deviation = values[row] - sum / weight;
    if (!std::isnan(deviation)) totals.add(row, &deviation);
  }
  return totals.covariance()(0, 0) / (weight * weight);
}

ChiSquare rao_scott(double ratio, const Matrix& by_model, const Matrix& by_design) {
  const Matrix effects = Cholesky(by_model).solve_all(by_design);
  const double sum = effects.trace();
  const double squares = effects.cwiseProduct(effects.transpose()).sum();
  return {ratio * sum / squares, sum * sum / squares};
}

}  // namespace difkit::survey
