#pragma once

#include <cstdint>
#include <vector>

#include "irt/model.h"

namespace difkit {

struct LinkSettings {
  std::vector<Index> order;  // In which the items take their random numbers.
  Index draws;
  std::uint64_t seed;
  NewtonSettings search;
};

struct LinkPosterior {
  bool converged;
  Index nodes;  // Enough to integrate over either group.

  // The mean of each group's parameters on its own scale, joined by the median link.
  Calibration centre;

  // Per draw: the two columns of a Calibration, and the SD of a nearly fair item's shift.
  Matrix reference;
  Matrix focal;
  Vector spread;

  // Per item, and NaN for one that cannot be compared: the chance that it is nearly fair; and the
  // focal group's mean if it were exactly fair, with the standard error.
  Vector fair;
  Vector item_mean;
  Vector item_error;
};

// For a study of two groups. Under sampling weights, each group's `weight_unit` must be 1.
LinkPosterior link_posterior(Study study, const LinkSettings& settings, Executor& executor);

}  // namespace difkit
