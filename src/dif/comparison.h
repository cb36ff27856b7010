#pragma once

#include <functional>

#include "dif/curves.h"
#include "irt/density.h"
#include "numeric/executor.h"

namespace difkit {

// The reference's test and one focal group's, at the same trait levels.
class Comparison {
 public:
  Comparison(const Design& design, const Scoring& scoring, const Grid& grid, Index focal);

  void load(const double* calibration);

  // Each of these moves both tests to new trait levels. The last two also weigh the levels.
  void evaluate_at(const Vector& theta);
  void evaluate_over_focal_group();
  void evaluate_over_fixed_range();

  const Design& design() const { return design_; }
  const Calibration& calibration() const { return calibration_; }
  const Vector& theta() const { return theta_; }
  const Vector& weights() const { return weights_; }
  TestCurves& reference() { return reference_; }
  TestCurves& focal() { return focal_; }

  // D(theta): the reference's expected total less the focal group's.
  Vector difference() const { return reference_.expected_total() - focal_.expected_total(); }

  // The weighted mean of |curve|, for a smooth curve at the trait levels.
  double mean_size(const Vector& curve) const;

 private:
  const Design& design_;
  const Grid& grid_;
  Index group_;
  TestCurves reference_;
  TestCurves focal_;
  Calibration calibration_;
  Vector theta_;
  Vector weights_;
  Vector normal_weights_;
};

using Measure = std::function<Vector(Comparison&)>;

// Applies a measure to each focal group in each calibration (a column of `calibrations`). The
// result has a column per calibration, with the focal groups' values one after another.
Matrix measure_each(const Design& design, const Scoring& scoring, const MatrixView& calibrations,
                    Index nodes, const Measure& measure, Executor& executor);

}  // namespace difkit
