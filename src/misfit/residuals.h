#pragma once

#include "irt/model.h"

namespace difkit {

// Yen's Q3 in one group: the correlations of the answers less their expectations at each person's
// posterior mean. Both matrices are items by items, over the people who answered both.
struct ResidualCorrelations {
  Matrix correlation;  // NaN where a residual does not vary.
  Matrix weight;
};

ResidualCorrelations residual_correlations(const Study& study, const Calibration& calibration,
                                           Index group, Executor& executor);

}  // namespace difkit
