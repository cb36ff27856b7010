#pragma once

#include <vector>

#include "irt/estimates.h"

namespace difkit {

// One round of Lord's test: every item, under the link that one set of anchors gives.
struct LordRound {
  std::vector<Link> links;  // Per group.
  Vector statistic;         // Per item; NaN for one that is not comparable.
  ItemSet unflagged;
};

enum class Purification { kStable, kCycle, kExhausted, kOutOfRounds };

struct LordResult {
  std::vector<LordRound> rounds;  // The first has every item as an anchor.
  Purification outcome;
};

// Links the groups by the mean and SD of the anchors' difficulties, tests each item against its
// `critical` value, and repeats with the unflagged items as anchors, at most `max_rounds` times.
LordResult purify(const Estimates& fits, const Vector& critical, int max_rounds);

}  // namespace difkit
