#include "irt/estimates.h"

namespace difkit {

Estimates::Estimates(const Design& design, const Sharing& sharing, const Vector& free,
                     const Eigen::Map<const Matrix>& covariance)
    : design(design),
      map_(design, sharing),
      estimate_(map_.expand(free)),
      covariance_(covariance) {}

Matrix Estimates::covariance(Index item, Index group, Index other) const {
  const Item& own = design.items[item];
  const auto entry = [&](Index row, Index column) {
    const int left = map_.index()(own.rows[row], group);
    const int right = map_.index()(own.rows[column], other);
    const bool fixed = left == ParameterMap::kFixed || right == ParameterMap::kFixed;
    return fixed ? 0 : covariance_(left, right);
  };
  const auto jacobian = [&](Index g) {
    return own.model->located_jacobian(&estimate_(own.slope_row(), g));
  };
  const Matrix plain = Matrix::NullaryExpr(own.model->size(), own.model->size(), entry);
  return outer(jacobian(group), outer(jacobian(other), plain));
}

Vector Estimates::locate(Index item, Index group) const {
  const Item& own = design.items[item];
  return own.model->located(&estimate_(own.slope_row(), group)).head(own.categories());
}

}  // namespace difkit
