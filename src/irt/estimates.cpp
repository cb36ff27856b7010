#include "irt/estimates.h"

#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

bool is_step(const Item& item, Index k) { return item.family == Family::kPartialCredit && k > 1; }

}  // namespace

Estimates::Estimates(const Design& design, const Sharing& sharing, const Vector& free,
                     const MatrixView& free_covariance)
    : design(design) {
  const Constraints constraints(design, sharing);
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
Vector difficulties(const Item& item, const double* parameters) {
  constexpr double kFlattest = 1e-3;  // A flat item has no difficulty.
  const double slope = std::copysign(std::max(std::abs(parameters[0]), kFlattest), parameters[0]);
  Vector value = Vector::Constant(item.categories, slope);
  for (Index k = 1; k < item.categories; ++k) {
    value[k] = ((is_step(item, k) ? parameters[k - 1] : 0) - parameters[k]) / slope;
  }
  return value;
}

Estimates::Located Estimates::locate(Index item, Index group) const {
  const auto [family, size, offset] = design.items[item];
  const Vector value = difficulties(design.items[item], &estimate(offset, group));
  Matrix jacobian = Matrix::Identity(size, size);
  for (Index k = 1; k < size; ++k) {
    jacobian(k, 0) = -value[k] / value[0];
    jacobian(k, k) = -1 / value[0];
    if (is_step(design.items[item], k)) jacobian(k, k - 1) = 1 / value[0];
  }
  const auto own = covariance[group].block(offset, offset, size, size);
  return {value, outer(outer(jacobian, own), jacobian)};
}

}  // namespace difkit
