#include "numeric/matrix.h"

#include <algorithm>

namespace difkit {

Matrix inner(const MatrixView& x, const MatrixView& y) { return x.transpose() * y; }

Matrix outer(const MatrixView& x, const MatrixView& y) { return x * y.transpose(); }

Matrix gram(const MatrixView& x) {
  Matrix lower = Matrix::Zero(x.rows(), x.rows());
  if (x.size() > 0) lower.selfadjointView<Eigen::Lower>().rankUpdate(x);
  return lower.selfadjointView<Eigen::Lower>();
}

// In panels, so that a large product can be interrupted.
Matrix sandwich(const Matrix& bread, const Matrix& filling, Executor& executor) {
  constexpr Index kPanel = 64;
  Matrix result(bread.cols(), bread.cols());
  executor.for_each((bread.cols() + kPanel - 1) / kPanel, [&](std::size_t panel) {
    const Index first = static_cast<Index>(panel) * kPanel;
    const Index width = std::min(kPanel, bread.cols() - first);
    result.middleCols(first, width) = inner(bread, inner(filling, bread.middleCols(first, width)));
  });
  return result;
}

Matrix submatrix(const Matrix& x, const std::vector<Index>& keep) {
  const auto size = static_cast<Index>(keep.size());
  return Matrix::NullaryExpr(size, size, [&](Index i, Index j) { return x(keep[i], keep[j]); });
}

}  // namespace difkit
