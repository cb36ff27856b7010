#include "classical/mantel_haenszel.h"

#include <cmath>
#include <numeric>

namespace difkit::classical {
namespace {

// One side of one stratum.
class Tally {
 public:
  Tally(const double* people, std::size_t categories) : up_to_(categories) {
    std::partial_sum(people, people + categories, up_to_.begin());
  }

  std::size_t cuts() const { return up_to_.size() - 1; }
  double size() const { return up_to_.back(); }
  double below(std::size_t cut) const { return up_to_[cut]; }
  double above(std::size_t cut) const { return size() - up_to_[cut]; }
  double at(std::size_t k) const { return up_to_[k] - (k > 0 ? up_to_[k - 1] : 0); }

 private:
  std::vector<double> up_to_;
};

struct Pair {
  Tally reference, focal;

  double size() const { return reference.size() + focal.size(); }
};

// Only strata that hold both groups compare them.
std::vector<Pair> shared_strata(const MatchedTable& table) {
  std::vector<Pair> pairs;
  for (std::size_t s = 0; s < table.strata.size(); ++s) {
    Pair pair{{table.row(s, kReference), table.scores.size()},
              {table.row(s, kFocal), table.scores.size()}};
    if (pair.reference.size() > 0 && pair.focal.size() > 0) pairs.push_back(std::move(pair));
  }
  return pairs;
}

struct Excess {
  double value = 0, variance = 0;
};

Excess score_excess(const std::vector<Pair>& pairs, const std::vector<double>& scores) {
  Excess excess;
  for (const Pair& pair : pairs) {
    const auto people = [&](std::size_t k) { return pair.reference.at(k) + pair.focal.at(k); };
    double sum = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) sum += people(k) * scores[k];
    const double n = pair.size();
    const double sampling = pair.reference.size() * pair.focal.size() / (n * (n - 1));
    for (std::size_t k = 0; k < scores.size(); ++k) {
      const double deviation = scores[k] - sum / n;
      excess.value += pair.reference.at(k) * deviation;
      excess.variance += sampling * people(k) * deviation * deviation;
    }
  }
  return excess;
}

// The pairs of people, summed over cuts, in which the one from `high` answered higher.
double wins(const Tally& high, const Tally& low) {
  double total = 0;
  for (std::size_t cut = 0; cut < high.cuts(); ++cut) total += high.above(cut) * low.below(cut);
  return total;
}

// An unbiased estimate of the variance of wins(high, low) - ratio * wins(low, high), averaged over
// both directions of the scale. For two categories it is that of Robins, Breslow and Greenland.
double wins_variance(const Tally& high, const Tally& low, double ratio) {
  const auto of_high = [&](std::size_t cut) { return high.above(cut) + ratio * high.below(cut); };
  const auto of_low = [&](std::size_t cut) { return low.below(cut) + ratio * low.above(cut); };
  double total = 0;
  for (std::size_t upper = 0; upper < high.cuts(); ++upper) {
    for (std::size_t lower = 0; lower <= upper; ++lower) {
      const double won = high.above(upper) * low.below(lower);
      const double lost = ratio * low.above(upper) * high.below(lower);
      const double twice_covariance =
          won * (of_low(upper) + of_high(lower)) + lost * (of_high(upper) + of_low(lower));
      total += lower == upper ? twice_covariance / 2 : twice_covariance;
    }
  }
  return total;
}

}  // namespace

MantelHaenszel mantel_haenszel(const MatchedTable& table) {
  const std::vector<Pair> pairs = shared_strata(table);
  const Excess excess = score_excess(pairs, table.scores);
  // The continuity correction of two categories: half a step, unless it would pass zero.
  const double half_step = table.scores.size() == 2 ? (table.scores[1] - table.scores[0]) / 2 : 0;
  const double size = std::abs(excess.value);
  const double corrected = size >= half_step ? size - half_step : size;

  double won = 0, lost = 0, variance = 0;
  for (const Pair& pair : pairs) {
    won += wins(pair.reference, pair.focal) / pair.size();
    lost += wins(pair.focal, pair.reference) / pair.size();
  }
  const double ratio = won / lost;
  for (const Pair& pair : pairs) {
    variance += wins_variance(pair.reference, pair.focal, ratio) / (pair.size() * pair.size());
  }
  return {corrected * corrected / excess.variance, excess.value, std::log(ratio),
          std::sqrt(variance) / won};
}

}  // namespace difkit::classical
