#pragma once

#include "numeric/matrix.h"

namespace difkit {

struct WeightedPoints {
  Matrix points;  // A column each.
  Vector weights;
};

// A few points over which to average a smooth function of the covariates, in place of everyone's.
// Their weights sum to 1. `trait` is how far a unit of each covariate moves the trait, in its SDs:
// the function bends most along that direction.
WeightedPoints condense(const WeightedPoints& people, const Vector& trait);

}  // namespace difkit
