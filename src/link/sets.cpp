#include "link/sets.h"

#include <algorithm>
#include <cmath>

namespace difkit {

BiasedSets::BiasedSets(Index items)
    : per_set_(Vector::Ones((items + 1) / 2)), sums_(Matrix::Zero(per_set_.size(), items + 1)) {
  for (Index k = 1; k < per_set_.size(); ++k) {
    per_set_[k] = per_set_[k - 1] * static_cast<double>(k) / static_cast<double>(items - k + 1);
  }
  sums_(0, 0) = 1;
}

void BiasedSets::add_growing(double chance, double growth, Vector& weights) const {
  const double factor = std::pow(growth, 10 / static_cast<double>(sums_.cols() - 1));
  double total = 0;
  for (Index k = 0; k < weights.size(); ++k) total = total * factor + 1;
  double share = chance / total;
  for (Index k = 0; k < weights.size(); ++k, share *= factor) weights[k] += share * per_set_[k];
}

void BiasedSets::weigh(prior::OfCounts counts, Vector& weights) const {
  weights.setZero(per_set_.size());
  add_growing(counts.tidy_chance, prior::kTidyGrowth, weights);
  add_growing(1 - counts.tidy_chance, counts.ordinary_growth, weights);
}

double BiasedSets::likelihood(const Vector& fair, const Vector& biased, const Vector& weights) {
  for (Index j = 0; j < fair.size(); ++j) {
    const Index grown = std::min(j + 1, sums_.rows() - 1);
    sums_(0, j + 1) = sums_(0, j) * fair[j];
    sums_.col(j + 1).segment(1, grown) =
        sums_.col(j).segment(1, grown) * fair[j] + sums_.col(j).head(grown) * biased[j];
  }
  return sums_.col(fair.size()).dot(weights);
}

// The size first, and then the items from the last to the first.
std::vector<bool> BiasedSets::draw(const Vector& biased, const Vector& weights,
                                   RandomStream& random) const {
  const Vector by_size = sums_.col(biased.size()).cwiseProduct(weights);
  double left = random.uniform() * by_size.sum();
  Index size = 0;
  while (size + 1 < by_size.size() && left >= by_size[size]) left -= by_size[size++];
  std::vector<bool> chosen(biased.size());
  for (Index j = biased.size(); j-- > 0;) {
    const double level = random.uniform() * sums_(size, j + 1);
    chosen[j] = size > 0 && level < sums_(size - 1, j) * biased[j];
    size -= chosen[j] ? 1 : 0;
  }
  return chosen;
}

}  // namespace difkit
