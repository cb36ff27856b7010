#include "numeric/cholesky.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <stdexcept>

namespace difkit {
namespace {

constexpr Index kPanel = 128;            // Columns between two checks for an interrupt.
constexpr double kSmallestPivot = 1e-9;  // As a share of its diagonal entry.

}  // namespace

Cholesky::Cholesky(const Matrix& x, Executor* executor) {
  for (double damping = 0; !factor(x, damping, executor); damping = std::max(4 * damping, 4e-3)) {
    if (damping > 1e30) throw std::runtime_error("A matrix has entries that are not finite.");
    damped_ = true;
  }
}

Cholesky Cholesky::of_covariance(Matrix x, Executor* executor) {
  x.diagonal() *= 1 + 10 * kSmallestPivot;
  return Cholesky(x, executor);
}

bool Cholesky::factor(const Matrix& x, double damping, Executor* executor) {
  const Index size = x.rows();
  if (size == 0) return true;
  const Vector diagonal = x.diagonal().cwiseAbs();
  lower_ = x;
  lower_.diagonal().array() += damping * (diagonal.array() + 1e-6 * diagonal.mean() + 1e-12);
  for (Index first = 0; first < size; first += kPanel) {
    if (executor != nullptr) executor->checkpoint();
    const Index width = std::min(kPanel, size - first);
    const Index rest = size - first - width;
    Eigen::Ref<Matrix> corner = lower_.block(first, first, width, width);
    const Eigen::LLT<Eigen::Ref<Matrix>> in_place(corner);
    if (in_place.info() != Eigen::Success) return false;
    if (rest == 0) break;
    auto below = lower_.block(first + width, first, rest, width);
    in_place.matrixU().solveInPlace<Eigen::OnTheRight>(below);
    lower_.bottomRightCorner(rest, rest).selfadjointView<Eigen::Lower>().rankUpdate(below, -1);
  }
  return (lower_.diagonal().array().square() > kSmallestPivot * diagonal.array()).all();
}

Vector Cholesky::solve(const Vector& b) const {
  const auto lower = lower_.triangularView<Eigen::Lower>();
  return lower.transpose().solve(lower.solve(b));
}

Matrix Cholesky::solve_all(const Matrix& b) const {
  const auto lower = lower_.triangularView<Eigen::Lower>();
  return lower.transpose().solve(lower.solve(b));
}

Matrix Cholesky::inverse(Executor* executor) const {
  const Index size = lower_.rows();
  Matrix result = Matrix::Identity(size, size);
  // A panel's rows from the diagonal down depend on the trailing block of the factor alone.
  for (Index first = 0; first < size; first += kPanel) {
    if (executor != nullptr) executor->checkpoint();
    const Index rest = size - first;
    const auto lower = lower_.bottomRightCorner(rest, rest).triangularView<Eigen::Lower>();
    auto panel = result.block(first, first, rest, std::min(kPanel, rest));
    lower.solveInPlace(panel);
    lower.transpose().solveInPlace(panel);
  }
  return result.selfadjointView<Eigen::Lower>();
}

Vector Cholesky::colour(const Vector& normals) const {
  return lower_.triangularView<Eigen::Lower>() * normals;
}

Matrix Cholesky::whitener() const {
  Matrix result = Matrix::Identity(lower_.rows(), lower_.cols());
  lower_.triangularView<Eigen::Lower>().solveInPlace(result);
  return result;
}

}  // namespace difkit
