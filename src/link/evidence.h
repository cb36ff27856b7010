#pragma once

#include "link/estimates.h"
#include "numeric/random.h"

namespace difkit {

// A log-likelihood that is quadratic in the correction.
struct Quadratic {
  double constant = 0;
  Correction slope;
  Correction curvature;
  double cross = 0;

  double operator()(double stretch, double shift) const {
    return constant + stretch * (slope.stretch - stretch * curvature.stretch / 2 - shift * cross) +
           shift * (slope.shift - shift * curvature.shift / 2);
  }

  void operator+=(const Quadratic& other);

  // The same for an item whose shift is `offset` more than the correction's.
  Quadratic moved(double offset) const;

  // With a normal offset of mean 0 integrated out, and over the root of `determinant`.
  Quadratic widened(double variance, double determinant = 1) const;

  // A draw of that offset.
  double draw_offset(double variance, Correction at, RandomStream& random) const;
};

// The prior SDs of an item's difference: that of its shift, and a factor on those of its slope and
// its single thresholds.
struct Scales {
  double shift;
  double detail;
};

// What the data say of one item, if its true difference is normal. The estimate's covariance and
// the details' are diagonalised together, once.
class Evidence {
 public:
  // `details` has the SDs at a factor of 1, and no shift.
  Evidence(const Contrast& contrast, const ContrastEstimate& estimate, Spread details);

  // The likelihood of the correction. A lean of the item adds to the shift.
  Quadratic likelihood(Scales scales) const;

  // A draw of the true difference, in an item that leans by `lean`.
  Vector draw(Scales scales, Correction correction, double lean, RandomStream& random) const;

 private:
  Quadratic given_shift(double detail, double& determinant) const;

  Vector lean_;      // The difference that a lean of 1 makes.
  Matrix rotation_;  // From whitened rows to diagonal ones.
  Matrix restore_;   // From diagonal rows to the contrast's.
  // In diagonal rows:
  Vector estimate_;
  Vector stretch_;
  Vector shift_;
  Vector prior_variance_;
};

}  // namespace difkit
