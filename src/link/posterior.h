#pragma once

#include <cstdint>
#include <vector>

#include "irt/model.h"

namespace difkit {

struct LinkSettings {
  std::vector<Index> order;  // In which the items take their random numbers.
  Vector scales;             // One per draw, on its sampling error.
  double freedom;            // The design's degrees of it.
  std::uint64_t seed;
  NewtonSettings search;

  Index draws() const { return scales.size(); }
};

// What the posterior says of the items, for one focal group or one covariate.
struct LinkEvidence {
  Vector spread;  // Per draw: the SD of a nearly fair item's shift.

  // Per item, and NaN for one that cannot be compared: the chance that it is nearly fair; and the
  // column's trait mean if it were exactly fair, with the standard error.
  Vector fair;
  Vector item_mean;
  Vector item_error;
};

struct LinkPosterior {
  bool converged;
  Index nodes;  // Enough to integrate over any group.

  // The mean of each group's parameters on its own scale, joined by the median links.
  Calibration centre;

  std::vector<Matrix> draws;           // Per column of a Calibration, with a column per draw.
  std::vector<LinkEvidence> evidence;  // Per column. The reference has none.
};

// Each focal group must share three items with the reference. Under sampling weights, each group's
// `weight_unit` must be 1.
LinkPosterior link_posterior(Study study, const LinkSettings& settings, Executor& executor);

}  // namespace difkit
