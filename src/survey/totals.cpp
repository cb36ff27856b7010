#include "survey/totals.h"

#include <cmath>
#include <limits>

#include "numeric/cholesky.h"

namespace difkit::survey {

Totals::Totals(const Sampling& sampling, Index size)
    : sampling_(sampling),
      by_cluster_(Matrix::Zero(size, static_cast<Index>(sampling.stratum.size()))),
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
  if (!sampling_.has_clusters()) return products_;
  const std::vector<int>& stratum = sampling_.stratum;
  Matrix sums = Matrix::Zero(by_cluster_.rows(), static_cast<Index>(sampling_.scale.size()));
  std::vector<double> sizes(sampling_.scale.size());
  for (Index c = 0; c < by_cluster_.cols(); ++c) {
    sums.col(stratum[c]) += by_cluster_.col(c);
    ++sizes[stratum[c]];
  }
  Matrix deviations(by_cluster_.rows(), by_cluster_.cols());
  for (Index c = 0; c < by_cluster_.cols(); ++c) {
    const int h = stratum[c];
    deviations.col(c) =
        std::sqrt(sampling_.scale[h]) * (by_cluster_.col(c) - sums.col(h) / sizes[h]);
  }
  return gram(deviations);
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
