#pragma once

#include <vector>

#include "irt/design.h"
#include "irt/specific.h"

namespace difkit {

// One score that an item can add to the total. A category that was merged for estimation has
// several. An item that is not modelled in a group keeps its observed shares at every trait level.
struct Outcome {
  static constexpr Index kAnyCategory = -1;

  Index points;
  Index category;
  double share;  // Given the category.
};

// Per group and item. An item that the group never saw has no outcomes.
using Scoring = std::vector<std::vector<std::vector<Outcome>>>;

// `points` and `category` are per answer, and `tally` counts people by group and answer.
std::vector<Outcome> item_outcomes(const Design& design, Index item, Index group,
                                   const std::vector<int>& points, const std::vector<int>& category,
                                   const MatrixView& tally);

// The test as it works in one group, at a set of trait levels. All that it gives is averaged over
// the subscales' factors.
class TestCurves {
 public:
  // An item that `group` never saw is taken to work as it does in `other`, or else adds nothing.
  TestCurves(const Design& design, const Scoring& scoring, Index group, Index other);
  TestCurves(const TestCurves&) = delete;
  TestCurves& operator=(const TestCurves&) = delete;

  // Takes a column of parameters for each of the two groups.
  void evaluate(const VectorView& own, const VectorView& other, const Vector& theta,
                bool evenly_spaced = false);

  auto expected_item(Index item) const { return expected_.col(item).head(levels_); }
  Vector expected_total() const;

  // Trait levels by totals: P(total = s), by the Lord-Wingersky recursion.
  Matrix score_distribution() const;

  // At each trait level: P(total >= least).
  Vector chance_of_reaching(Index least) const;

  // At each trait level: the chance of an outcome's category.
  auto chance_of(Index item, const Outcome& outcome) const {
    return Eigen::Map<const Vector>(probability(item, outcome), levels_);
  }

  // An outcome, with its chance at each trait level.
  struct Addend {
    Index points;
    double share;
    const double* probability;
  };

 private:
  using Addends = std::vector<Addend>;

  void lay_out();
  void evaluate_item(Index j, const VectorView& column, Levels levels);
  Matrix subscale_distribution(Index subscale) const;
  std::vector<Addends> all_addends(std::vector<Matrix>& subscales) const;
  const double* probability(Index item, const Outcome& outcome) const;
  bool is_seen(Index item) const { return !own_[item].empty(); }
  const std::vector<Outcome>& outcomes(Index item) const {
    return is_seen(item) ? own_[item] : other_[item];
  }

  const Design& design_;
  const Scoring::value_type& own_;
  const Scoring::value_type& other_;
  Index levels_ = 0;
  Vector theta_;                  // Padded to whole packs.
  Matrix probability_;            // A column per category of each item, and then a column of ones.
  Matrix expected_;               // A column per item.
  std::vector<Addends> addends_;  // Of the items in no subscale. They point into the above.
  std::vector<SpecificGrid> grids_;  // Per subscale.
  std::vector<NestedTable> nested_;  // Per item, for those in one.
};

}  // namespace difkit
