#pragma once

#include <functional>
#include <string>

#include "dif/curves.h"
#include "irt/condense.h"
#include "irt/density.h"
#include "numeric/executor.h"

namespace difkit {

// The groups whose items are compared. They are the same if a covariate is in question.
struct Sides {
  Index reference;
  Index focal;
};

// Each column is a draw: of the two sides' columns of a Calibration, and of all the covariates'.
struct PairDraws {
  Sides sides;
  Eigen::Map<const Matrix> reference;
  Eigen::Map<const Matrix> focal;
  Eigen::Map<const Matrix> effects;
};

// The test as it would work for the reference and as it does for a focal person, at the same trait
// levels.
class Comparison {
 public:
  Comparison(const Design& design, const Scoring& scoring, const Grid& grid, Sides sides);

  // Takes one draw for one of measure_each()'s people. The trait is the focal side's.
  void load(const PairDraws& draws, Index draw, const VectorView& person);

  // Each of these moves both tests to new trait levels. The last two also weigh the levels.
  void evaluate_at(const Vector& theta, bool evenly_spaced = false);
  void evaluate_over_focal_group();
  void evaluate_over_fixed_range();

  const Design& design() const { return design_; }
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
  bool over_focal_group_ = false;  // So that several measures share one evaluation.
  TestCurves reference_;
  TestCurves focal_;
  Vector reference_column_;
  Vector focal_column_;
  Vector theta_;
  Vector weights_;
  Vector shape_;    // Of the last density,
  Vector density_;  // and its weights.
};

struct Measure {
  std::vector<std::string> parts;  // The names of its values, or of equally long runs of them.
  std::function<Vector(Comparison&)> of_person;
  std::function<Vector(const Vector&)> of_mean;  // Empty if the people's mean is the result.
};

// Applies each measure to each draw, which gets a column of that measure's matrix. Each of `people`
// has their own covariates, and then those to which the items respond on the reference's side.
std::vector<Matrix> measure_each(const Design& design, const Scoring& scoring,
                                 const PairDraws& draws, const WeightedPoints& people,
                                 const Grid& grid, const std::vector<Measure>& measures,
                                 Executor& executor);

}  // namespace difkit
