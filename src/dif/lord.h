#pragma once

#include <functional>
#include <vector>

#include "dif/purification.h"
#include "irt/estimates.h"

namespace difkit {

// Where a purification starts: the items that every group models.
ItemSet comparable_set(const Design& design);

// The link that gives the anchors' difficulties the same mean and SD in `group` as in the
// reference.
Link mean_sigma_link(const Estimates& fits, const ItemSet& anchors, Index group);

// An item's slope and difficulties on the reference's scale, group after group. Their covariance
// takes the links as known, and has the blocks between groups.
struct Linked {
  Vector value;
  Matrix covariance;
};
Linked link_item(const Estimates& fits, Index item, const std::vector<Link>& links);

// The focal groups' differences from the reference, in the parameters that may differ.
Linked item_gaps(const Estimates& fits, Index item, const std::vector<Link>& links);

// Lord's chi-square for those.
double wald_statistic(const Linked& gaps);

using ItemStatistic = std::function<double(Index item, const std::vector<Link>& links)>;

// One round of Lord's test: every item, under the link that one set of anchors gives.
struct LordRound {
  std::vector<Link> links;  // Per group.
  Vector statistic;         // Per item; NaN for one that is not comparable.
  ItemSet anchors;
  ItemSet unflagged;
};

struct LordResult {
  std::vector<LordRound> rounds;  // The first has every item as an anchor.
  Purification outcome;
};

// Links the groups by the mean and SD of the anchors' difficulties, tests each item against its
// `critical` value, and repeats with the unflagged items as anchors, at most `max_rounds` times.
LordResult purify(const Estimates& fits, const ItemStatistic& statistic, const Vector& critical,
                  int max_rounds);

}  // namespace difkit
