#include "irt/covariance.h"

namespace difkit {

Matrix design_covariance(const ParameterMap& map, const std::vector<GroupTerms>& groups,
                         const MatrixView& directions, Executor& executor) {
  Matrix total = Matrix::Zero(directions.cols(), directions.cols());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const Matrix movements = map.movements(static_cast<Index>(g), directions);
    total += sandwich(movements, groups[g].score_variance, executor);
  }
  return total;
}

}  // namespace difkit
