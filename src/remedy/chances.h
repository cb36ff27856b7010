#pragma once

#include <vector>

#include "dif/comparison.h"

namespace difkit {

// A group against the reference: the draws of their parameters, and the people to average over.
struct GroupDraws {
  PairDraws draws;
  WeightedPoints people;
  Grid grid;

  Index count() const { return draws.focal.cols(); }
};

// For each item: levels by points, the chance of earning them. A level is one of the people at one
// node. An item outside the total earns no points.
using ItemChances = std::vector<Matrix>;

// What a search for a short form knows of one draw. It takes the items to be independent at each
// level, which subscales make an approximation. All that the constructor takes must outlive it.
class Chances {
 public:
  Chances(const Design& design, const Scoring& scoring, const GroupDraws& group);

  void load(Index draw);

  const Vector& weights() const { return weights_; }  // Padded with zeros to whole packs.
  const ItemChances& reference() const { return reference_; }
  const ItemChances& focal() const { return focal_; }

 private:
  void copy(const TestCurves& curves, Index group, Span levels, ItemChances& items) const;

  const Scoring& scoring_;
  const GroupDraws& group_;
  Comparison comparison_;
  Vector weights_;
  ItemChances reference_;
  ItemChances focal_;
};

// Levels by items: the mean of each item's points, and their variance.
struct ItemMoments {
  explicit ItemMoments(const ItemChances& items);

  Matrix mean;
  Matrix variance;
};

}  // namespace difkit
