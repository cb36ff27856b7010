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

double variance(const VectorView& curve, const Vector& weights) {
  return (curve.array() - curve.dot(weights)).square().matrix().dot(weights);
}

// A curve's value at a fractional place among its equally spaced nodes, by the polynomial through
// the nearest six.
double interpolate(const Vector& curve, double place) {
  constexpr Index kNodes = 6;
  const Index first = std::clamp<Index>(static_cast<Index>(place) - 2, 0, curve.size() - kNodes);
  Eigen::Matrix<double, kNodes, 1> differences = curve.segment<kNodes>(first);
  double value = 0;
  double factor = 1;
  for (Index k = 0; k < kNodes; ++k) {
    value += factor * differences[0];
    factor *= (place - static_cast<double>(first + k)) / static_cast<double>(k + 1);
    for (Index i = 0; i + k + 1 < kNodes; ++i) differences[i] = differences[i + 1] - differences[i];
  }
  return value;
}

// The fractional place at which the expected total first rises through the cut-off, or +-infinity.
// The chord's slope is close enough to the curve's to serve for Newton's steps.
double crossing(const Vector& expected, double cutoff) {
  Index q = 0;
  while (q + 1 < expected.size() && !(expected[q] < cutoff && expected[q + 1] >= cutoff)) ++q;
  if (q + 1 == expected.size()) return expected[q] < cutoff ? HUGE_VAL : -HUGE_VAL;
  const auto low = static_cast<double>(q);
  double place = low;
  for (int step = 0; step < 6; ++step) {
    place += (cutoff - interpolate(expected, place)) / (expected[q + 1] - expected[q]);
    place = std::clamp(place, low, low + 1);
  }
  return place;
}

Vector chance_positive(const TestCurves& curves, Rule rule) {
  if (rule.higher) return curves.chance_of_reaching(static_cast<Index>(std::ceil(rule.cutoff)));
  return 1 - curves.chance_of_reaching(static_cast<Index>(std::floor(rule.cutoff)) + 1).array();
}

Vector functioning(Comparison& comparison, bool over_focal_group) {
  if (over_focal_group) {
    comparison.evaluate_over_focal_group();
  } else {
    comparison.evaluate_over_fixed_range();
  }
  const Vector difference = comparison.difference();
  return Eigen::Vector2d(difference.dot(comparison.weights()), comparison.mean_size(difference));
}

Vector effects(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const Vector& weights = comparison.weights();
  Matrix result(comparison.design().item_count(), 4);
  Vector difference;
  for (Index j = 0; j < result.rows(); ++j) {
    const auto reference = comparison.reference().expected_item(j);
    const auto focal = comparison.focal().expected_item(j);
    difference = reference - focal;
    const double mean = difference.dot(weights);
    const double sd = std::sqrt((variance(reference, weights) + variance(focal, weights)) / 2);
    result.row(j) << mean, comparison.mean_size(difference), sd > 1e-8 ? mean / sd : 0,
        crosses_in_centre(difference, weights) ? 1 : 0;
  }
  return Eigen::Map<const Vector>(result.data(), result.size());
}

Vector gaps(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const auto reaching = [&](const TestCurves& curves) -> Vector {
    Vector shares = inner(curves.score_distribution(), comparison.weights());
    for (Index s = shares.size() - 1; s > 0; --s) shares[s - 1] += shares[s];
    return shares.tail(shares.size() - 1);
  };
  const Vector own = reaching(comparison.focal());
  Vector result(2 * own.size());
  result << reaching(comparison.reference()) - own, own;
  return result;
}

// The last two are the shares of cases and of others, by which two of the sums are to be divided.
Vector sums_at_cutoff(Comparison& comparison, Rule rule) {
  comparison.evaluate_over_focal_group();
  const Vector& theta = comparison.theta();
  const Vector& weights = comparison.weights();
  const Vector own = chance_positive(comparison.focal(), rule);
  const Vector gap = chance_positive(comparison.reference(), rule) - own;

  const Vector reference = comparison.reference().expected_total();
  const Vector focal = comparison.focal().expected_total();
  const Eigen::Array2d places(crossing(reference, rule.cutoff), crossing(focal, rule.cutoff));
  const Eigen::Array2d levels = theta[0] + places * (theta[1] - theta[0]);
  const Vector difference = reference - focal;
  const auto at = [&](double place) {
    return interpolate(difference, std::clamp(place, 0.0, static_cast<double>(theta.size() - 1)));
  };

  // The node whose cell holds the threshold is split between the two sides.
  const Vector past = ((theta.array() - levels[0]) / (theta[1] - theta[0]) + 0.5).max(0).min(1);
  const Vector above = past.cwiseProduct(weights);
  const Vector cases = rule.higher ? above : Vector(weights - above);
  const Vector others = weights - cases;
  Vector result(10);
  result << levels[0], levels[1], at(places[0]), at(places[1]), gap.dot(weights), own.dot(weights),
      gap.dot(cases), -gap.dot(others), cases.sum(), others.sum();
  return result;
}

Vector divide_by_shares(const Vector& sums) {
  Vector terms = sums.head(sums.size() - 2);
  const Eigen::Array2d shares = sums.tail<2>();
  terms.tail<2>() = (shares > 0).select(terms.tail<2>().array() / shares, 0);
  return terms;
}

}  // namespace

Measure test_functioning(bool over_focal_group) {
  return {{"sDTF", "uDTF"}, [=](Comparison& x) { return functioning(x, over_focal_group); }, {}};
}

Measure difference_at(const Vector& theta) {
  const auto difference = [theta](Comparison& x) {
    x.evaluate_at(theta);
    return x.difference();
  };
  return {{"sDTF"}, difference, {}};
}

Measure item_effects() { return {{"signed", "unsigned", "standardised", "crosses"}, effects, {}}; }

Measure referral_gaps() { return {{"referral_gap", "positive_rate"}, gaps, {}}; }

Measure referrals(Rule rule) {
  const auto shares = [rule](Comparison& x) -> Vector {
    x.evaluate_over_focal_group();
    const double own = chance_positive(x.focal(), rule).dot(x.weights());
    return Eigen::Vector2d(chance_positive(x.reference(), rule).dot(x.weights()) - own, own);
  };
  return {{"referral_gap", "positive_rate"}, shares, {}};
}

Measure cutoff_terms(Rule rule) {
  return {{"theta_reference", "theta_focal", "sDTF_at_reference", "sDTF_at_focal", "referral_gap",
           "positive_rate", "sensitivity_gap", "specificity_gap"},
          [rule](Comparison& x) { return sums_at_cutoff(x, rule); },
          divide_by_shares};
}

}  // namespace difkit
