#pragma once

#include "irt/parameter_map.h"
#include "irt/pass.h"

namespace difkit {

// Past these bounds a quadratic penalty sets in, so that an estimate which runs away comes to rest
// where it can be found and named. Within them, items and links are not penalised at all.
constexpr double kSlopeBound = 8;  // On the group's own scale.
constexpr double kMeanBound = 8;
constexpr double kLogSdBound = 2.3;
constexpr double kSpecificBound = 4;
constexpr double kEffectBound = 8;  // Of a covariate on an item.

// Takes a group's penalties from its terms: those at the bounds, that on the density's shape, and
// the priors of guessing and of the specific slopes. They count in `unit`s of weight, and add to
// `score_variance` as data would.
void penalise(const Design& design, const ParameterMap& map, Index group, const Matrix& columns,
              double unit, GroupTerms& terms);

}  // namespace difkit
