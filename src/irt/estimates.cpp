#include "irt/estimates.h"

#include <algorithm>
#include <cmath>

namespace difkit {

Estimates::Estimates(const Design& design, const ItemSet& anchors, const Vector& free,
                     const MatrixView& free_covariance)
    : design(design) {
  const Constraints constraints(design, anchors);
  estimate = constraints.expand(free);
  for (Index g = 0; g < design.group_count(); ++g) {
    const auto index = constraints.index().col(g);
    const auto entry = [&](Index row, Index column) {
      const bool fixed = index[row] == Constraints::kFixed || index[column] == Constraints::kFixed;
      return fixed ? 0 : free_covariance(index[row], index[column]);
    };
    covariance.emplace_back(Matrix::NullaryExpr(design.shape_row(), design.shape_row(), entry));
  }
}

// Difficulty k is -d[k] / a in the graded model, and (d[k - 1] - d[k]) / a in the partial credit.
Estimates::Located Estimates::locate(Index item, Index group) const {
  constexpr double kFlattest = 1e-3;  // A flat item has no difficulty.
  const auto [family, size, offset] = design.items[item];
  const auto parameters = estimate.col(group).segment(offset, size);
  const double slope = std::copysign(std::max(std::abs(parameters[0]), kFlattest), parameters[0]);
  Vector value = Vector::Constant(size, slope);
  Matrix jacobian = Matrix::Identity(size, size);
  for (Index k = 1; k < size; ++k) {
    const bool is_step = family == Family::kPartialCredit && k > 1;
    value[k] = ((is_step ? parameters[k - 1] : 0) - parameters[k]) / slope;
    jacobian(k, 0) = -value[k] / slope;
    jacobian(k, k) = -1 / slope;
    if (is_step) jacobian(k, k - 1) = 1 / slope;
  }
  const auto own = covariance[group].block(offset, offset, size, size);
  return {value, outer(outer(jacobian, own), jacobian)};
}

}  // namespace difkit
