#include "dimension/components.h"

#include <Eigen/Eigenvalues>

namespace difkit::dimension {
namespace {

using Eigen::MatrixXd;
using Spectrum = Eigen::SelfAdjointEigenSolver<MatrixXd>;

constexpr double kLeastEigenvalue = 1e-8;

MatrixXd as_matrix(const std::vector<double>& cells, std::size_t items) {
  return MatrixXd::Map(cells.data(), items, items);
}

MatrixXd standardise(const MatrixXd& covariances) {
  const Eigen::VectorXd scale = covariances.diagonal().cwiseSqrt().cwiseInverse();
  return scale.asDiagonal() * covariances * scale.asDiagonal();
}

// Raises the eigenvalues that are not positive, and restores the unit diagonal.
MatrixXd smooth(const Spectrum& spectrum) {
  const MatrixXd& vectors = spectrum.eigenvectors();
  const MatrixXd scaled = vectors * spectrum.eigenvalues().cwiseMax(kLeastEigenvalue).asDiagonal();
  return standardise(scaled * vectors.transpose());
}

}  // namespace

std::vector<double> eigenvalues(const std::vector<double>& correlations, std::size_t items) {
  const Spectrum spectrum(as_matrix(correlations, items), Eigen::EigenvaluesOnly);
  const Eigen::VectorXd values = spectrum.eigenvalues().reverse();
  return {values.data(), values.data() + items};
}

std::vector<double> average_partials(const std::vector<double>& correlations, std::size_t items,
                                     Executor& executor) {
  Spectrum spectrum(as_matrix(correlations, items));
  if (spectrum.eigenvalues()(0) < kLeastEigenvalue) spectrum.compute(smooth(spectrum));
  const auto size = static_cast<Eigen::Index>(items);
  std::vector<double> result(items - 1);
  // Adding components from the smallest up avoids the cancellation of taking them away.
  MatrixXd residual = MatrixXd::Zero(size, size);
  for (Eigen::Index kept = 1; kept < size; ++kept) {
    executor.checkpoint();
    const Eigen::VectorXd vector = spectrum.eigenvectors().col(kept - 1);
    residual.noalias() += (spectrum.eigenvalues()(kept - 1) * vector) * vector.transpose();
    const bool defined = residual.diagonal().minCoeff() > 1e-14;
    const double squares = defined ? standardise(residual).squaredNorm() : size * size;
    result[size - 1 - kept] = (squares - size) / (size * (size - 1));
  }
  return result;
}

}  // namespace difkit::dimension
