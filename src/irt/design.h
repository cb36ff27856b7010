#pragma once

#include <vector>

#include "irt/item.h"

namespace difkit {

// One column per group, the reference first: the items' parameters on the reference's scale, the
// shape of the group's trait density, its mean, and the log of its SD.
using Calibration = Matrix;

// A flag per item.
using ItemSet = std::vector<bool>;

using Flags = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

// What is fitted to whom.
struct Design {
  std::vector<Item> items;
  std::vector<ItemSet> modelled;  // Per group: the items that enter its likelihood.
  Flags used;                     // Items' categories by groups: did anyone give that answer?
  Index shape_terms = 0;          // None for a normal density.
  bool common_slope = false;      // The 1PL.

  Index item_count() const { return static_cast<Index>(items.size()); }
  Index group_count() const { return static_cast<Index>(modelled.size()); }

  // Rows of a Calibration. Those before the mean are all that a group's likelihood depends on, once
  // they are put on its own scale.
  Index shape_row() const { return items.back().offset + items.back().categories; }
  Index mean_row() const { return shape_row() + shape_terms; }
  Index log_sd_row() const { return mean_row() + 1; }
  Index rows() const { return mean_row() + 2; }

  // The first of an item's parameters that may differ between groups.
  Index first_tested() const { return common_slope ? 1 : 0; }

  auto used_by(const Item& item, Index group) const {
    return used.col(group).segment(item.offset, item.categories);
  }

  // The items that are modelled in every group.
  std::vector<Index> comparable_items() const;
};

// A group's trait mean and SD on the reference's scale.
struct Link {
  double mean = 0;
  double sd = 1;
};

Link link_of(const Design& design, const Calibration& calibration, Index group);

// A group's parameters for its own standardised trait.
Vector own_parameters(const Design& design, const Calibration& calibration, Index group);

// Rewrites one group's column for a new scale, on which the old level t is link.mean + link.sd * t.
void apply_link(const Design& design, Link link, double* column);

// A link from the anchors' slopes and intercepts, both groups being on their own scales. It is only
// a place to start.
Link rough_link(const Design& design, const Calibration& separate, const ItemSet& anchors,
                Index group);

}  // namespace difkit
