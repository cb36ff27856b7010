#pragma once

#include <vector>

#include "irt/constraints.h"

namespace difkit {

// A correction to the working scale: its level t is really shift + (1 + stretch) * t.
struct Correction {
  double stretch = 0;
  double shift = 0;
};

// Its prior, which keeps the posterior proper when the items say nothing of the link.
constexpr Correction kCorrectionSd{1, 3};

inline Vector correction_precision() {
  return Eigen::Vector2d(kCorrectionSd.stretch, kCorrectionSd.shift).cwiseAbs2().cwiseInverse();
}

// The SDs of the three ways in which an item can differ between two groups.
struct Spread {
  double shift;      // Of all its difficulties together, in trait SDs.
  double slope;      // Relative to the slope, with the difficulties unchanged.
  double threshold;  // Of each difficulty on its own, in trait SDs.
};

// How one item's parameters differ between two groups, focal minus reference. It has a row for each
// parameter that may differ.
struct Contrast {
  Index item;
  std::vector<Index> reference;  // Per row: the free parameter of each group.
  std::vector<Index> focal;

  // What the difference of a fair item gains if the focal group's scale is too narrow by a factor
  // of 2, or too low by 1.
  Vector stretch;
  Vector shift;

  // Per row: the row's intercept k, or 0 for the slope; and its value, pooled over the groups.
  std::vector<Index> category;
  Vector pooled;
  Item shape;
  Index lowest;
  double slope;

  Index size() const { return static_cast<Index>(focal.size()); }
  Vector difference(const Vector& free) const;
  Matrix covariance(Spread spread) const;
};

// A contrast for each item of `order` that both groups have. `pooled` is a column of a Calibration.
std::vector<Contrast> list_contrasts(const Design& design, const Constraints& constraints,
                                     const std::vector<Index>& order, const Vector& pooled);

}  // namespace difkit
