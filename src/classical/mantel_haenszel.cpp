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
  std::size_t stratum;
  Tally reference, focal;

  double size() const { return reference.size() + focal.size(); }
  double at(std::size_t k) const { return reference.at(k) + focal.at(k); }
  double mean(const std::vector<double>& scores) const {
    double sum = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) sum += at(k) * scores[k];
    return sum / size();
  }
};

// Only strata that hold both groups compare them.
std::vector<Pair> shared_strata(const MatchedTable& table) {
  std::vector<Pair> pairs;
  for (std::size_t s = 0; s < table.strata.size(); ++s) {
    Pair pair{s,
              {table.row(s, kReference), table.scores.size()},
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
    const double mean = pair.mean(scores);
    const double n = pair.size();
    const double sampling = pair.reference.size() * pair.focal.size() / (n * (n - 1));
    for (std::size_t k = 0; k < scores.size(); ++k) {
      const double deviation = scores[k] - mean;
      excess.value += pair.reference.at(k) * deviation;
      excess.variance += sampling * pair.at(k) * deviation * deviation;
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

// What one more person in category `k` adds to wins(own, other) * won - wins(other, own) * lost.
double added_wins(std::size_t k, const Tally& other, double won, double lost) {
  double total = 0;
  for (std::size_t cut = 0; cut < other.cuts(); ++cut) {
    total += k > cut ? won * other.below(cut) : -lost * other.above(cut);
  }
  return total;
}

// For a person in each cell, the influence on the excess, and on the sum over strata of
// (wins - ratio * losses) / size, which the odds ratio sets to zero.
Matrix influences(const MatchedTable& table, const std::vector<Pair>& pairs, double ratio) {
  Matrix result = Matrix::Zero(2, static_cast<Index>(table.people.size()));
  for (const Pair& pair : pairs) {
    const double n = pair.size(), mean = pair.mean(table.scores);
    const double balance =
        (wins(pair.reference, pair.focal) - ratio * wins(pair.focal, pair.reference)) / n;
    for (std::size_t k = 0; k < table.scores.size(); ++k) {
      const auto of = [&](Side side) {
        return result.col(static_cast<Index>(table.first_cell(pair.stratum, side) + k));
      };
      const double deviation = table.scores[k] - mean;
      of(kReference) << pair.focal.size() * deviation / n,
          (added_wins(k, pair.focal, 1, ratio) - balance) / n;
      of(kFocal) << -pair.reference.size() * deviation / n,
          (added_wins(k, pair.reference, -ratio, -1) - balance) / n;
    }
  }
  return result;
}

// The variances of those two sums. People pull their stratum's mean toward themselves, which in
// small strata would hide much of the variance, so each influence is corrected for that leverage.
Vector design_variances(const MatchedTable& table, const std::vector<Pair>& pairs, double ratio) {
  const survey::Sampling& sampling = *table.sampling;
  const Matrix by_cell = influences(table, pairs, ratio);
  std::vector<double> sizes(table.strata.size());
  for (const Pair& pair : pairs) sizes[pair.stratum] = pair.size();
  survey::Totals totals(sampling, 2);
  for (const auto [row, cell] : table.members) {
    const double size = sizes[table.stratum_of(cell)];
    const double others = size - sampling.squared_weight[row] / sampling.weight[row];
    if (!(others > 0)) continue;
    const Eigen::Vector2d scores = by_cell.col(static_cast<Index>(cell)) * std::sqrt(size / others);
    totals.add(row, scores.data());
  }
  return totals.covariance().diagonal();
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
  if (table.sampling != nullptr) {
    const Vector variances = design_variances(table, pairs, ratio);
    const double error = std::isfinite(std::log(ratio)) ? std::sqrt(variances(1)) / won : NAN;
    return {size * size / variances(0), excess.value, std::log(ratio), error};
  }
  for (const Pair& pair : pairs) {
    variance += wins_variance(pair.reference, pair.focal, ratio) / (pair.size() * pair.size());
  }
  return {corrected * corrected / excess.variance, excess.value, std::log(ratio),
          std::sqrt(variance) / won};
}

}  // namespace difkit::classical
