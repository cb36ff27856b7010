#include "numeric/matrix.h"

namespace difkit {

Matrix inner(const MatrixView& x, const MatrixView& y) { return x.transpose() * y; }

Matrix outer(const MatrixView& x, const MatrixView& y) { return x * y.transpose(); }

Matrix gram(const MatrixView& x) {
  Matrix lower = Matrix::Zero(x.rows(), x.rows());
  lower.selfadjointView<Eigen::Lower>().rankUpdate(x);
  return lower.selfadjointView<Eigen::Lower>();
}

Matrix submatrix(const Matrix& x, const std::vector<Index>& keep) {
  const auto size = static_cast<Index>(keep.size());
  return Matrix::NullaryExpr(size, size, [&](Index i, Index j) { return x(keep[i], keep[j]); });
}

}  // namespace difkit
