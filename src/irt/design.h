#pragma once

#include <utility>
#include <vector>

#include "irt/layout.h"

namespace difkit {

// One column per group, the reference first: the items' parameters on the reference's scale, the
// shape of the group's trait density, its mean, and the log of its SD. Then one per covariate:
// what a unit of it adds to each of those.
using Calibration = Matrix;

// A flag per item.
using ItemSet = std::vector<bool>;

using Flags = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

// What is fitted to whom.
struct Design : Layout {
  explicit Design(Layout layout) : Layout(std::move(layout)) {}

  std::vector<ItemSet> modelled;  // Per group: the items that enter its likelihood.
  Flags used;                     // Items' categories by groups: did anyone give that answer?
  Index covariates = 0;           // They are centred, and their SDs are at most 1/2.
  bool common_slope = false;      // The 1PL.

  // With subscales: rough loadings of the items on the trait and on their specific factors.
  Matrix loadings;

  Index group_count() const { return static_cast<Index>(modelled.size()); }
  Span covariate_columns() const { return {group_count(), covariates}; }
  Index columns() const { return covariate_columns().end(); }

  // The first of an item's parameters that may differ between groups.
  Index first_tested() const { return common_slope ? 1 : 0; }

  auto used_by(const Item& item, Index group) const { return item.answers.of(used.col(group)); }

  // The items that are modelled in every group.
  std::vector<Index> comparable_items() const;
};

// A trait mean and SD on the reference's scale.
struct Link {
  double mean = 0;
  double sd = 1;
};

// These take one column of a Calibration, or a person's sum of several.
Link link_of(const Layout& layout, const VectorView& column);

// Rewrites the items for the column's own standardised trait.
void to_own_scale(const Layout& layout, double* column);
Vector own_parameters(const Layout& layout, const VectorView& column);

// Rewrites a column for a new scale, on which the old level t is link.mean + link.sd * t.
void apply_link(const Layout& layout, Link link, double* column);

// All that a group's likelihood depends on: its own column, and then the covariates'.
Matrix group_columns(const Design& design, const Calibration& calibration, Index group);

// Writes the column of someone who has these covariates.
inline void sum_columns(const Matrix& columns, const VectorView& covariates, Vector& column) {
  column = columns.col(0);
  for (Index c = 0; c < covariates.size(); ++c) column += covariates[c] * columns.col(c + 1);
}

// A link from the anchors' slopes and intercepts, both groups being on their own scales. It is only
// a place to start.
Link rough_link(const Design& design, const Calibration& separate, const ItemSet& anchors,
                Index group);

}  // namespace difkit
