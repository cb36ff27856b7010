#include "remedy/totals.h"

#include <algorithm>

namespace difkit {
namespace {

// Both tests' distributions of the total, one after the other.
Vector distributions(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const Vector reference = inner(comparison.reference().score_distribution(), comparison.weights());
  Vector both(2 * reference.size());
  both << reference, inner(comparison.focal().score_distribution(), comparison.weights());
  return both;
}

// Each total's people are spread evenly from half a point below it to half a point above.
Vector equate_upwards(const Vector& own, const Vector& reference) {
  Vector equivalent(own.size());
  Index total = 0;
  double below = 0;
  double own_below = 0;
  for (Index s = 0; s < own.size(); ++s) {
    const double rank = own_below + own[s] / 2;
    own_below += own[s];
    while (total + 1 < reference.size() && below + reference[total] < rank) {
      below += reference[total++];
    }
    const double within = reference[total] > 0 ? (rank - below) / reference[total] : 0.5;
    equivalent[s] = static_cast<double>(total) - 0.5 + within;
  }
  return equivalent;
}

// The upper half is counted from the top, where ranks near 1 would lose their digits.
Vector equate(const Vector& both) {
  const Index size = both.size() / 2;
  const auto top = static_cast<double>(size - 1);
  const Vector from_top = equate_upwards(both.tail(size).reverse(), both.head(size).reverse());
  Vector equivalent = equate_upwards(both.tail(size), both.head(size));
  double below = 0;
  for (Index s = 0; s < size; ++s) {
    if (below > 0.5) equivalent[s] = top - from_top[size - 1 - s];
    equivalent[s] = std::clamp(equivalent[s], 0.0, top);
    below += both[size + s];
  }
  return equivalent;
}

// The mean square of the expected total, and then the total's distribution.
Vector own_moments(Comparison& comparison) {
  comparison.evaluate_over_focal_group();
  const Vector shares = inner(comparison.focal().score_distribution(), comparison.weights());
  Vector moments(shares.size() + 1);
  moments << comparison.focal().expected_total().cwiseAbs2().dot(comparison.weights()), shares;
  return moments;
}

Vector reliability_and_shares(const Vector& moments) {
  const Index size = moments.size() - 1;
  const Vector totals = Vector::LinSpaced(size, 0, static_cast<double>(size - 1));
  Vector result = moments.tail(size);
  const double mean = result.dot(totals);
  const double variance = result.dot(totals.cwiseAbs2()) - mean * mean;
  for (Index s = size - 1; s > 1; --s) result[s - 1] += result[s];
  result[0] = variance > 1e-12 ? (moments[0] - mean * mean) / variance : 0;
  return result;
}

}  // namespace

Measure equivalent_totals() { return {{"equivalent"}, distributions, equate}; }

Measure own_totals() { return {{"own"}, own_moments, reliability_and_shares}; }

}  // namespace difkit
