#pragma once

#include <memory>
#include <vector>

#include "dif/contrasts.h"

namespace difkit {

struct AnchorSet {
  ItemSet anchors;
  double score;  // At the rival prices. Lower is better; only differences have a meaning.
};

struct AnchorPrices {
  Vector item;   // Per item: what it must misfit by to leave the anchors.
  Vector rival;  // Per item: what leaving it out costs when two sets of anchors compete.
};

// Finds the anchors that leave the least misfit plus prices. The score has several local optima,
// one for each cluster of items that agree on a link, so the search starts from each item's link.
class SubsetSearch {
 public:
  SubsetSearch(const Estimates& fits, AnchorPrices prices, Executor& executor);

  // The best of each family of overlapping optima, ranked at the rival prices.
  std::vector<AnchorSet> sets() const;

  // Chooses anchors afresh for a draw of the separate fits, and puts it on one scale.
  Calibration reselect(const Calibration& separate) const;

 private:
  void search();
  Stepwise descend_from(const Stepwise& all_anchors, const Vector& misfit) const;
  void keep(Stepwise optimum);
  std::vector<Stepwise> within_reach() const;
  double score(const Stepwise& choice, const Vector& prices) const;
  std::vector<const Stepwise*> contenders(const std::vector<Stepwise>& optima) const;

  const Estimates& fits_;
  AnchorPrices prices_;
  Executor& executor_;
  std::vector<Index> comparable_;
  std::unique_ptr<Contrasts> contrasts_;
  std::vector<Stepwise> optima_;
};

}  // namespace difkit
