#include "classical/parameter_gaps.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "dif/lord.h"

namespace difkit::classical {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

ParameterGaps::ParameterGaps(const Estimates& fits, Index item, Index focal, Link link)
    : reference_(fits.locate(item, 0)), focal_(relocate(fits.locate(item, focal), link)) {}

Gap ParameterGaps::with_error(double estimate, const Vector& by_reference,
                              const Vector& by_focal) const {
  const double variance = by_reference.dot(reference_.covariance.lazyProduct(by_reference)) +
                          by_focal.dot(focal_.covariance.lazyProduct(by_focal));
  return {estimate, std::sqrt(variance)};
}

Gap ParameterGaps::log_odds_ratio() const {
  const Index thresholds = focal_.value.size() - 1;
  const double slope = (reference_.value[0] + focal_.value[0]) / 2;
  const double gap = (focal_.value - reference_.value).tail(thresholds).mean();
  Vector by_focal = Vector::Constant(thresholds + 1, slope / static_cast<double>(thresholds));
  Vector by_reference = -by_focal;
  by_reference[0] = by_focal[0] = gap / 2;
  return with_error(slope * gap, by_reference, by_focal);
}

Gap ParameterGaps::signed_area() const {
  if (opposed()) return {kInfinity, kInfinity};
  const double gap = focal_.value[1] - reference_.value[1];
  const Vector by_difficulty = Vector::Unit(2, 1);
  return with_error(focal_.value[0] > 0 ? gap : -gap, by_difficulty, by_difficulty);
}

// Raju's formula, rearranged so that it cannot overflow when the slopes are nearly equal.
Gap ParameterGaps::unsigned_area() const {
  if (opposed()) return {kInfinity, kInfinity};
  const double gap = focal_.value[1] - reference_.value[1];
  const double widening = 1 / focal_.value[0] - 1 / reference_.value[0];
  const double ratio = std::min(std::abs(gap) / std::max(std::abs(widening), 1e-100), 700.0);
  const double crossing = 2 * std::log1p(std::exp(-ratio));
  const double by_gap = std::copysign(std::tanh(ratio / 2), gap);
  const double by_widening = std::copysign(crossing + 2 * ratio / (1 + std::exp(ratio)), widening);
  const auto gradient = [&](double slope) {
    return Eigen::Vector2d(-by_widening / (slope * slope), by_gap);
  };
  return with_error(std::abs(gap) + std::abs(widening) * crossing, -gradient(reference_.value[0]),
                    gradient(focal_.value[0]));
}

}  // namespace difkit::classical
