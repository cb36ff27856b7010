#pragma once

#include <Eigen/Core>
#include <vector>

#include "numeric/executor.h"

namespace difkit {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using MatrixView = Eigen::Ref<const Matrix>;
using VectorView = Eigen::Ref<const Vector>;

// x'y and xy'. They are compiled once, since Eigen's products are slow to compile and large.
Matrix inner(const MatrixView& x, const MatrixView& y);
Matrix outer(const MatrixView& x, const MatrixView& y);

// xx', in half the time of outer(x, x).
Matrix gram(const MatrixView& x);

// bread' * filling * bread, for a symmetric filling.
Matrix sandwich(const Matrix& bread, const Matrix& filling, Executor& executor);

// The rows and columns `keep` of a square matrix.
Matrix submatrix(const Matrix& x, const std::vector<Index>& keep);

}  // namespace difkit
