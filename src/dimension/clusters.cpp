#include "dimension/clusters.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

// Sets grow by average linkage on the residuals. The trait is refitted between the sets at each
// step: fitted to all pairs, it would move into a strong cluster and hide it.

namespace difkit::dimension {
namespace {

// Sizes are correlations given the trait.
constexpr double kLeastSize = 0.08;
constexpr double kLeastTotal = 0.25;    // Of an item's correlations with the rest of its set.
constexpr double kLeastLikeness = 0.4;  // Between two sets that merge, as a share of that within.
constexpr double kLeastZ = 2;           // To merge. A whole set has a stricter test.
constexpr double kFalseAlarms = 0.02;

// Precision-weighted sums over some pairs.
struct Residual {
  double precision = 0;
  double correlation = 0;
  double excess = 0;  // Over what the trait explains, in Fisher's z.
  double partial = 0;

  void add(const Residual& other, double sign) {
    precision += other.precision;
    correlation += sign * other.correlation;
    excess += sign * other.excess;
    partial += sign * other.partial;
  }

  // Items that correlate less than the trait predicts have a negative size.
  double sign() const { return correlation < 0 ? -1 : 1; }
  double size() const { return precision > 0 ? sign() * partial / precision : 0; }
  double z() const { return precision > 0 ? sign() * excess / std::sqrt(precision) : 0; }
};

// The z that noise gives one of all the sets of this size, and of a few sizes, at kFalseAlarms.
double critical_z(double items, double size) {
  const double sets =
      std::lgamma(items + 1) - std::lgamma(size + 1) - std::lgamma(items - size + 1);
  const double squared = 2 * (sets + std::log(size * (size - 1) / kFalseAlarms));
  return std::sqrt(squared - std::log(6.283 * squared));
}

class Search {
 public:
  explicit Search(const Observed& observed)
      : observed_(observed),
        loadings_(one_factor(observed)),
        signs_(Vector::Ones(observed.size())) {
    for (Index j = 0; j < observed.size(); ++j) sets_.push_back({j});
  }

  bool merge_closest() {
    const std::optional<std::pair<std::size_t, std::size_t>> pair = closest();
    if (!pair || sets_.size() <= 2) return false;
    std::vector<Index>& into = sets_[pair->first];
    const double sign = between(into, sets_[pair->second]).sign();
    for (const Index j : sets_[pair->second]) {
      into.push_back(j);
      signs_[j] *= sign;
    }
    sets_.erase(sets_.begin() + static_cast<std::ptrdiff_t>(pair->second));
    refit(8);
    return true;
  }

  void refit(int rounds) { loadings_ = general_loadings(observed_, sets_, loadings_, rounds); }

  // An item may have joined a set while the trait was still astray.
  void drop_strays() {
    for (std::vector<Index>& set : sets_) {
      const std::vector<Index> all = set;
      const double least = kLeastSize / 2;
      const auto is_stray = [&](Index j) { return between({j}, all).size() < least; };
      set.erase(std::remove_if(set.begin(), set.end(), is_stray), set.end());
    }
  }

  // Returns whether any set was too weak.
  bool drop_weak() {
    const auto is_weak = [&](const std::vector<Index>& set) {
      const auto size = static_cast<double>(set.size());
      const Residual own = within(set);
      return size < 2 || own.size() < std::max(kLeastSize, kLeastTotal / (size - 1)) ||
             own.z() < critical_z(static_cast<double>(observed_.size()), size);
    };
    const std::size_t before = sets_.size();
    sets_.erase(std::remove_if(sets_.begin(), sets_.end(), is_weak), sets_.end());
    return sets_.size() < before;
  }

  const ItemSets& sets() const { return sets_; }

 private:
  Residual of_pair(Index i, Index j) const {
    const auto uniqueness = [&](Index k) {
      return std::max(1 - loadings_[k] * loadings_[k], 0.25);
    };
    const double weight = observed_.weights(i, j);
    const double correlation = std::clamp(observed_.correlations(i, j), -0.999, 0.999);
    const double expected = loadings_[i] * loadings_[j];
    return {weight, weight * correlation,
            weight * std::atanh((correlation - expected) / (1 - correlation * expected)),
            weight * (correlation - expected) / std::sqrt(uniqueness(i) * uniqueness(j))};
  }

  Residual between(const std::vector<Index>& left, const std::vector<Index>& right) const {
    Residual sum;
    for (const Index i : left) {
      for (const Index j : right) sum.add(of_pair(j, i), signs_[i] * signs_[j]);
    }
    return sum;
  }

  Residual within(const std::vector<Index>& set) const {
    Residual half;
    half.add(between(set, set), 0.5);
    half.precision /= 2;
    return half;
  }

  std::optional<std::pair<std::size_t, std::size_t>> closest() const {
    std::vector<double> inside;
    inside.reserve(sets_.size());
    for (const auto& set : sets_) inside.push_back(set.size() > 1 ? within(set).size() : HUGE_VAL);
    std::optional<std::pair<std::size_t, std::size_t>> best;
    double largest = kLeastSize / 2;
    for (std::size_t a = 0; a < sets_.size(); ++a) {
      for (std::size_t b = a + 1; b < sets_.size(); ++b) {
        const Residual link = between(sets_[a], sets_[b]);
        const double looser = std::min(inside[a], inside[b]);
        const bool alike = std::isinf(looser) || link.size() > kLeastLikeness * looser;
        if (link.size() <= largest || link.z() < kLeastZ || !alike) continue;
        largest = link.size();
        best = {a, b};
      }
    }
    return best;
  }

  const Observed& observed_;
  Vector loadings_;
  Vector signs_;  // Of each item within its set.
  ItemSets sets_;
};

// A set and all other items are two correlated traits, and the answers cannot tell which is the
// general one. It is that of a clear majority, or else lies between them.
ItemSets as_minority(const std::vector<Index>& set, Index items) {
  std::vector<Index> rest;
  for (Index j = 0; j < items; ++j) {
    if (std::find(set.begin(), set.end(), j) == set.end()) rest.push_back(j);
  }
  const auto is_majority = [&](const auto& x) {
    return 5 * static_cast<Index>(x.size()) > 3 * items;
  };
  if (is_majority(rest)) return {set};
  if (!is_majority(set)) return {set, rest};
  return rest.size() > 1 ? ItemSets{rest} : ItemSets{};
}

}  // namespace

ItemSets find_clusters(const Observed& observed, Executor& executor) {
  if (observed.size() < 4) return {};
  Search search(observed);
  while (search.merge_closest()) executor.checkpoint();
  search.refit(100);
  search.drop_strays();
  while (search.drop_weak()) search.refit(100);
  ItemSets sets = search.sets();
  if (sets.size() == 1) sets = as_minority(sets[0], observed.size());
  for (std::vector<Index>& set : sets) std::sort(set.begin(), set.end());
  std::sort(sets.begin(), sets.end());
  return sets;
}

}  // namespace difkit::dimension
