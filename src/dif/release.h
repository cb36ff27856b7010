#pragma once

#include "irt/model.h"

namespace difkit {

struct Approximation {
  Vector estimate;
  Matrix covariance;
};

// The separate fits, as one Newton step from a linked fit. Holding the anchors equal in this
// approximation gives that fit back. The true separate fits would not: in a small group their
// errors grow with their slopes, which drags a weighted link toward zero.
Approximation release_anchors(const Study& study, const Calibration& linked, Executor& executor);

}  // namespace difkit
