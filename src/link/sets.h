#pragma once

#include <vector>

#include "link/prior.h"
#include "numeric/matrix.h"
#include "numeric/random.h"

namespace difkit {

// Sums over all sets of biased items, under their prior. Fewer than half of the items are biased,
// and sets of the same size are equally likely.
class BiasedSets {
 public:
  explicit BiasedSets(Index items);

  // The prior chance of one set of each size.
  void weigh(prior::OfCounts counts, Vector& weights) const;

  // `fair` and `biased` hold each item's likelihood in that state, scaled so that the larger is 1.
  // The sums then stay within a double's range for 1,000 items.
  double likelihood(const Vector& fair, const Vector& biased, const Vector& weights);

  // A set, by its share of the last likelihood.
  std::vector<bool> draw(const Vector& biased, const Vector& weights, RandomStream& random) const;

 private:
  void add_growing(double chance, double growth, Vector& weights) const;

  Vector per_set_;  // One over the number of sets of each size.
  Matrix sums_;     // By a set's size, and the number of items that it is chosen from.
};

}  // namespace difkit
