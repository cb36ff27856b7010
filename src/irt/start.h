#pragma once

#include <vector>

#include "irt/sample.h"

namespace difkit {

// Starting values for each group on its own scale, from a linear one-factor analysis of its item
// scores. The trait points the way of most of the reference's items, in every group. With subscales
// they come from the design's loadings.
Calibration separate_start(const Design& design, const std::vector<Sample>& samples,
                           Executor& executor);

}  // namespace difkit
