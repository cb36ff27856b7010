#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "numeric/pack.h"
#include "remedy/forms.h"

namespace difkit {

// A bit for each free item.
using Subset = std::uint32_t;

// The share of people who reach any total, on any subset of the free items with the kept ones. The
// free items are split in two, and only the subsets of each half get a distribution.
class SubsetTotals {
 public:
  explicit SubsetTotals(const FormRules& rules);

  void load(const ItemChances& items, const Vector& weights);

  Index top(Subset subset) const { return first(subset).cols() + second(subset).cols() - 2; }

  DIFKIT_KERNEL double reaching(Subset subset, Index least) const {
    const Matrix& own = first(subset);
    const Matrix& rest = second(subset);
    const Index from = std::max<Index>(least - rest.cols() + 1, 0);
    const Index to = std::min(least, own.cols());
    const double alone = least < own.cols() ? tails_[subset & mask_][least] : 0;
    if (from >= to) return alone;
    return alone + dot(&own(0, from), &rest(0, rest.cols() - 1 - least + from),
                       {0, (to - from) * own.rows()});
  }

 private:
  const Matrix& first(Subset subset) const { return first_[subset & mask_]; }
  const Matrix& second(Subset subset) const { return second_[subset >> half_]; }

  const FormRules& rules_;
  std::size_t half_;
  Subset mask_;
  std::vector<Matrix> first_;   // Levels by totals: the share of people, with the kept items.
  std::vector<Vector> tails_;   // The shares that reach each of those totals.
  std::vector<Matrix> second_;  // Levels by totals from the top down: the chance of reaching it.
};

}  // namespace difkit
