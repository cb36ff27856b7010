#pragma once

#include <vector>

#include "link/expansion.h"

namespace difkit {

struct ContrastEstimate {
  Vector value;
  Matrix covariance;
};

// For each of a column's contrasts, from one Newton step in the item's own parameters with all
// others held. The rest of the information mostly concerns the scales, which the link takes up, so
// items are then independent given the link. `freedom` is the design's degrees of it.
std::vector<ContrastEstimate> estimate_contrasts(const Expansion& expansion, Index column,
                                                 double freedom);

// Per subscale: the variance of the error that its items' estimated shifts have in common, against
// the other items'. It is from the whole information.
Vector shared_errors(const Expansion& expansion, Index column,
                     const std::vector<ContrastEstimate>& estimates);

}  // namespace difkit
