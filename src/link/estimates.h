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

// What a subscale's estimated shift may hold besides DIF.
struct SharedErrors {
  Vector variances;  // Of the error that its items have in common against the others.

  // A lone subscale and the other items may as well be two traits. This is the shift that it would
  // seem to have if the groups differed as much on both. It is 0 with several subscales.
  double as_second_trait = 0;
};

// The variances are from the whole information.
SharedErrors shared_errors(const Expansion& expansion, Index column,
                           const std::vector<ContrastEstimate>& estimates);

}  // namespace difkit
