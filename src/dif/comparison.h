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

  // Takes the two groups' columns of a Calibration.
  void load(const VectorView& reference, const VectorView& focal);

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
  bool over_focal_group_ = false;  // So that several measures share one evaluation.
  TestCurves reference_;
  TestCurves focal_;
  Calibration calibration_;
  Vector theta_;
  Vector weights_;
  Vector normal_weights_;
};

using Measure = std::function<Vector(Comparison&)>;

// Draws of two columns of a Calibration: the reference's, and that of the focal `group`.
struct PairDraws {
  Index group;
  Eigen::Map<const Matrix> reference;
  Eigen::Map<const Matrix> focal;
};

// Applies each measure to each draw, which gets a column of that measure's matrix.
std::vector<Matrix> measure_each(const Design& design, const Scoring& scoring,
                                 const PairDraws& draws, Index nodes,
                                 const std::vector<Measure>& measures, Executor& executor);

}  // namespace difkit
