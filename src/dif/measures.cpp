#include "dif/measures.h"

#include <algorithm>
#include <cmath>

namespace difkit {
namespace {

bool crosses_in_centre(const Vector& difference, const Vector& weights) {
  constexpr double kTail = 0.025;
  constexpr double kRounding = 1e-10;
  bool above = false;
  bool below = false;
  double share = 0;
  for (Index q = 0; q < weights.size() && share <= 1 - kTail; ++q) {
    share += weights[q];
    if (share < kTail) continue;
    above = above || difference[q] > kRounding;
    below = below || difference[q] < -kRounding;
  }
  return above && below;
}

double variance(const Vector& curve, const Vector& weights) {
  return (curve.array() - curve.dot(weights)).square().matrix().dot(weights);
}

// Where the expected total first rises through the cut-off. `expected` is its value at `theta`.
// The bracket is narrowed by false position (Anderson-Bjorck), which moves `curves` to other
// levels.
double trait_at(TestCurves& curves, const Calibration& calibration, const Vector& theta,
                const Vector& expected, double cutoff) {
  Index q = 0;
  while (q + 1 < theta.size() && !(expected[q] < cutoff && expected[q + 1] >= cutoff)) ++q;
  if (q + 1 == theta.size()) return expected[q] < cutoff ? HUGE_VAL : -HUGE_VAL;
  double far = theta[q];
  double far_gap = expected[q] - cutoff;
  Vector near = theta.segment(q + 1, 1);
  double near_gap = expected[q + 1] - cutoff;
  for (int step = 0; step < 50 && std::abs(near_gap) > 1e-9; ++step) {
    const double previous = near[0];
    near[0] -= near_gap * (near[0] - far) / (near_gap - far_gap);
    curves.evaluate(calibration, near);
    const double gap = curves.expected_total()[0] - cutoff;
    if (gap * near_gap < 0) {
      far = previous;
      far_gap = near_gap;
    } else {
      far_gap *= gap / near_gap < 1 ? 1 - gap / near_gap : 0.5;
    }
    near_gap = gap;
  }
  return near[0];
}

// The mean of a curve under the weights, or 0 if nobody has any weight.
double weighted_mean(const Vector& curve, const Vector& weights) {
  return weights.sum() > 0 ? curve.dot(weights) / weights.sum() : 0;
}

}  // namespace

Vector test_functioning(Comparison& comparison, bool over_focal_group) {
  if (over_focal_group) {
    comparison.evaluate_over_focal_group();
  } else {
    comparison.evaluate_over_fixed_range();
  }
  const Vector difference = comparison.difference();
  return Eigen::Vector2d(difference.dot(comparison.weights()), comparison.mean_size(difference));
}

Vector difference_at(Comparison& comparison, const Vector& theta) {
  comparison.evaluate_at(theta);
  return comparison.difference();
}

Vector item_effects(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const Vector& weights = comparison.weights();
  Vector result(4 * comparison.design().item_count());
  for (Index j = 0; j < comparison.design().item_count(); ++j) {
    const Vector reference = comparison.reference().expected_item(j);
    const Vector focal = comparison.focal().expected_item(j);
    const Vector difference = reference - focal;
    const double mean = difference.dot(weights);
    const double sd = std::sqrt((variance(reference, weights) + variance(focal, weights)) / 2);
    result.segment(4 * j, 4) << mean, comparison.mean_size(difference), sd > 1e-8 ? mean / sd : 0,
        crosses_in_centre(difference, weights) ? 1 : 0;
  }
  return result;
}

Vector referral_gaps(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const Matrix difference =
      comparison.reference().score_distribution() - comparison.focal().score_distribution();
  Vector gaps = inner(difference, comparison.weights());
  for (Index s = gaps.size() - 1; s > 0; --s) gaps[s - 1] += gaps[s];
  return gaps.tail(gaps.size() - 1);
}

Vector cutoff_terms(Comparison& comparison, double cutoff) {
  comparison.evaluate_over_focal_group();
  const Vector theta = comparison.theta();
  const Vector weights = comparison.weights();
  const auto positive = [&](const TestCurves& curves) -> Vector {
    const Matrix distribution = curves.score_distribution();
    const Index passing = distribution.cols() - static_cast<Index>(std::ceil(cutoff));
    return distribution.rightCols(std::max<Index>(passing, 0)).rowwise().sum();
  };
  const auto level = [&](TestCurves& curves) {
    return trait_at(curves, comparison.calibration(), theta, curves.expected_total(), cutoff);
  };
  const Vector gap = positive(comparison.reference()) - positive(comparison.focal());
  const Eigen::Vector2d levels(level(comparison.reference()), level(comparison.focal()));
  const Vector difference =
      difference_at(comparison, levels.cwiseMax(theta[0]).cwiseMin(theta[theta.size() - 1]));

  // The node whose cell holds the threshold is split between the two sides.
  const Vector past = ((theta.array() - levels[0]) / (theta[1] - theta[0]) + 0.5).max(0).min(1);
  const Vector above = past.cwiseProduct(weights);
  Vector result(7);
  result << levels, difference, gap.dot(weights), weighted_mean(gap, above),
      -weighted_mean(gap, weights - above);
  return result;
}

}  // namespace difkit
