#include "link/contrast.h"

#include <cmath>

namespace difkit {
namespace {

// A flat item can differ in its log-odds too, though no shift of the trait would move them.
constexpr double kLeastSlope = 0.5;

// The multiples of slope * theta in a row's log-odds, against those of the lowest answer.
double steps(const Contrast& contrast, Index row) {
  const Index k = contrast.category[row];
  return k == 0 ? 0 : contrast.shape.steps(k - contrast.lowest);
}

Contrast new_contrast(const Design& design, const Constraints& constraints, Index j,
                      const Vector& pooled) {
  const Item& item = design.items[j];
  Contrast contrast{j, {}, {}, {}, {}, {}, {}, item, constraints.lowest(j, 0), pooled[item.offset]};
  for (Index k = design.first_tested(); k < item.categories; ++k) {
    if (!constraints.is_free(item.offset + k, 0)) continue;
    contrast.reference.push_back(constraints.index()(item.offset + k, 0));
    contrast.focal.push_back(constraints.index()(item.offset + k, 1));
    contrast.category.push_back(k);
  }
  const bool raised = item.family == Family::kPartialCredit && contrast.lowest > 0;
  const double origin = raised ? pooled[item.offset + contrast.lowest] : 0;
  const auto by_row = [&](const auto& entry) {
    return Vector::NullaryExpr(contrast.size(), entry);
  };
  contrast.stretch =
      by_row([&](Index r) { return contrast.category[r] == 0 ? contrast.slope : 0; });
  contrast.shift = by_row([&](Index r) { return steps(contrast, r) * contrast.slope; });
  contrast.pooled = by_row([&](Index r) {
    return pooled[item.offset + contrast.category[r]] - (contrast.category[r] > 0 ? origin : 0);
  });
  return contrast;
}

}  // namespace

Vector Contrast::difference(const Vector& free) const {
  return Vector::NullaryExpr(size(), [&](Index r) { return free[focal[r]] - free[reference[r]]; });
}

// A column for each independent way of differing. In the partial credit model, one threshold moves
// every intercept from its own upward.
Matrix Contrast::covariance(Spread spread) const {
  const double unit = std::copysign(std::hypot(slope, kLeastSlope), slope);
  Matrix ways = Matrix::Zero(size(), size() + 2);
  for (Index r = 0; r < size(); ++r) {
    ways(r, 0) = spread.shift * unit * steps(*this, r);
    ways(r, 1) = spread.slope * (category[r] == 0 ? unit : pooled[r]);
    for (Index c = shape.family == Family::kGraded ? r : 0; c <= r; ++c) {
      if (category[c] > 0) ways(r, c + 2) = spread.threshold * unit;
    }
  }
  return gram(ways);
}

std::vector<Contrast> list_contrasts(const Design& design, const Constraints& constraints,
                                     const std::vector<Index>& order, const Vector& pooled) {
  std::vector<Contrast> contrasts;
  for (const Index j : order) {
    if (!design.modelled[0][j] || !design.modelled[1][j]) continue;
    Contrast contrast = new_contrast(design, constraints, j, pooled);
    if (contrast.size() > 0) contrasts.push_back(std::move(contrast));
  }
  return contrasts;
}

}  // namespace difkit
