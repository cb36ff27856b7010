#include "classical/parameter_gaps.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace difkit::classical {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

ParameterGaps::ParameterGaps(const Estimates& fits, Index item, Link link)
    : both_(link_item(fits, item, {Link(), link})),
      reference_(both_.value.head(both_.value.size() / 2)),
      focal_(both_.value.tail(reference_.size())) {}

Gap ParameterGaps::with_error(double estimate, const Vector& by_reference,
                              const Vector& by_focal) const {
  Vector gradient(both_.value.size());
  gradient << by_reference, by_focal;
  return {estimate, std::sqrt(gradient.dot(both_.covariance.lazyProduct(gradient)))};
}

Gap ParameterGaps::log_odds_ratio() const {
  const Index thresholds = focal_.size() - 1;
  const double slope = (reference_[0] + focal_[0]) / 2;
  const double gap = (focal_ - reference_).tail(thresholds).mean();
  Vector by_focal = Vector::Constant(thresholds + 1, slope / static_cast<double>(thresholds));
  Vector by_reference = -by_focal;
  by_reference[0] = by_focal[0] = gap / 2;
  return with_error(slope * gap, by_reference, by_focal);
}

Gap ParameterGaps::signed_area() const {
  if (opposed()) return {kInfinity, kInfinity};
  const double gap = focal_[1] - reference_[1];
  const Vector by_difficulty = Vector::Unit(2, 1);
  return with_error(focal_[0] > 0 ? gap : -gap, -by_difficulty, by_difficulty);
}

// Raju's formula, rearranged so that it cannot overflow when the slopes are nearly equal.
Gap ParameterGaps::unsigned_area() const {
  if (opposed()) return {kInfinity, kInfinity};
  const double gap = focal_[1] - reference_[1];
  const double widening = 1 / focal_[0] - 1 / reference_[0];
  const double ratio = std::min(std::abs(gap) / std::max(std::abs(widening), 1e-100), 700.0);
  const double crossing = 2 * std::log1p(std::exp(-ratio));
  const double by_gap = std::copysign(std::tanh(ratio / 2), gap);
  const double by_widening = std::copysign(crossing + 2 * ratio / (1 + std::exp(ratio)), widening);
  const auto gradient = [&](double slope) {
    return Eigen::Vector2d(-by_widening / (slope * slope), by_gap);
  };
  return with_error(std::abs(gap) + std::abs(widening) * crossing, -gradient(reference_[0]),
                    gradient(focal_[0]));
}

}  // namespace difkit::classical
