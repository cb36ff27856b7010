#pragma once

#include <vector>

#include "irt/parameter_map.h"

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

// How one item differs: in a focal group from the reference, or over a unit of a covariate. It has
// a row for each parameter that may differ.
struct Contrast {
  Index item;
  Index subscale;
  double slope;  // Pooled.

  // Per row: the free parameter on each side. A covariate's has none on the reference's.
  std::vector<Index> reference;
  std::vector<Index> focal;

  // What the difference of a fair item gains if the focal scale is too narrow by a factor of 2, or
  // too low by 1.
  Vector stretch;
  Vector shift;

  // A column for each independent way of differing: by a shift, by the slope, by each threshold.
  Matrix ways;

  Index size() const { return static_cast<Index>(focal.size()); }
  Vector difference(const Vector& free) const;
  Matrix covariance(Spread spread) const;
};

// For one column of a Calibration, a contrast for each item of `order` that can differ there.
// `pooled` holds the items as the two sides have them together.
std::vector<Contrast> list_contrasts(const Design& design, const ParameterMap& map, Index column,
                                     const std::vector<Index>& order, const Vector& pooled);

}  // namespace difkit
